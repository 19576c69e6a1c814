"""The `reflexes` tool, and the reflexes that only tell."""

import pytest


@pytest.fixture(autouse=True)
def all_on_again(shared_golem):
    yield
    shared_golem.do("reflexes", name="all", on=True)
    shared_golem.do("stance", set="guard")


def switched_off(golem):
    return [reflex["name"] for reflex in golem.do("reflexes")["reflexes"] if not reflex["on"]]


def told(golem, since):
    return [pulse["msg"] for pulse in golem.do("pulse", since=since)["pulses"]]


def test_one_reflex_or_all_are_switched_and_nothing_wakes(golem):
    assert switched_off(golem) == []
    assert golem.do("reflexes", name="trek", on="0")["reflexes"] == [{"name": "trek", "on": False, "active": False}]
    assert switched_off(golem) == ["trek"]
    everything = golem.do("reflexes", name="all", on=False)["reflexes"]
    assert switched_off(golem) == [reflex["name"] for reflex in everything]
    assert everything[0]["name"] == "lava_watch"
    assert golem.events() == []


def test_a_switch_needs_a_known_name(golem):
    assert "narrator" in golem.refused("unknown-reflex", "reflexes", name="sneeze", on=False)["error"]
    golem.refused("bad-argument", "reflexes", on=False)
    assert switched_off(golem) == []


def test_choices_outlast_the_body(golem):
    golem.do("reflexes", name="narrator", on=False)
    golem.do("stance", set="sentinel")
    before = golem.body_pid
    golem.do("leave")
    golem.do("boot")
    assert golem.body_pid != before
    assert (switched_off(golem), golem.do("stance")["stance"]) == (["narrator"], "sentinel")


def test_trek_marks_a_long_walk_while_the_narrator_is_silent(plot, golem):
    golem.do("reflexes", name="narrator", on=False)
    cursor = golem.do("pulse")["cursor"]
    golem.do("goto", **plot.at(90, 0, 0))
    [line] = told(golem, cursor)
    assert line.startswith("Trek: 6")
    assert " east of " in line
