"""Named manoeuvres in tiny worlds. Each runs along a walled lane to the east, so there is no way round."""

import pytest

# Each is a list of fills, and where the walk ends.
MANOEUVRES = {
    "one step up": ([((3, 0, 0), (12, 0, 0), "stone")], (5, 1, 0)),
    "a flight of steps": ([((2 + i, i, 0), (12, i, 0), "stone") for i in range(4)], (7, 4, 0)),
    "over a block": ([((3, 0, 0), (3, 0, 0), "stone")], (6, 0, 0)),
    "slabs": (
        [((2, 0, 0), (2, 0, 0), "stone_slab"), ((3, 0, 0), (12, 0, 0), "stone"), ((4, 1, 0), (12, 1, 0), "oak_slab")],
        (6, 1, 0),
    ),
    "stairs": (
        [
            ((2, 0, 0), (2, 0, 0), "oak_stairs[facing=east]"),
            ((3, 0, 0), (12, 0, 0), "stone"),
            ((3, 1, 0), (3, 1, 0), "oak_stairs[facing=east]"),
            ((4, 1, 0), (12, 1, 0), "stone"),
        ],
        (6, 2, 0),
    ),
    "carpet and snow": ([((2, 0, 0), (3, 0, 0), "white_carpet"), ((4, 0, 0), (5, 0, 0), "snow[layers=3]")], (7, 0, 0)),
    "a low tunnel": ([((2, 2, 0), (6, 4, 0), "glass")], (8, 0, 0)),
    "a drop of three": (
        [((2, 0, 0), (4, 0, 0), "stone"), ((3, 1, 0), (4, 1, 0), "stone"), ((4, 2, 0), (4, 2, 0), "stone")],
        (8, 0, 0),
    ),
    "into a ditch and out": ([((3, -1, 0), (4, -1, 0), "air")], (7, 0, 0)),
    "wading": ([((2, -1, 0), (5, -1, 0), "water")], (8, 0, 0)),
    "swimming": ([((2, -3, 0), (8, -1, 0), "water")], (10, 0, 0)),
    "diving under a wall": ([((2, -3, 0), (7, -1, 0), "water"), ((5, -1, 0), (5, 6, 0), "glass")], (9, 0, 0)),
    "up a ladder": ([((4, 0, 0), (12, 4, 0), "stone"), ((3, 0, 0), (3, 4, 0), "ladder[facing=west]")], (6, 5, 0)),
    "a high dive": (
        [
            ((2, 0, 0), (2, 5, 0), "stone"),
            ((1, 0, 0), (1, 5, 0), "ladder[facing=west]"),
            ((3, -2, 0), (4, -1, 0), "water"),
        ],
        (7, 0, 0),
    ),
    "a flooded passage": ([((2, -3, 0), (10, -1, 0), "water"), ((3, -1, 0), (9, 6, 0), "stone")], (12, 0, 0)),
    "against a current": ([((9, 0, 0), (9, 0, 0), "water"), ((10, 0, 0), (12, 0, 0), "stone")], (11, 1, 0)),
    "ice": ([((1, -1, 0), (12, -1, 0), "packed_ice")], (9, 0, 0)),
    "soul sand and a path": ([((2, -1, 0), (3, -1, 0), "soul_sand"), ((5, -1, 0), (7, -1, 0), "dirt_path")], (9, 0, 0)),
    "over a wall by ladders": (
        [
            ((4, 0, 0), (4, 4, 0), "stone"),
            ((3, 0, 0), (3, 4, 0), "ladder[facing=west]"),
            ((5, 0, 0), (5, 4, 0), "ladder[facing=east]"),
        ],
        (8, 0, 0),
    ),
}


@pytest.fixture
def lane(plot):
    """Staged out of sight: the character knows only what it sees once it is teleported in."""
    lane = plot.elsewhere()
    lane.fill((-1, 0, -1), (13, 8, 1), "glass")
    lane.fill((0, 0, 0), (12, 8, 0), "air")
    return lane


@pytest.mark.parametrize("name", MANOEUVRES)
def test_manoeuvre(lane, golem, name):
    fills, end = MANOEUVRES[name]
    for fill in fills:
        lane.fill(*fill)
    lane.teleport((0, 0, 0))
    golem.do("goto", **lane.at(*end))
    assert lane.position().block == end
    assert lane.server.health(golem.name) == 20


@pytest.mark.parametrize("barrier", ["oak_door", "oak_fence_gate"])
def test_a_door_is_opened_and_shut_behind(lane, golem, barrier):
    lane.fill((4, 2, 0), (4, 8, 0), "glass")
    if barrier == "oak_door":
        lane.door((4, 0, 0), facing="east")
    else:
        lane.set((4, 0, 0), "oak_fence_gate[facing=east]")
    lane.teleport((0, 0, 0))
    for end in ((8, 0, 0), (0, 0, 0)):
        golem.do("goto", **lane.at(*end))
        assert lane.position().block == end
        assert lane.is_block((4, 0, 0), f"{barrier}[open=false]")


