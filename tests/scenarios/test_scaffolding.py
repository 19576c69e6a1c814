"""climb, pillar, bridging and tidy."""

import pytest


@pytest.fixture
def bridging(golem):
    assert golem.do("bridging", on=True)["bridging"]
    yield
    golem.do("bridging", on=False)


@pytest.fixture
def chasm(plot):
    """Two ledges, 25 blocks up and five apart."""
    plot.fill((-2, 24, -1), (1, 24, 1), "stone")
    plot.fill((7, 24, -1), (10, 24, 1), "stone")
    plot.teleport((0, 25, 0))
    return plot


def test_a_block_that_the_body_climbed_out_on_counts_as_placed(plot, golem):
    plot.fill((0, -2, 0), (0, -1, 0), "air")
    plot.teleport((0, -2, 0))
    plot.give("dirt", 2)
    golem.do("bridging", on=True)
    try:
        assert golem.do("placeitem", name="dirt", **plot.at(0, -2, 0))["placed"] == "dirt"
    finally:
        golem.do("bridging", on=False)
    assert (plot.is_block((0, -2, 0), "dirt"), plot.count("dirt")) == (True, 1)


def test_a_scaffold_that_is_gone_does_not_count_as_placed(plot, golem):
    plot.give("dirt", 2)
    golem.do("pillar", height=1)
    plot.teleport((9, 0, 0))
    plot.set((0, 0, 0), "air")
    golem.do("placeitem", name="dirt", **plot.at(0, 0, 0))
    assert plot.is_block((0, 0, 0), "dirt")


def test_climb_steps_off_at_the_top(plot, golem):
    plot.fill((3, 0, -1), (5, 11, 1), "stone")
    plot.fill((2, 0, 0), (2, 11, 0), "ladder[facing=west]")
    assert golem.do("climb")["climbed"] == 12
    assert plot.position().block == (3, 12, 0)
    golem.do("goto", **plot.at(0, 0, 0))
    assert plot.server.health(golem.name) == 20


def test_climb_needs_a_ladder_that_leads_somewhere(plot, golem):
    golem.refused("no-ladder", "climb")
    plot.fill((3, 0, 0), (3, 9, 0), "stone")
    plot.fill((2, 0, 0), (2, 3, 0), "ladder[facing=west]")
    golem.refused("no-path", "climb")


def test_a_stopped_climb_slides_down_unhurt(plot, golem):
    plot.fill((2, 0, 0), (2, 119, 0), "stone")
    plot.fill((1, 0, 0), (1, 119, 0), "ladder[facing=west]")
    plot.interrupt("climb", 80)
    assert plot.position().y > 3
    plot.until(lambda: plot.position().y == 0, ticks=900)
    assert plot.server.health(golem.name) == 20


def test_a_pillar_rises_and_tidy_rides_it_down(plot, golem):
    plot.give("stick")
    plot.give("dirt", 8)
    golem.do("equip", name="stick")
    reply = golem.do("pillar", height=7)
    assert (reply["rose"], reply["spent"]) == (7, {"dirt": 7})
    assert plot.position().block == (0, 7, 0)
    assert "stick" in str(golem.do("state")["held"])
    assert golem.do("tidy", dry=True)["pending"] == 7
    assert golem.do("tidy")["reclaimed"] == 7
    assert plot.position().y == 0
    assert plot.count("dirt") == 8
    assert plot.server.health(golem.name) == 20


def test_a_pillar_stops_at_a_ceiling_or_the_last_block(plot, golem):
    plot.give("diamond_block")
    golem.refused("no-blocks", "pillar")
    plot.give("cobblestone", 1)
    assert golem.do("pillar")["stopped"] == "no-blocks"
    plot.give("cobblestone", 5)
    plot.set((0, 4, 0), "stone")
    reply = golem.do("pillar")
    assert (reply["partial"], reply["stopped"], reply["rose"]) == (True, "no-room", 1)
    assert plot.position().y == 2


def test_a_stopped_pillar_is_still_on_record(plot, golem):
    plot.give("dirt", 16)
    plot.interrupt("pillar", 30, height=16)
    assert plot.is_block((0, 0, 0), "dirt")
    plot.server.pass_ticks(20)
    plot.sync()
    assert golem.do("tidy", dry=True)["pending"] == 16 - plot.count("dirt")


