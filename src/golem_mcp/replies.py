"""The shape of every answer: one JSON object with `ok`, and on failure a `reason` code and an `error` sentence."""

import json
from typing import Any

Reply = dict[str, Any]


class Refusal(Exception):
    """An expected failure, worded for the pilot. The dispatcher turns it into a reply."""

    def __init__(self, reason: str, error: str, **details: Any) -> None:
        super().__init__(error)
        self.reason = reason
        self.error = error
        self.details = details

    def reply(self) -> Reply:
        return {"ok": False, "reason": self.reason, "error": self.error, **self.details}


def compact(value: object) -> str:
    """JSON without padding, as the pilot reads it."""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
