"""Getting about in rock: stairs down, tunnels along, and the way back up."""

from golem_mcp.autopilot.field.marks import Marks
from golem_mcp.autopilot.field.places import HEADINGS, Cell, turned
from golem_mcp.autopilot.field.reins import Reins, StepFailed
from golem_mcp.replies import Reply

# Ore is noticed between calls, so each is short.
STAIR_STEPS, TUNNEL_STEPS = 6, 8
# Branches lie this far apart, so that few veins fit between them unseen.
BRANCH_LENGTH, BRANCH_GAP = 56, 4
TORCH_EVERY = 7
MOST_CLIMBS = 60


class Shaft:
    """It digs a little at each call, and keeps its heading between them."""

    def __init__(self, reins: Reins, marks: Marks) -> None:
        self._reins = reins
        self._marks = marks
        self._heading = "north"
        self._hand = 1
        self._run = 0
        self._blocked = 0
        self._face: Cell | None = None
        self._since_torch = 0
        self.opening: Cell | None = None
        """Where the last dig broke into a cave."""

    async def descend(self, steps: int) -> None:
        reins = self._reins
        await self._return_to_face()
        if reins.outdoors and not self._marks.near("mine", reins.here, 12):
            await self._marks.add("mine", reins.here, "The top of the autopilot's stair")
        if await self._dig("dig_stair", up=False, steps=min(steps, STAIR_STEPS)):
            return
        # A tunnel lays its own floor, so it gets past a hollow at which a stair stops.
        if self._balked(3) and not reins.outdoors:
            await self._dig("dig_tunnel", length=5)
        elif self._balked(3):
            beyond = reins.here.ahead(self._heading, 4 * self._blocked)
            await reins.act("goto", x=beyond.x, z=beyond.z, range=3)
            self._face = None

    async def ascend(self, steps: int) -> None:
        if not await self._dig("dig_stair", up=True, steps=min(steps, STAIR_STEPS)) and self._balked(3):
            await self._reins.did("pillar", height=3) or await self._dig("dig_tunnel", length=5)

    async def branch(self) -> None:
        """To and fro in parallel tunnels."""
        await self._return_to_face()
        if self._run >= BRANCH_LENGTH:
            self._run, self._heading = 0, turned(self._heading, self._hand)
            if await self._dig("dig_tunnel", length=BRANCH_GAP):
                self._heading, self._hand = turned(self._heading, self._hand), -self._hand
        elif await self._dig("dig_tunnel", length=TUNNEL_STEPS):
            self._run += TUNNEL_STEPS
        elif self._balked(4):
            await self.ascend(3)

    async def surface(self) -> None:
        reins = self._reins
        if reins.outdoors:
            return
        reins.tell("going up to the surface")
        self._face = None
        top = self._marks.newest("mine")
        if top and top.distance(reins.here) < 400:
            await reins.act("goto", **top.args, range=2)
        elif reins.sky == "roofed":
            await reins.act("goto", x=reins.here.x + 12, z=reins.here.z, range=4)
        for _ in range(MOST_CLIMBS):
            await reins.look()
            if reins.outdoors:
                return
            await self.ascend(STAIR_STEPS)
        raise StepFailed("stuck", f"No way up to the surface was found from {reins.here}.")

    def forget_face(self) -> None:
        self._face = None

    def _balked(self, ways: int) -> bool:
        """Whether that many headings have just been tried in vain."""
        return self._blocked > 0 and self._blocked % ways == 0

    async def _return_to_face(self) -> None:
        """Fetching ore leads off the line, and digging on from there could cut the way back."""
        here, face = self._reins.here, self._face
        if face and face != here and face.distance(here) < 24 and face.y <= here.y + 1:
            await self._reins.act("goto", **face.args)

    async def _dig(self, tool: str, **args: int) -> bool:
        """Whether it went the whole way. If not, it has turned."""
        reins = self._reins
        for _ in HEADINGS:
            if not self._marks.dangerous(reins.here.ahead(self._heading, 8)) or self._marks.dangerous(reins.here):
                break
            self._heading = turned(self._heading, self._hand)
        length = args.get("steps") or args["length"]
        due = max(1, TORCH_EVERY - self._since_torch)
        reply = await reins.act(tool, dir=self._heading, torch=max(due, (length + 2) // 2), **args)
        went = abs(reply.get("climbed") or reply.get("advanced") or 0)
        self._since_torch = max(0, went - due) if reply.get("torches") else self._since_torch + went
        self._face = reins.here
        stopped = reply.get("stopped") if reply["ok"] else reply["reason"]
        self.opening = reins.here if stopped == "opening" else None
        if stopped in ("no-tool", "pockets-full") and not reply.get("needs"):
            return False
        # Walking a tunnel that is already there uncovers nothing.
        if stopped is None and reply["dug"]:
            self._blocked = 0
            return True
        await self._turn_away(stopped, reply)
        return False

    async def _turn_away(self, stopped: str | None, reply: Reply) -> None:
        reins = self._reins
        self._blocked += 1
        if stopped == "liquid":
            climbed = reply.get("climbed", 0)
            back = min(3, abs(climbed or reply.get("advanced", 0)))
            behind = reins.here.ahead(self._heading, -back)
            rise = 0 if not climbed else back if climbed < 0 else -back
            await reins.act("goto", x=behind.x, y=behind.y + rise, z=behind.z, range=1)
            self._face = reins.here
        # The second try is to the other side, and only the third goes back.
        self._run, self._heading = 0, turned(self._heading, 2 if self._blocked % 3 == 2 else self._hand)
