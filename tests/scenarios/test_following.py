"""follow and unfollow, with a second character as the other player."""

import pytest


@pytest.fixture
def leader(plot, owner):
    owner.do("boot")
    plot.bring(owner, (3, 0, 0))
    yield owner
    plot.golem.do("stop")


def move(plot, player, where):
    corner = plot.at(*where)
    plot.cmd(f"tp {player.name} {corner.x + 0.5} {corner.y} {corner.z + 0.5}")
    plot.server.pass_ticks(10)


def apart(plot, leader):
    return plot.server.position(leader.name).distance(plot.server.position(plot.golem.name).xyz)


def test_a_follower_keeps_up_and_returns_after_a_job(plot, golem, leader):
    assert golem.do("follow", name=leader.name.lower())["following"] == leader.name
    leader.do("goto", **plot.at(30, 0, 10))
    plot.until(lambda: apart(plot, leader) < 3.6, ticks=40)
    assert golem.do("goto", **plot.at(15, 0, 0))["arrived"]
    plot.until(lambda: apart(plot, leader) < 3.6)


@pytest.mark.parametrize("tool", ["unfollow", "stop"])
def test_following_is_ended(plot, golem, leader, tool):
    golem.do("follow", name=leader.name)
    move(plot, leader, (45, 0, 0))
    plot.until(lambda: plot.position().x > 2)
    golem.do(tool)
    plot.server.pass_ticks(10)
    rest = plot.position()
    plot.server.pass_ticks(40)
    assert plot.position().distance(rest.xyz) < 0.1
    assert apart(plot, leader) > 10
    assert not golem.do("unfollow")["unfollowed"]


def test_the_pilot_hears_of_a_lost_player_and_following_resumes(plot, golem, leader):
    golem.do("follow", name=leader.name)
    move(plot, leader, (400, 0, 0))
    plot.server.pass_ticks(80)
    golem.event("follow", f"Lost {leader.name}")
    move(plot, leader, (12, 0, 8))
    plot.until(lambda: apart(plot, leader) < 3.6)


def test_the_pilot_hears_of_a_player_out_of_reach(plot, golem, leader):
    plot.fill((-2, -1, -2), (2, 3, 2), "glass hollow")
    move(plot, leader, (9, 0, 0))
    golem.do("follow", name=leader.name)
    golem.event("follow", "Cannot reach")


def test_only_a_player_who_is_there_is_followed(plot, golem, leader):
    golem.refused("unknown", "follow", name="Nobody")
    golem.refused("unknown", "follow", name=golem.name)
    golem.do("follow", name=leader.name)
    leader.do("leave")
    golem.event("follow", "left the game")