def test_an_open_door_is_left_open(lane, golem):
    lane.door((4, 0, 0), facing="east", open="true")
    lane.teleport((0, 0, 0))
    golem.do("goto", **lane.at(8, 0, 0))
    assert lane.is_block((4, 0, 0), "oak_door[open=true]")


@pytest.mark.parametrize(
    "fill",
    [
        ((4, -1, 0), (4, -1, 0), "lava"),
        ((4, -1, 0), (4, -1, 0), "magma_block"),
        ((4, -1, 0), (4, -1, 0), "powder_snow"),
        ((4, 0, 0), (4, 0, 0), "fire"),
        ((4, 0, 0), (4, 0, 0), "cobweb"),
        ((4, 0, 0), (4, 0, 0), "oak_fence"),
        ((4, 0, 0), (4, 1, 0), "glass"),
    ],
    ids=lambda fill: fill[2],
)
def test_what_bars_the_lane(lane, golem, fill):
    lane.fill(*fill)
    lane.teleport((0, 0, 0))
    golem.refused("boxed-in", "goto", **lane.at(8, 0, 0))
    assert lane.position().x < 4
    assert lane.server.health(golem.name) == 20


def test_a_field_is_crossed_without_trampling(lane, golem):
    lane.fill((2, -1, 0), (6, -1, 0), "farmland[moisture=7]")
    lane.fill((2, 0, 0), (6, 0, 0), "wheat[age=3]")
    lane.teleport((0, 0, 0))
    golem.do("goto", **lane.at(9, 0, 0))
    assert all(lane.is_block((x, 0, 0), "wheat") for x in range(2, 7))


def test_a_field_is_not_jumped_onto(lane, golem):
    lane.fill((3, 0, 0), (6, 0, 0), "farmland[moisture=7]")
    lane.teleport((0, 0, 0))
    golem.refused("boxed-in", "goto", **lane.at(9, 0, 0))
    assert lane.is_block((3, 0, 0), "farmland")


def test_an_iron_door_is_named(lane, golem):
    lane.set((4, 0, 0), "iron_door[half=lower,facing=east]")
    lane.set((4, 1, 0), "iron_door[half=upper,facing=east]")
    lane.teleport((0, 0, 0))
    golem.refused("door", "goto", **lane.at(8, 0, 0))


def test_a_dive_longer_than_a_breath_is_not_made(plot, golem):
    lane = plot.elsewhere()
    lane.fill((-1, -4, -1), (34, 3, 1), "glass")
    lane.fill((0, 0, 0), (2, 2, 0), "air")
    lane.fill((31, 0, 0), (33, 2, 0), "air")
    lane.fill((2, -3, 0), (31, -2, 0), "water")
    for shaft in (2, 31):
        lane.set((shaft, -1, 0), "water")
    lane.teleport((0, 0, 0))
    assert not golem.finish("goto", **lane.at(33, 0, 0))["ok"]
    assert lane.position().x < 3
    assert lane.server.health(golem.name) == 20


def test_what_was_built_since_the_last_look_is_found_out(plot, golem):
    plot.fill((-1, 0, -1), (13, 8, 1), "glass")
    plot.fill((0, 0, 0), (12, 8, 0), "air")
    golem.do("scene")
    fills, end = MANOEUVRES["up a ladder"]
    for fill in fills:
        plot.fill(*fill)
    golem.do("goto", **plot.at(*end))
    assert plot.position().block == end


def test_a_narrow_bridge_with_corners(plot, golem):
    plot.fill((0, 9, 0), (8, 9, 0), "stone")
    plot.fill((8, 9, 0), (8, 9, 6), "stone")
    plot.fill((8, 8, 7), (2, 8, 7), "stone")
    plot.teleport((0, 10, 0))
    golem.do("goto", **plot.at(2, 9, 7))
    assert plot.position().block == (2, 9, 7)


def test_air_is_sought_along_a_ceiling_and_not_on_the_bottom(plot, golem):
    tank = plot.elsewhere()
    tank.fill((-3, 0, -3), (4, 14, 3), "stone")
    tank.fill((-2, 1, -2), (3, 14, 2), "water")
    tank.fill((-2, 10, -2), (2, 10, 2), "stone")
    tank.teleport((-2, 8, 0))
    tank.until(lambda: tank.position().y > 13, ticks=420)
    assert plot.server.health(golem.name) >= 18


def test_a_portal_is_entered_only_on_request_and_can_be_left(plot, golem):
    plot.fill((-1, 0, -4), (2, 4, -4), "obsidian")
    plot.fill((0, 1, -4), (1, 3, -4), "nether_portal[axis=x]")
    assert "beside" in golem.do("goto", **plot.at(0, 1, -4))["note"]
    assert golem.do("activate", **plot.at(1, 3, -4))["entered"] == "nether_portal"
    assert plot.position().block == (1, 1, -4)
    golem.do("goto", **plot.at(0, 0, -8))
    assert plot.position().block == (0, 0, -8)
