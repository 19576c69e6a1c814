"""One character's side of a stream."""

from typing import TYPE_CHECKING

from golem_mcp.signing import now_ms

if TYPE_CHECKING:
    from golem_mcp.dispatcher import Dispatcher

LONGEST_THOUGHT = 280


class Stream:
    def __init__(self, dispatcher: "Dispatcher") -> None:
        self._watch = dispatcher.watch

    @property
    def overlay_link(self) -> str | None:
        """None until the character has booted, and when the page is off."""
        return self._watch.link and self._watch.link.replace("/?", "/overlay?")

    def think(self, text: str) -> None:
        """Shows a thought. Any thread may call it."""
        if thought := " ".join(text.split())[:LONGEST_THOUGHT]:
            self._watch.board.put({"thought": {"t": now_ms(), "text": thought}})
