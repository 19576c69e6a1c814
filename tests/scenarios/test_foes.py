"""Mobs that are not met as a zombie is. Those that have no mind in the practice world are moved by commands."""

import pytest

from harness.arena import HELMET, STILL, Arena


@pytest.fixture
def arena(plot):
    with Arena(plot) as made:
        yield made


@pytest.fixture
def noon_again(server):
    yield
    server.cmd("time set noon")


def creep(plot, arena, steps, ticks):
    for east, up in steps:
        plot.cmd(f"execute as {arena.the('foe')} at @s run tp @s ~{east} ~{up} ~")
        plot.server.pass_ticks(ticks)


def reasons(golem):
    return [threat.get("why") for threat in golem.do("scene")["threats"]]


def test_a_slime_that_rests_between_hops_is_approaching(plot, golem, arena):
    arena.summon("slime", (20, 0, 0), "foe", STILL)
    plot.sync()
    creep(plot, arena, [(-1, 0)] * 6, 12)
    assert reasons(golem) == ["approaching"]


def test_a_diving_phantom_is_a_threat_before_it_bites(plot, golem, arena):
    arena.summon("phantom", (12, 14, 0), "foe", STILL)
    plot.sync()
    creep(plot, arena, [(-0.5, -0.5)] * 7, 4)
    assert reasons(golem) == ["approaching"]


def test_a_drowned_that_throws_is_dealt_with_as_an_archer(plot, arena):
    plot.give("iron_sword")
    arena.summon("drowned", (14, 0, 0), "foe", f"{STILL},{HELMET}")
    plot.sync()
    arena.hit("foe", 2, "trident")
    arena.until(lambda: arena.health("foe") < 20, 6)


def test_an_arrow_from_nobody_is_put_down_to_the_archer_that_faces_the_body(plot, golem, arena):
    plot.give("iron_sword")
    arena.summon("skeleton", (12, 0, 0), "foe", f"{STILL},Rotation:[90f,0f]")
    arena.summon("skeleton", (-9, 0, 0), "other", f"{STILL},Rotation:[90f,0f]")
    plot.sync()
    plot.server.pass_ticks(8)
    plot.cmd(f"damage {golem.name} 2 minecraft:arrow")
    arena.until(lambda: arena.health("foe") < 20, 6)
    assert arena.health("other") == 20


def test_the_shield_stays_up_until_the_arrow_has_come(plot, arena):
    plot.give("iron_sword")
    plot.cmd(f"item replace entity {arena.name} weapon.offhand with shield")
    plot.sync()
    arena.summon("skeleton", (10, 0, 0), "foe")
    arena.until(lambda: arena.health("foe") < 20, 15)
    assert arena.damage_taken() == 0


def test_without_a_shield_arrows_are_sidestepped(plot, arena):
    plot.give("iron_sword")
    plot.sync()
    arena.summon("skeleton", (13, 0, 0), "foe")
    arena.until(lambda: arena.health("foe") < 20, 15)
    assert arena.damage_taken() == 0


def test_no_hole_is_dug_under_an_archers_eyes(plot, golem, arena):
    arena.summon("skeleton", (10, 0, 0), "foe", STILL)
    plot.sync()
    arena.hit("foe", 18, "arrow")
    golem.event("bunker", "in a hole")
    assert arena.distance("foe") > 16


def test_an_enderman_is_neither_shot_at_nor_run_from(plot, arena):
    plot.give("bow")
    plot.give("arrow", 8)
    arena.summon("enderman", (7, 0, 2), "foe", STILL)
    plot.sync()
    arena.hit("foe", 7)
    plot.server.pass_ticks(60)
    assert plot.count("arrow") == 8
    assert plot.position().distance((0.5, 0, 0.5)) < 4


def test_arrows_that_never_land_are_not_all_spent(plot, golem, arena):
    plot.give("bow")
    plot.give("arrow", 16)
    golem.do("stance", set="skirmish")
    arena.summon("zombie", (14, 0, 0), "foe", f"{STILL},Invulnerable:1b")
    plot.sync()
    arena.hit("foe", 1)
    assert "Still about: zombie" in golem.event("combat", "over")["msg"]
    assert plot.count("arrow") == 11


def test_a_mob_that_cannot_be_hurt_does_not_keep_the_body(plot, golem, arena):
    plot.give("iron_sword")
    plot.fill((-1, 0, -1), (-1, 2, 1), "stone")
    arena.summon("zombie", (1, 0, 0), "foe", f"{STILL},Invulnerable:1b")
    plot.sync()
    arena.hit("foe", 1)
    end = golem.event("combat", "given up")
    assert end == {**end, "foes": ["zombie"], "kills": 0, "ran": False, "lost": 1}
    assert "takenBy" not in golem.do("digat", **plot.at(0, -1, 2))


def test_a_creeper_that_was_last_seen_swelling_does_not_keep_the_body(plot, golem, arena):
    plot.fill((-1, 0, -1), (3, 2, 1), "bedrock")
    plot.fill((0, 0, 0), (2, 1, 0), "air")
    plot.set((0, 1, 0), "light")
    plot.sync()
    with plot.server.held():
        arena.summon("creeper", (2, 0, 0), "foe")
        plot.until(lambda: any(event["msg"].startswith("Heard a creeper's fuse") for event in golem.events()))
        plot.server.pass_ticks(5)
        plot.fill((1, 0, 0), (1, 1, 0), "bedrock")
    golem.event("combat", "given up")
    assert "takenBy" not in golem.do("hold", sec=3, anywhere=True)


def test_a_creeper_that_has_blown_up_is_forgotten_though_its_place_is_hidden(plot, golem, arena):
    plot.fill((-1, -1, -1), (3, 2, 1), "bedrock")
    plot.fill((0, 0, 0), (2, 1, 0), "air")
    plot.cmd(f"effect give {golem.name} resistance 10 3")
    plot.sync()
    with plot.server.held():
        arena.summon("creeper", (2, 0, 0), "foe")
        while not arena.damage_taken():
            plot.server.pass_ticks(1)
        plot.fill((1, 0, 0), (2, 1, 0), "bedrock")
    assert "given up" not in golem.event("combat", "0 killed")["msg"]


def test_a_second_round_with_the_same_mob_wakes_nobody(plot, golem, arena):
    arena.summon("creeper", (5, 0, 0), "foe", STILL)
    golem.event("combat", "over")
    plot.cmd(f"execute at {golem.name} run tp {arena.the('foe')} ~5 ~ ~")
    arena.until(lambda: arena.distance("foe") > 12, 8)
    plot.server.pass_ticks(20)
    assert "unread" not in golem.do("state"), golem.events()
    assert any(event["msg"].startswith("Dealing with creeper") for event in golem.events())


def test_an_idle_body_that_cannot_heal_digs_in_after_a_fight_at_night(plot, golem, arena, noon_again):
    plot.give("diamond_sword")
    plot.cmd(f"effect clear {golem.name}")
    plot.cmd(f"effect give {golem.name} hunger 30 255")
    plot.until(lambda: int(plot.server.data(golem.name, "foodLevel")) < 17, 600)
    plot.cmd(f"effect clear {golem.name}")
    plot.cmd("time set 14000")
    arena.summon("zombie", (0, 0, 2), "foe", f"{STILL},Health:1f")
    plot.sync()
    arena.hit("foe", 5)
    arena.until(lambda: plot.position().y == -3 and not plot.is_block((0, -1, 0), "air"), 30)
    assert golem.event("bunker", "Sealed in a hole")

    plot.teleport((6, 0, 0))
    plot.server.pass_ticks(100)
    assert plot.position().y == 0
