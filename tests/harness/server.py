"""A game server as a scenario sees it: vanilla's commands over RCON, so any server with RCON will do."""

import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from math import dist, floor

from golem_mcp.rcon import Rcon

_COMPLAINT = re.compile(r"<--\[HERE\]|^(Unknown|Incorrect|Expected|Invalid|Too many|That position|No \w+ was found)")


@dataclass(frozen=True)
class Pos:
    """Formats as "x y z" for a command, and unpacks with ** as a tool's arguments."""

    x: float
    y: float
    z: float

    def __str__(self) -> str:
        return f"{self.x} {self.y} {self.z}"

    def keys(self) -> str:
        return "xyz"

    def __getitem__(self, axis: str) -> float:
        return float(getattr(self, axis))

    @property
    def xyz(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z

    @property
    def block(self) -> tuple[int, int, int]:
        return floor(self.x), floor(self.y), floor(self.z)

    def distance(self, other: tuple[float, float, float]) -> float:
        return dist(self.xyz, other)


class Server:
    def __init__(self, host: str, port: int, rcon: Rcon, *, lockstep: bool) -> None:
        self.host = host
        self.port = port
        self.lockstep = lockstep
        self._rcon = rcon
        self._holds = 0
        self.staging = ExitStack()
        """What lasts only until a plot has been staged."""

    def cmd(self, command: str) -> str:
        """The server's reply. A command that it cannot parse or aim fails the test."""
        reply = self._rcon.command(command)
        assert not _COMPLAINT.search(reply), f"{command}: {reply}"
        return reply

    def players(self) -> list[str]:
        return self.cmd("list").partition(":")[2].replace(",", " ").split()

    def data(self, player: str, path: str) -> str:
        """Such as "20.0f" for Health."""
        return self.cmd(f"data get entity {player} {path}").partition("data: ")[2]

    def position(self, player: str) -> Pos:
        return Pos(*(float(part.strip(" d")) for part in self.data(player, "Pos").strip("[]").split(",")))

    def health(self, player: str) -> float:
        return float(self.data(player, "Health").removesuffix("f"))

    def count(self, player: str, item: str) -> int:
        found = re.match(r"Found (\d+)", self.cmd(f"clear {player} {item} 0"))
        return int(found[1]) if found else 0

    def is_block(self, pos: Pos, block: str) -> bool:
        return self.cmd(f"execute if block {pos} {block}").startswith("Test passed")

    def game_time(self) -> int:
        return int(re.findall(r"\d+", self.cmd("time query gametime"))[-1])

    def pass_ticks(self, ticks: int) -> None:
        """Returns when the server has run this many more ticks."""
        end = self.game_time() + ticks
        if self.lockstep:
            self.cmd(f"tick sprint {ticks}")
        while self.game_time() < end:
            # A console can only be asked, and asking without a rest slows the ticks that are awaited.
            time.sleep(0.002 if self.lockstep else 0.02)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Within it, a lockstep world runs only the ticks that the test passes, so no job can outrun the test."""
        self._holds += 1
        if self.lockstep:
            self.cmd("tick hold")
        try:
            yield
        finally:
            self._holds -= 1
            if self.lockstep and not self._holds:
                self.cmd("tick release")

    def stop_daylight(self) -> None:
        self._switch_off("advance_time", "doDaylightCycle")

    def calm(self) -> None:
        """Makes a flat vanilla world as uneventful as the flat practice world: no slimes, traders or rain."""
        self._switch_off("spawn_mobs", "doMobSpawning")
        self._switch_off("advance_weather", "doWeatherCycle")
        self.cmd("weather clear")
        self.cmd("difficulty normal")

    def _switch_off(self, rule: str, name_before_1_21_11: str) -> None:
        if _COMPLAINT.search(self._rcon.command(f"gamerule {rule} false")):
            self.cmd(f"gamerule {name_before_1_21_11} false")
