"""Mobs with a will of their own on a plot, and the reading of how a fight went."""

import re
from collections.abc import Callable
from typing import Self

from harness.plot import Offset, Plot
from harness.server import Pos

STILL = "NoAI:1b"
# It is always noon in the shared world, and a helmet keeps the undead from burning.
HELMET = 'equipment:{head:{id:"minecraft:leather_helmet",count:1}}'
ARCHER = 'equipment:{head:{id:"minecraft:leather_helmet",count:1},mainhand:{id:"minecraft:bow",count:1}}'
GEAR = {"zombie": HELMET, "skeleton": ARCHER}


class Arena:
    """Leaving it removes its mobs, and puts the shared character's habits back."""

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.server = plot.server
        self.name = plot.golem.name

    def __enter__(self) -> Self:
        self.server.cmd("scoreboard objectives add arena minecraft.custom:minecraft.damage_taken")
        self.server.cmd(f"scoreboard players set {self.name} arena 0")
        return self

    def __exit__(self, *_: object) -> None:
        mobs = f"@e[tag=arena{self.name}]"
        self.plot.cmd(f"execute if entity {mobs} run kill {mobs}")
        golem = self.plot.golem
        golem.do("stance", set="guard")
        golem.do("guard", on=False)
        golem.do("brace", sec=1)
        # For two seconds after a fight no threat is announced.
        self.server.pass_ticks(45)

    def summon(self, mob: str, where: Offset, tag: str, nbt: str = "") -> None:
        parts = [f'Tags:["arena{self.name}","{tag}{self.name}"]', "PersistenceRequired:1b", GEAR.get(mob), nbt]
        self.plot.summon(mob, where, "{" + ",".join(part for part in parts if part) + "}")

    def the(self, tag: str) -> str:
        return f"@e[tag={tag}{self.name},limit=1]"

    def health(self, tag: str) -> float:
        """0 once it is gone."""
        reply = self.server.cmd(f"execute as {self.the(tag)} run data get entity @s Health")
        return float(found[1]) if (found := re.search(r"data: ([\d.]+)f", reply)) else 0

    def distance(self, tag: str) -> float:
        place: Pos = self.server.position(self.the(tag))
        return place.distance(self.server.position(self.name).xyz)

    def hit(self, tag: str, amount: float, kind: str = "mob_attack", victim: str | None = None) -> None:
        self.plot.cmd(f"damage {victim or self.name} {amount} minecraft:{kind} by {self.the(tag)}")

    def damage_taken(self) -> float:
        return int(re.findall(r"has (\d+)", self.server.cmd(f"scoreboard players get {self.name} arena"))[0]) / 10

    def until(self, condition: Callable[[], bool], seconds: int) -> None:
        """Lets game time pass until the condition holds, which it must."""
        end = self.server.game_time() + 20 * seconds
        while not condition():
            assert self.server.game_time() < end, f"Not within {seconds} s. Events: {self.plot.golem.events()}"
            self.server.pass_ticks(5)
