"""A stop in the middle of each kind of work: the job is cancelled, the work goes no further, and nothing is lost."""

import pytest

CARRIED = {"stone_pickaxe": 1, "oak_log": 9, "dirt": 9, "shears": 1, "iron_hoe": 1, "iron_helmet": 1}


def nothing(plot):
    return {}


def staged(where, block, *, aimed=False):
    def stage(plot):
        plot.set(where, block)
        return dict(plot.at(*where)) if aimed else {}

    return stage


def wall(plot):
    plot.fill((-1, 0, -1), (1, 5, -4), "stone")
    return {"dir": "north"}


def tree(plot):
    plot.tree(2, 0)
    return {"resource": "oak_log"}


def drop(plot):
    plot.summon("item", (12, 0, 0), '{Item:{id:"minecraft:apple",count:1}}')
    return {}


def sheep(plot):
    plot.summon("sheep", (14, 0, 0), "{NoAI:1b}")
    return {"name": "sheep", "item": "shears"}


# The tool, its arguments, its stage, the ticks that it gets, and a block that must be as it was afterwards.
WORK = [
    ("digat", {}, staged((1, 0, 0), "oak_planks", aimed=True), 20, ((1, 0, 0), "oak_planks")),
    ("mine", {"name": "iron_ore"}, staged((1, 0, 0), "iron_ore"), 8, ((1, 0, 0), "iron_ore")),
    ("gather", {}, tree, 20, ((2, 0, 0), "oak_log")),
    ("dig_tunnel", {}, wall, 6, ((0, 1, -1), "stone")),
    ("dig_stair", {}, wall, 6, ((0, 1, -1), "stone")),
    ("collect", {}, drop, 10, None),
    ("craft", {"item": "oak_planks", "count": 36}, nothing, 1, None),
    ("equip", {"name": "iron_helmet"}, nothing, 0, None),
    ("place", {"name": "dirt"}, nothing, 0, ((0, 0, -1), "air")),
    ("toss", {"name": "dirt"}, nothing, 0, None),
    ("activate", {}, staged((14, 0, 0), "lever[face=floor]", aimed=True), 10, ((14, 0, 0), "lever[powered=false]")),
    ("use", {"item": "iron_hoe"}, staged((14, 0, 0), "dirt", aimed=True), 10, ((14, 0, 0), "dirt")),
    ("useon", {}, sheep, 10, None),
    ("gesture", {"name": "nod"}, nothing, 2, None),
]


@pytest.mark.parametrize(("tool", "args", "stage_it", "ticks", "untouched"), WORK, ids=[work[0] for work in WORK])
def test_stop(plot, golem, tool, args, stage_it, ticks, untouched):
    for item, count in CARRIED.items():
        plot.give(item, count)
    plot.interrupt(tool, ticks, **args, **stage_it(plot))
    plot.server.pass_ticks(80)
    assert untouched is None or plot.is_block(*untouched)
    assert plot.position().distance((0.5, 0, 0.5)) < 5
    left = {item: plot.count(item) for item in CARRIED}
    left["oak_log"] += plot.count("oak_planks") // 4
    if tool != "toss":
        assert left == CARRIED
    assert golem.do("equip", name="stone_pickaxe")["equipped"] == "stone_pickaxe"
