"""`golem-mcp login` and `logout`, and joining with the account. body/test/account.test.ts has the ways to fail."""

import json
import sys
from pathlib import Path

import pytest
from encrypting_server import encrypting_server

from harness import Stage
from harness.command import environment, run

PRELOAD = Path(__file__).with_name("microsoft-preload.ts")


def test_from_login_to_logout_no_token_is_shown(stage: Stage, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    world, sessions = stage.world(), tmp_path / "sessions.json"
    monkeypatch.setenv("NODE_OPTIONS", f"--import={PRELOAD.as_uri()}")
    monkeypatch.setenv("STAND_IN_SESSIONS", str(sessions))
    monkeypatch.setenv("DEBUG", "prismarine-auth")
    env = environment(stage.home)

    login = run(env, "login")
    assert "Open https://link.invalid and enter the code CLAY1234" in login.stdout, login.stderr
    assert "logged in as Licensed" in login.stdout

    golem = stage.golem(world, auth="microsoft", port=0, view_distance=2)
    with golem.portal.wrap_async_context_manager(encrypting_server(world.port, admits_offline_players=True)) as port:
        report = golem.do("boot", port=port)
        assert [report["name"]] == world.players() == ["Licensed"]
        assert json.loads(sessions.read_text())["accessToken"] == "SECRET-minecraft"
        golem.do("leave")

    assert "SECRET" not in f"{login.stdout}{login.stderr}{report}"
    [account] = [file for file in stage.home.rglob("*") if file.is_file() and b"SECRET" in file.read_bytes()]
    assert account.name == "account.json"
    assert sys.platform == "win32" or account.stat().st_mode & 0o777 == 0o600
    assert "CLAY1234" not in (golem.settings.log_dir / "login.log").read_text()

    assert "is logged out" in run(env, "logout").stdout
    assert not account.exists()
    assert "golem-mcp login" in golem.refused("not-logged-in", "boot", port=world.port)["error"]
