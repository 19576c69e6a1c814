"""The shared character, with the group `skills` and a workspace of its own for each test."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pytest

from golem_mcp.skills.handlers import SkillHandlers
from golem_mcp.tools.toolset import Toolset
from harness import Golem, Plot


@pytest.fixture
def workspace(tmp_path: Path) -> Path:
    (tmp_path / "workspace" / "drafts").mkdir(parents=True)
    return tmp_path / "workspace"


@pytest.fixture
def configure(plot: Plot, workspace: Path, monkeypatch: pytest.MonkeyPatch):
    """Changes the character's settings for this test. Booting a body for each would take too long."""
    dispatcher = plot.golem.dispatcher

    def change(tools: tuple[str, ...] = ("golem", "skills"), **settings: object) -> None:
        toolset = Toolset(tools)
        skills = SkillHandlers(
            replace(dispatcher.settings, workspace=workspace, **settings), toolset, dispatcher.errands
        )
        monkeypatch.setattr(dispatcher, "toolset", toolset)
        monkeypatch.setattr(dispatcher, "handlers", dispatcher.handlers | skills.table())

    return change


@pytest.fixture
def golem(plot: Plot, configure) -> Iterator[Golem]:
    configure()
    yield plot.golem
    plot.golem.do("stop")
