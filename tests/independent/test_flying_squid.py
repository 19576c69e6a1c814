"""The body on a server that we did not write. Outcomes are read from that server's own state."""

import json
import os
import subprocess
import time
from math import floor
from pathlib import Path

import pytest

from golem_mcp.settings import Settings
from golem_mcp.supervisor.node import find_node
from harness import Stage
from harness.golem import PATIENCE_SECONDS

VERSIONS = os.environ.get("GOLEM_SQUID_VERSIONS", "1.19.4,1.20.4,1.21.4").split(",")
# Its flat world has grass at y 4.
FEET = 5


class Squid:
    def __init__(self, process):
        self._process = process
        self.port = self._answer()

    def ask(self, *question):
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return self._answer()

    def until(self, expected, *question):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (answer := self.ask(*question)) != expected:
            assert time.monotonic() < deadline, f"{question} is still {answer}"

    def _answer(self):
        for line in self._process.stdout:
            if line.startswith("ANSWER "):
                return json.loads(line.removeprefix("ANSWER "))
            print(line, end="")
        raise AssertionError("flying-squid ended")


@pytest.fixture(params=VERSIONS)
def version(request):
    return request.param


@pytest.fixture
def squid(version, tmp_path):
    command = [find_node(Settings(home=tmp_path)), Path(__file__).with_name("squid.cjs"), version]
    with subprocess.Popen(
        command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        yield Squid(process)


@pytest.fixture
def golem(squid, tmp_path):
    with Stage(tmp_path / "home") as stage:
        yield stage.golem(port=squid.port, user="Golem")


def test_join_see_walk_dig_place_and_chat(squid, golem):
    golem.do("boot")
    assert squid.ask("players") == ["Golem"]
    x, _, z = (floor(part) for part in squid.ask("position"))

    def at(east, up, south):
        return {"x": x + east, "y": FEET + up, "z": z + south}

    def block(cell):
        return squid.ask("block", *cell.values())

    for south in (-1, 0, 1):
        squid.ask("set", *at(2, 0, south).values(), "stone")
    squid.ask("set", *at(0, 0, 3).values(), "gold_block")
    squid.ask("set", *at(0, -2, 3).values(), "diamond_ore")
    squid.ask("summon", "cow", x - 3.5, FEET, z + 0.5)
    squid.ask("give", "cobblestone", 3, 38)
    squid.ask("introduce", "Visitor")
    squid.ask("say", "<Visitor> all set")
    assert golem.event("chat", "all set")["from"] == "Visitor"

    assert golem.do("blockat", **at(0, 0, 3))["name"] == "gold_block"
    assert golem.call("blockat", **at(0, -2, 3)).get("name") != "diamond_ore"
    assert "cow" in golem.do("scene")["summary"]

    assert golem.do("goto", **at(2, 1, 0))["arrived"]
    assert [floor(part) for part in squid.ask("position")] == list(at(2, 1, 0).values())

    assert block(at(3, -1, 0)) != "air"
    golem.do("digat", **at(3, -1, 0))
    assert block(at(3, -1, 0)) == "air"

    assert golem.do("placeitem", name="cobblestone", **at(2, 1, 1))["spent"] == {"cobblestone": 1}
    assert (block(at(2, 1, 1)), squid.ask("count", "cobblestone")) == ("cobblestone", 2)

    golem.do("chat", msg="Grüße")
    squid.until(["Grüße"], "said")
