"""Papercuts and lessons: files that are only ever added to."""

from datetime import UTC, datetime
from pathlib import Path

from golem_mcp.storage import append_lines, refusing_disk_errors


def one_line(text: str) -> str:
    """A note cannot forge the next one's heading if it holds no line break or control character."""
    return " ".join("".join(" " if character < " " else character for character in text).split())


def add_note(path: Path, text: str, audience: str | None = None) -> None:
    heading = [f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", "pilot", path.parent.name]
    if audience:
        heading.append(f"for {one_line(audience)}")
    with refusing_disk_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        append_lines(path, f"{' | '.join(heading)}\n{one_line(text)}\n\n")
