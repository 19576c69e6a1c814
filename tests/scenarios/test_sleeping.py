"""sleep, and what needs a second player. The night is changed here, so these share a world of their own."""

from itertools import count

import pytest

from harness import Plot, Stage
from harness.containers import stock

NUMBERS = count(1)


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with Stage(tmp_path_factory.mktemp("sleepers")) as stage:
        server = stage.world()
        own_home = tmp_path_factory.mktemp("owner")
        yield server, stage.golem(server, user="Clay", owner="Loew"), stage.golem(server, user="Loew", home=own_home)


@pytest.fixture
def plots(pair):
    """The character's and its owner's, on the same ground at dusk, with a bed each."""
    server, *players = pair
    x = next(NUMBERS) * 256
    both = [Plot(server, player, x, 0) for player in players]
    server.cmd("time set noon")
    for plot in both:
        plot.enter()
    both[1].teleport((0, 0, 4))
    for z in (0, 4):
        both[0].set((5, 0, z), "red_bed[part=foot,facing=east]")
        both[0].set((6, 0, z), "red_bed[part=head,facing=east]")
        both[0].set((4, 0, z + 1), "torch")
    both[0].cmd("time set 13000")
    return both


def daytime(plot):
    return int(plot.server.cmd("time query daytime").split()[-1])


def test_the_owner_lies_down_and_the_night_passes_when_both_do(plots):
    own, owners = plots
    own.sync()
    reply = owners.golem.do("sleep")
    assert (reply["slept"], reply["inBed"]) == (False, True)
    own.golem.event("sleep", "Loew lay down")
    reply = own.golem.do("sleep")
    assert (reply["slept"], reply["inBed"], reply["time"]) == (True, False, "day")
    assert daytime(own) < 2000
    assert [item["kind"] for item in own.golem.events() if item["kind"] in ("sleep", "wake")] == ["sleep", "wake"]
    owners.golem.event("wake")


def test_the_body_rests_in_bed_and_any_action_gets_up(plots):
    own, _ = plots
    own.set((3, 0, -2), "chest")
    stock(own, (3, 0, -2), 0, "bread", 3)
    assert own.golem.do("activate", **own.at(5, 0, 0))["inBed"]
    lying = own.position()
    own.server.pass_ticks(30)
    assert own.position() == lying
    assert own.golem.do("state")["inBed"]
    own.golem.do("withdraw", name="bread")
    assert own.count("bread") == 3
    assert "inBed" not in own.golem.do("state")
    own.golem.do("goto", **own.at(0, 0, -3))
    assert own.position().block == (0, 0, -3)


def test_the_servers_refusals_come_in_plain_words(plots):
    own, owners = plots
    owners.golem.do("sleep")
    own.golem.refused("occupied", "sleep", **own.at(5, 0, 4))
    own.fill((5, 1, 0), (6, 1, 0), "stone")
    own.golem.refused("obstructed", "sleep", **own.at(5, 0, 0))
    own.fill((5, 1, 0), (6, 1, 0), "air")
    own.summon("zombie", (9, 0, -3), "{NoAI:1b}")
    own.golem.refused("monsters-near", "sleep", **own.at(5, 0, 0))
    own.cmd("kill @e[type=zombie]")
    own.cmd("time set noon")
    own.golem.refused("not-night", "sleep", **own.at(5, 0, 0))
    own.teleport((-40, 0, 0))
    own.golem.refused("no-bed", "sleep")


def test_a_gift_reaches_the_player(plots):
    own, owners = plots
    own.cmd("time set noon")
    owners.teleport((-9, 0, 2))
    own.give("bread", 5)
    assert own.golem.do("gesture", name="wave")["toward"] == "Loew"
    assert own.golem.do("toss", name="bread", count=2, to="loew")["toward"] == "Loew"
    own.server.pass_ticks(60)
    assert (own.count("bread"), owners.count("bread")) == (3, 2)


def test_a_stopped_sleep_leaves_the_night_as_it_is(plots):
    own, _ = plots
    own.teleport((-8, 0, 0))
    own.interrupt("sleep", 10, **own.at(5, 0, 0))
    own.server.pass_ticks(40)
    assert "inBed" not in own.golem.do("state")
    own.interrupt("sleep", 100, **own.at(5, 0, 0))
    assert own.golem.do("state")["inBed"]
    own.golem.do("goto", **own.at(0, 0, -3))
    assert own.position().block == (0, 0, -3)
    assert daytime(own) >= 13000
