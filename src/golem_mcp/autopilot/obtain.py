"""Getting an item: plan from the pockets, take one short step, and plan again."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace

from golem_mcp.autopilot.field.caves import Caves
from golem_mcp.autopilot.field.looting import Looting
from golem_mcp.autopilot.field.marks import Marks
from golem_mcp.autopilot.field.places import Cell
from golem_mcp.autopilot.field.quarry import Quarry
from golem_mcp.autopilot.field.reins import Link, Reins, Setback, StepFailed
from golem_mcp.autopilot.field.search import Search
from golem_mcp.autopilot.field.shaft import Shaft
from golem_mcp.autopilot.field.upkeep import Upkeep
from golem_mcp.autopilot.field.workshop import Workshop
from golem_mcp.autopilot.planning.almanac import Almanac, Need
from golem_mcp.autopilot.planning.planner import DIGGERS, MOST_SPARE_LOGS, Plan, Step, plan
from golem_mcp.autopilot.planning.prices import Outlook
from golem_mcp.replies import Refusal

HUNGRY = 8
MEALS = 3
MOST_FAILED_STEPS = 6
MOST_IDLE_STEPS = 30
MOST_DEATHS = 3
# Items on the ground last five minutes.
RECOVERY_RANGE = 200
FEW_TORCHES = 4
# What one stretch of digging takes.
FEW_USES = 18
LAST_USES = 100
# How long a stone pickaxe lasts.
SECONDS_PER_HANDLE = 130


class Forager:
    """One character's means of getting things. It keeps what it has searched for as long as it lives."""

    def __init__(self, link: Link, almanac: Almanac, items_named: Callable[[str], Awaitable[tuple[str, ...]]]) -> None:
        self.reins = reins = Reins(link)
        self.marks = marks = Marks(reins)
        self.almanac = almanac
        self.deaths = 0
        self.braves_night = False
        """Works on at the surface in the dark, in place of sheltering."""
        self.upkeep = Upkeep(reins, marks, almanac)
        self.shaft = Shaft(reins, marks)
        self._items_named = items_named
        self._workshop = Workshop(reins, marks, almanac)
        self._looting = Looting(reins, marks)
        self._seen: frozenset[str] = frozenset()
        self._provisioned = False
        self._may_stow = True
        self._side_errands: set[str] = set()
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forgets what was searched for or tried in vain."""
        reins, marks = self.reins, self.marks
        self._quarry = Quarry(reins, marks)
        self._search = Search(reins, self.shaft, Caves(reins, marks), marks)
        self._deaths_before = self.deaths

    async def need(self, names: Iterable[str], count: int) -> Need:
        """From names as people write them."""
        return Need(tuple([item for name in names for item in await self._items_named(name)]), count)

    async def begin(self) -> None:
        await self.reins.look()
        await self.marks.load()

    def has(self, wanted: Need) -> int:
        return sum(self.reins.stock[item] + self.reins.worn[item] for item in wanted.options)

    async def plan(self, wanted: Need) -> Plan:
        reins = self.reins
        stock = reins.stock + self._workshop.standing + Counter({item: reins.worn[item] for item in wanted.options})
        at_hand = await self._workshop.borrowable()

        def planned() -> Plan:
            outlook = Outlook(self._seen, self._search.exhausted)
            provision = reins.outdoors and not self._provisioned
            return plan(self.almanac, wanted, stock, outlook, at_hand=at_hand, provision=provision)

        first = planned()
        return planned() if await self._notice(first) else first

    async def obtain(self, wanted: Need) -> None:
        """Returns when the pockets hold it, or raises a `Refusal` that says why they do not."""
        failures = idle = 0
        self._provisioned = False
        while True:
            before = (self.reins.here, +self.reins.stock, self._search.effort)
            try:
                if await self._advance(wanted):
                    return
            except Setback as setback:
                await self.recover(setback)
            except StepFailed:
                if (failures := failures + 1) >= MOST_FAILED_STEPS:
                    raise
                await self._search.move_on()
            idle = idle + 1 if before == (self.reins.here, +self.reins.stock, self._search.effort) else 0
            if idle >= MOST_IDLE_STEPS:
                raise Refusal("stuck", f"No headway is made with {self.reins.link.note}. Look with scene.")

    async def recover(self, setback: Setback) -> None:
        reins = self.reins
        try:
            if setback.reason == "died":
                await self._after_death()
            else:
                await reins.look()
                await self.marks.add("danger", reins.here, "The autopilot was hard pressed here")
                await self.upkeep.heal()
        except Setback as another:
            await self.recover(another)

    async def _advance(self, wanted: Need) -> bool:
        """True when it is done."""
        reins = self.reins
        await reins.look()
        await self._workshop.resume()
        await self.upkeep.eat(spare=frozenset(wanted.options))
        route = await self.plan(wanted)
        if not route.steps:
            await self._workshop.pack_up()
            await reins.count()
            return self.has(wanted) >= wanted.count
        if await self._attend_to_needs(route):
            return False
        step = route.steps[0]
        if not step.source.origin:
            reins.tell(str(step))
        if step.source.kind == "craft":
            await self._workshop.craft(_with_its_like(step, route))
        elif step.source.kind == "smelt":
            await self._workshop.smelt(step, route.spare)
        else:
            await self._go_and_get(step, route)
        return False

    async def _attend_to_needs(self, route: Plan) -> bool:
        """True when the plan is out of date."""
        reins = self.reins
        if reins.food <= HUNGRY and not self.upkeep.has_food and await self._aside("food", self.almanac.foods, MEALS):
            return True
        if await self.upkeep.make_room(route.spare):
            return False
        if not await self._aside("room", ("chest",), 1):
            if "room" in self._side_errands:
                return False
            raise Refusal("pockets-full", "The pockets are full of things worth keeping. Store some, and call again.")
        placed = await reins.act("place", name="chest")
        if placed["ok"]:
            await self.marks.add("chest", Cell.of(placed["at"]), "The autopilot's surplus")
            await reins.count()
        if not await self.upkeep.make_room(route.spare):
            raise Refusal("pockets-full", "The pockets are full of gear and food. Store some, and call again.")
        return True

    async def _aside(self, purpose: str, options: tuple[str, ...], count: int) -> bool:
        """Obtains something else first. False if it cannot, or is doing so already."""
        if purpose in self._side_errands:
            return False
        self._side_errands.add(purpose)
        try:
            await self.obtain(Need(options, count))
        except Refusal as refusal:
            if refusal.reason not in ("no-source", "not-found"):
                raise
            return False
        finally:
            self._side_errands.discard(purpose)
        return True

    async def _go_and_get(self, step: Step, route: Plan) -> None:
        reins = self.reins
        await self._workshop.pack_up()
        if step.place == "surface" and reins.dark_outside and not self.braves_night:
            return await self.upkeep.pass_night()
        if step.place != "rock" and not reins.outdoors:
            self._provisioned = False
            await self.shaft.surface()
        elif step.place == "rock":
            self._provisioned = True
            if await self._equip_for_rock(step, route):
                return
        if not await self._quarry.take(step) and not await self._looting.loot():
            reins.tell(f"searching for {step.source.origin}")
            await self._search.once(step, route)

    async def _equip_for_rock(self, step: Step, route: Plan) -> bool:
        """What can be had on the spot: a cheap pickaxe to spare the good one, and torches. True if it did anything."""
        reins = self.reins
        # Digging takes the cheapest tool in the pockets, and wood is half as quick as stone.
        if reins.stock["wooden_pickaxe"] and reins.stock["stone_pickaxe"] and self._may_stow:
            self._may_stow = False
            if "off-hand" not in (await reins.sense("inventory"))["worn"]:
                await reins.act("equip", name="wooden_pickaxe", dest="off-hand")
        if step.source.origin == "stone":
            return False
        if reins.uses["stone_pickaxe"] < FEW_USES and await self._craft_from(route.spare, "stone_pickaxe"):
            return True
        handles = _handles_in(route.spare & reins.stock)
        if not handles and sum(reins.uses[tool] for tool in DIGGERS) < LAST_USES and not reins.outdoors:
            # The way up may have to be dug, so it is taken while a pickaxe is left.
            logs = self.almanac.logs
            return await self._aside("wood", logs, self.has(Need(logs, 0)) + MOST_SPARE_LOGS // 2)
        # A pickaxe's handle comes before a torch's.
        if reins.stock["torch"] >= FEW_TORCHES or handles * SECONDS_PER_HANDLE < step.seconds:
            return False
        if await self._craft_from(route.spare - Counter(stick=2), "torch"):
            return True
        if not reins.stock["coal"] and step.source.origin != "coal_ore" and await self._quarry.nearest("coal_ore", 4):
            return bool((await reins.act("mine", name="coal_ore", count=2, radius=6)).get("gathered"))
        return False

    async def _craft_from(self, spare: Counter[str], item: str) -> bool:
        """Crafts a batch if that takes only what is carried and `spare`."""
        stock = (spare & self.reins.stock) - Counter({item: 64})
        steps = plan(self.almanac, Need((item,), 1), stock).steps
        if any(step.source.kind != "craft" for step in steps):
            return False
        for step in steps:
            await self._workshop.craft(step)
        return True

    async def _notice(self, route: Plan) -> bool:
        """Looks for kinds that would serve as well as the planned ones. True if that changes anything."""
        origins = {step.source.origin: step.source.kind for step in route.steps if step.source.origin}
        seen: set[str] = set()
        if self.reins.outdoors or any(origin.endswith("_log") for origin in origins):
            trees = (await self.reins.ask("find", name="log", count=50)).get("blocks", [])
            seen.update([tree["name"] for tree in trees if self._quarry.is_open(Cell.of(tree["pos"]))][:1])
        if "hunt" in origins.values():
            seen.update(mob["name"] for mob in await self._quarry.creatures())
        if self.reins.here.y < 0:
            seen.add("deepslate")
        changed, self._seen = seen != self._seen, frozenset(seen)
        return changed

    async def _after_death(self) -> None:
        reins = self.reins
        self.deaths += 1
        if self.deaths - self._deaths_before >= MOST_DEATHS:
            raise Refusal("died", f"The body died {self.deaths} times on the way. Its items lie at lastdeath.")
        self._provisioned = False
        self.shaft.forget_face()
        carried = +reins.stock
        grave = Cell.of((await reins.sense("waypoint", name="lastdeath"))["at"])
        died_here_before = self.marks.dangerous(grave)
        await self.marks.add("danger", grave, "The autopilot died here")
        # An action waits for the respawn, which a sense does not.
        await reins.act("collect", radius=1)
        await reins.look()
        if carried - reins.stock and grave.distance(reins.here) <= RECOVERY_RANGE and not died_here_before:
            reins.tell("fetching what was dropped at the death")
            await reins.act("goto", **grave.args, range=3)
            await reins.act("collect", radius=12)


def _handles_in(stock: Counter[str]) -> int:
    sticks = {"stick": 1, "planks": 2, "log": 8}
    return sum(count * sticks.get(item.rpartition("_")[2], 0) for item, count in stock.items()) // 2


def _with_its_like(step: Step, route: Plan) -> Step:
    """Crafts of one item that follow each other are made in one go."""
    count = 0
    for other in route.steps:
        if other.source != step.source:
            break
        count += other.count
    return replace(step, count=min(count, 576))
