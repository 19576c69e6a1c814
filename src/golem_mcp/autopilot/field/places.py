"""Cells, headings and the distances between them."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Cell(NamedTuple):
    x: int
    y: int
    z: int

    @classmethod
    def of(cls, pos: Mapping[str, Any]) -> "Cell":
        # Feet on farmland or a path are a little below the cell that they stand in.
        return cls(math.floor(pos["x"]), math.floor(pos["y"] + 0.2), math.floor(pos["z"]))

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.z}"

    @property
    def args(self) -> dict[str, Any]:
        return self._asdict()

    def distance(self, other: "Cell") -> float:
        return math.dist(self, other)

    def ahead(self, heading: str, blocks: int) -> "Cell":
        dx, dz = HEADINGS[heading]
        return Cell(self.x + dx * blocks, self.y, self.z + dz * blocks)


def turned(heading: str, quarters: int) -> str:
    """Clockwise."""
    names = list(HEADINGS)
    return names[(names.index(heading) + quarters) % 4]
