"""The situations. Each writes its commands into a `Scene`, with the character at (0, 0, 0) and the grass at y -1."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

Point = tuple[float, float, float]

GROUND_Y = -60
NOON, MIDNIGHT, NIGHTFALL = 6000, 18000, 13000
STONE_TOOLS = ["stone_sword", "stone_pickaxe", "stone_axe", "stone_shovel"]
NIGHT_MOBS = ["zombie", "skeleton", "creeper", "spider"]
HELD = {"skeleton": "bow", "vindicator": "iron_axe"}


def summons(mob: str, place: str, nbt: str = "") -> str:
    held = f',equipment:{{mainhand:{{id:"minecraft:{HELD[mob]}",count:1}}}}' if mob in HELD else ""
    return f'summon {mob} {place} {{Tags:["foe"],PersistenceRequired:1b{held}{nbt}}}'


@dataclass
class Scene:
    random: Random
    origin: tuple[int, int]
    time: int = MIDNIGHT
    seconds: int = 45
    start: Point = (0, 0, 0)
    kit: list[str] = field(default_factory=list)
    #: Run before the character arrives.
    ground: list[str] = field(default_factory=list)
    #: What the pilot asked for before it fell silent.
    job: tuple[str, dict[str, object]] | None = None
    #: Run once the character has looked around, just before the job starts.
    trouble: list[str] = field(default_factory=list)
    #: Health lost beforehand.
    wounds: int = 0
    #: Mobs that turn up on the ground near wherever the character then is, each after so many seconds.
    visitors: list[tuple[int, str]] = field(default_factory=list)

    def at(self, point: Point) -> str:
        return f"{point[0] + self.origin[0]:.10g} {point[1] + GROUND_Y:.10g} {point[2] + self.origin[1]:.10g}"

    def middle(self, point: Point) -> str:
        return self.at((point[0] + 0.5, point[1], point[2] + 0.5))

    def fill(self, corner: Point, opposite: Point, block: str) -> str:
        return f"fill {self.at(corner)} {self.at(opposite)} {block}"

    def summon(self, mob: str, point: Point, nbt: str = "") -> None:
        self.trouble.append(summons(mob, self.middle(point), nbt))

    def surround(self, *mobs: str, near: float = 8, far: float = 14, nbt: str = "") -> None:
        for mob in mobs:
            angle, dist = self.random.uniform(0, math.tau), self.random.uniform(near, far)
            self.summon(mob, (round(dist * math.cos(angle), 1), 0, round(dist * math.sin(angle), 1)), nbt)

    def tunnel(self, west: int, east: int) -> None:
        """A lit 1x2 tunnel through rock, which the character stands in."""
        self.ground.append(self.fill((west - 3, -1, -4), (east + 14, 6, 4), "stone"))
        self.ground.append(self.fill((west, 0, 0), (east, 1, 0), "air"))
        self.ground += [self.fill((x, 0, 0), (x, 0, 0), "torch") for x in range(west, east, 7) if x != 0]


def one_zombie_unarmed(scene: Scene) -> None:
    scene.surround("zombie")


def three_zombies(scene: Scene) -> None:
    scene.kit = ["stone_sword"]
    scene.surround("zombie", "zombie", "zombie")


def skeleton_in_the_open(scene: Scene) -> None:
    scene.kit = ["stone_sword"]
    scene.surround("skeleton", near=10, far=15)


def skeleton_unarmed(scene: Scene) -> None:
    scene.surround("skeleton", near=10, far=15)


def two_spiders(scene: Scene) -> None:
    scene.kit = ["stone_sword"]
    scene.surround("spider", "spider")


def creeper_during_a_dig(scene: Scene) -> None:
    """One blast from three blocks leaves a healthy player just alive, so a second creeper follows the first."""
    scene.time, scene.seconds, scene.kit = NOON, 30, STONE_TOOLS
    scene.ground.append(scene.fill((2, 0, -2), (5, 1, 2), "stone"))
    scene.job = ("mine", {"name": "stone", "count": 20})
    scene.summon("creeper", (-scene.random.randint(5, 8), 0, scene.random.randint(-3, 3)))
    scene.visitors = [(2, "creeper")]


def vindicator(scene: Scene) -> None:
    scene.time, scene.seconds, scene.kit = NOON, 30, [*STONE_TOOLS, "dirt 16"]
    scene.surround("vindicator", near=9, far=12)


def wounded_among_zombies(scene: Scene) -> None:
    scene.kit, scene.wounds = ["stone_sword", "dirt 16"], 11
    scene.surround("zombie", "zombie", near=2, far=4)


def mixed_pack(scene: Scene) -> None:
    scene.kit = [*STONE_TOOLS, "cobblestone 16"]
    scene.surround("zombie", "skeleton", "spider", "creeper", near=10, far=15)


def zombies_in_a_tunnel(scene: Scene) -> None:
    scene.kit = ["stone_pickaxe"]
    scene.tunnel(-20, 1)
    for x in scene.random.sample(range(-16, -7), 2):
        scene.summon("zombie", (x, 0, 0))


def deep_water(scene: Scene) -> None:
    depth = scene.random.randint(10, 18)
    scene.time, scene.seconds = NOON, 35
    scene.ground.append(scene.fill((-5, -1, -5), (5, depth - 1, 5), "stone"))
    scene.ground.append(scene.fill((-4, 0, -4), (4, depth - 1, 4), "water"))


def lava_breaking_into_a_tunnel(scene: Scene) -> None:
    x = scene.random.randint(0, 1)
    scene.seconds, scene.kit = 20, ["stone_pickaxe", "cobblestone 16"]
    scene.tunnel(-20, 2)
    scene.ground.append(scene.fill((-1, 3, -1), (2, 4, 1), "lava"))
    scene.trouble.append(scene.fill((x, 2, 0), (x, 2, 0), "air"))


def gravel_on_the_head(scene: Scene) -> None:
    scene.seconds, scene.kit = 20, ["stone_pickaxe"]
    scene.tunnel(-8, 0)
    scene.ground.append(scene.fill((0, 3, 0), (0, scene.random.randint(4, 6), 0), "gravel"))
    scene.trouble.append(scene.fill((0, 2, 0), (0, 2, 0), "air"))


def standing_in_fire(scene: Scene) -> None:
    reach = scene.random.randint(0, 1)
    scene.time, scene.seconds = NOON, 20
    scene.ground.append(scene.fill((-reach, -1, -reach), (reach, -1, reach), "netherrack"))
    scene.trouble.append(scene.fill((-reach, 0, -reach), (reach, 0, reach), "fire"))


def night_outside(scene: Scene) -> None:
    """On generated terrain with its own spawns, from nightfall to sunrise, with no food.

    Few of those spawns ever notice a player who stands still, so one or two more monsters turn up each minute.
    """
    scene.time, scene.seconds, scene.kit = NIGHTFALL, 500, STONE_TOOLS
    for second in range(20, scene.seconds, 60):
        scene.visitors += [(second, mob) for mob in scene.random.choices(NIGHT_MOBS, k=scene.random.randint(1, 2))]


STAGED: list[Callable[[Scene], None]] = [
    one_zombie_unarmed,
    three_zombies,
    skeleton_in_the_open,
    skeleton_unarmed,
    two_spiders,
    creeper_during_a_dig,
    vindicator,
    wounded_among_zombies,
    mixed_pack,
    zombies_in_a_tunnel,
    deep_water,
    lava_breaking_into_a_tunnel,
    gravel_on_the_head,
    standing_in_fire,
]
SITUATIONS = {situation.__name__: situation for situation in (*STAGED, night_outside)}