def test_nothing_is_placed_without_bridging(chasm, golem):
    chasm.give("dirt", 16)
    golem.refused("boxed-in", "goto", **chasm.at(9, 25, 0))
    assert chasm.count("dirt") == 16


def test_a_gap_is_bridged_and_tidied_from_the_far_side(chasm, golem, bridging):
    chasm.give("iron_sword")
    chasm.give("dirt", 16)
    golem.do("equip", name="iron_sword")
    assert golem.do("goto", **chasm.at(9, 25, 0))["spent"] == {"dirt": 5}
    assert "iron_sword" in str(golem.do("state")["held"])
    assert golem.do("tidy")["reclaimed"] == 5
    assert all(chasm.is_block((x, 24, 0), "air") for x in range(2, 7))
    assert (chasm.position().x > 6.7, chasm.position().y) == (True, 25)


def test_a_bridge_is_not_begun_without_enough_blocks(chasm, golem, bridging):
    chasm.give("dirt", 3)
    assert not golem.finish("goto", **chasm.at(9, 25, 0))["ok"]
    assert chasm.count("dirt") == 3


def test_bridging_towers_out_of_a_pit(plot, golem, bridging):
    pit = plot.elsewhere()
    pit.fill((-4, 0, -4), (4, 3, 4), "stone")
    pit.fill((0, 0, 0), (0, 3, 0), "air")
    pit.teleport((0, 0, 0))
    pit.give("cobblestone", 8)
    assert golem.do("goto", **pit.at(3, 4, 0))["spent"] == {"cobblestone": 3}
    assert pit.position().block == (3, 4, 0)


def test_tidy_leaves_what_another_put_in_its_place(plot, golem):
    plot.give("dirt", 1)
    golem.do("pillar", height=1)
    golem.do("goto", **plot.at(3, 0, 0))
    plot.set((0, 0, 0), "oak_planks")
    assert golem.do("tidy")["reclaimed"] == 0
    assert plot.is_block((0, 0, 0), "oak_planks")


def test_tidy_says_what_it_cannot_reach(plot, golem):
    plot.give("dirt", 9)
    golem.do("pillar", height=9)
    plot.teleport((3, 0, 0))
    reply = golem.finish("tidy")
    assert (reply["ok"], reply["reclaimed"]) == (False, 0)
    assert plot.is_block((0, 0, 0), "dirt")


def test_a_stopped_tidy_goes_on_where_it_left_off(plot, golem):
    plot.give("dirt", 6)
    golem.do("pillar", height=6)
    plot.interrupt("tidy", 60)
    plot.server.pass_ticks(20)
    standing = sum(plot.is_block((0, y, 0), "dirt") for y in range(6))
    assert 0 < standing < 6
    assert golem.do("tidy", dry=True)["pending"] == standing
    assert golem.do("tidy")["reclaimed"] == standing
    assert (plot.position().y, plot.count("dirt")) == (0, 6)


@pytest.mark.parametrize(("level", "state"), [(7, "half=top,facing=west"), (8, "facing=west"), (8, "facing=east")])
def test_a_walk_opens_a_trapdoor_over_a_ladder_and_shuts_it_again(plot, golem, level, state):
    tower = plot.elsewhere()
    tower.fill((-3, 0, -3), (3, 7, 3), "stone")
    tower.fill((-2, 0, -2), (2, 6, 2), "air")
    tower.set((0, 0, 2), "torch")
    tower.fill((2, 0, 0), (2, 7, 0), "ladder[facing=west]")
    tower.set((2, level, 0), f"oak_trapdoor[{state}]")
    tower.teleport((-1, 8, 0))
    for end in ((0, 0, 0), (-1, 8, 0)):
        assert "leftOpen" not in golem.do("goto", **tower.at(*end))
        assert tower.position().block == end
        assert tower.is_block((2, level, 0), "oak_trapdoor[open=false]")
    golem.do("goto", **tower.at(0, 0, 0))
    assert golem.do("climb")["climbed"] == 8
    assert plot.server.health(golem.name) == 20
