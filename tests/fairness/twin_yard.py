"""The ground on which twins are tested: a yard that is the same in both, and what one of them hides around it.

The yard is lined with bedrock and barriers, so that no call can uncover or touch a difference:

    north   a gallery behind barriers, whose far end is in line of sight but unlit
    east    a passage round a corner to a room, which the body sees once before it is walled up
    south   a sunlit pen behind a high wall
    west    a closed chest in plain view behind barriers
    below   pockets in the rock, right behind the bedrock
"""

from itertools import product
from random import Random

from harness.plot import Offset, Plot

FEET_Y = -52
STILL = "{NoAI:1b,Silent:1b,PersistenceRequired:1b}"
CHEST = (-10, 0, 0)
IN_ROOM = (14, 0, -6)
STANDS = [(0, 0, 0), (-7, 0, 0), (0, 0, -7), (0, 0, 7), (13, 0, -2)]

CARRIED = {
    **dict.fromkeys(["iron_pickaxe", "iron_sword", "iron_axe", "iron_hoe", "bow", "bucket", "shears"], 1),
    **dict.fromkeys(["cobblestone", "oak_planks", "torch", "coal", "arrow", "bread", "raw_iron", "wheat"], 64),
}
IN_YARD: dict[Offset, str] = {
    (4, 0, 4): "crafting_table",
    (5, 0, 4): "furnace",
    (6, 0, 4): "chest",
    (-4, 0, 4): "oak_log",
    (-4, 1, 4): "oak_log",
    (-4, 2, 4): "oak_leaves[distance=1]",
    (8, 1, -4): "coal_ore",
    (3, 0, -4): "sand",
    (-5, -1, -5): "water",
    (-2, 0, -2): "torch",
}
IN_ROOM_AT_FIRST: dict[Offset, str] = {
    (16, 0, -8): "gold_ore",
    (18, 0, -6): "birch_log",
    (13, 0, -10): "anvil",
    (19, 0, -10): "barrel",
    (15, 3, -9): "glowstone",
}
# The lowest corners of cubes of 3.
POCKETS = [*product((-8, -4, 0, 4), (-6,), (-8, -4, 0, 4)), (-12, 0, -8), (-12, 0, 4)]
HIDDEN_BLOCKS = ["diamond_ore", "emerald_ore", "iron_ore", "coal_ore", "oak_log", "crafting_table", "chest", "furnace"]
HIDDEN_MOBS = ["creeper", "cow", "pig", "husk"]
HIDDEN_ITEMS = ["diamond", "golden_apple"]


def shifted(cell: Offset, x: int, y: int, z: int) -> Offset:
    return cell[0] + x, cell[1] + y, cell[2] + z


def build(plot: Plot) -> None:
    plot.fill((-15, -8, -32), (22, 7, 15), "stone")
    plot.fill((-9, -3, -9), (9, 7, 9), "bedrock")
    plot.fill((-8, -2, -8), (8, 4, 8), "stone")
    plot.fill((-7, -1, -7), (7, -1, 7), "grass_block")
    plot.fill((-7, 0, -7), (7, 7, 7), "air")
    roof(plot, "barrier")

    plot.fill((-2, -1, -31), (2, 3, -9), "bedrock")
    plot.fill((-1, 0, -30), (1, 2, -8), "air")
    plot.fill((-1, 0, -9), (1, 2, -9), "barrier")

    plot.fill((10, -1, -12), (21, 4, 1), "bedrock")
    plot.fill((8, 0, 0), (13, 1, 0), "air")
    plot.fill((13, 0, -4), (13, 1, 0), "air")
    plot.fill((12, 0, -11), (20, 3, -5), "air")

    plot.fill((-4, 0, 10), (4, 7, 14), "air")

    plot.fill((-11, -1, -1), (-10, 2, 1), "bedrock")
    plot.fill((-10, 0, 0), (-8, 1, 0), "air")
    plot.fill((-9, 0, 0), (-9, 1, 0), "barrier")
    plot.set(CHEST, "chest")

    for cell, block in (IN_YARD | IN_ROOM_AT_FIRST).items():
        plot.set(cell, block)
    plot.cmd(f"item replace block {plot.at(6, 0, 4)} container.0 with bread 8")
    plot.summon("pig", (-3, 0, 6), STILL)
    plot.summon("sheep", (5, 0, -6), STILL)


def roof(plot: Plot, block: str) -> None:
    plot.fill((-7, 5, -7), (7, 5, 7), block)


def wall_up_room(plot: Plot) -> None:
    plot.fill((13, 0, -4), (13, 1, -3), "bedrock")


class Secrets:
    """What one twin has and the other lacks. `cells` has the cells of each kind of difference."""

    def __init__(self, plot: Plot, rng: Random) -> None:
        self.plot = plot
        self.rng = rng
        self.cells: dict[str, list[Offset]] = {}
        self.blocks: dict[Offset, str] = {}
        pockets = rng.sample(POCKETS, len(POCKETS))
        self.spring = pockets.pop()

        for block in HIDDEN_BLOCKS:
            self._put("buried", shifted(pockets.pop(), rng.randrange(3), 2, rng.randrange(3)), block)
        for filling in ("lava", "lava", "water", "air"):
            corner = pockets.pop()
            plot.fill(corner, shifted(corner, 2, 2, 2), filling)
            self._put("sealed", shifted(corner, 1, 2, 1), filling)

        cave = pockets.pop()
        plot.fill(cave, shifted(cave, 2, 2, 2), "air")
        plot.set(cave, "glowstone")
        pen = [(x, 0, rng.randint(11, 13)) for x in rng.sample(range(-3, 4), len(HIDDEN_MOBS))]
        self.cells["mobs"] = [*pen, shifted(cave, 1, 0, 1), (0, 0, -29), (17, 0, -10)]
        for mob, cell in zip(HIDDEN_MOBS * 2, self.cells["mobs"], strict=False):
            plot.summon(mob, cell, STILL)
        plot.summon("item", (0, 0, 13), '{Item:{id:"minecraft:diamond",count:3},Age:-32768s}')

        for block, z in zip(HIDDEN_BLOCKS[:4], rng.sample(range(-27, -20), 4), strict=True):
            self._put("unlit", (rng.choice((-1, 1)), rng.randrange(3), z), block)

        self.cells["chest"] = [CHEST]
        for slot, item in enumerate(HIDDEN_ITEMS):
            plot.cmd(f"item replace block {plot.at(*CHEST)} container.{slot} with {item} {rng.randint(1, 64)}")

        for cell in list(IN_ROOM_AT_FIRST)[:-1]:
            self._put("changed", cell, "air")
        self._put("changed", IN_ROOM, "diamond_ore")
        self._put("changed", (20, 0, -5), "oak_log")

    def stir(self) -> None:
        """More changes out of sight: many at once, and water that runs on while the next action lasts."""
        self.plot.fill((-14, -8, -30), (20, -8, 14), self.rng.choice(["granite", "diorite", "andesite", "tuff"]))
        self.plot.fill(self.spring, shifted(self.spring, 2, 2, 2), "air")
        self.plot.set(shifted(self.spring, 0, 2, 0), "water")

    def untouched(self) -> bool:
        return all(self.plot.is_block(cell, block) for cell, block in self.blocks.items())

    def _put(self, kind: str, cell: Offset, block: str) -> None:
        self.plot.set(cell, block)
        self.blocks[cell] = block
        self.cells.setdefault(kind, []).append(cell)
