"""Rotating log files in the character's folder."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path


def rotating_file(path: Path, layout: str = "%(asctime)s %(message)s") -> logging.Handler:
    path.parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=3, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter(layout))
    return handler


def log_process_to(folder: Path) -> None:
    """Takes over the root logger, so it is for the command line and never for a program that embeds the package."""
    try:
        handler = rotating_file(folder / "server.log", "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s")
    except OSError:
        # An unusable home is reported by the first tool that needs it.
        handler = logging.StreamHandler()
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.captureWarnings(True)
    logging.getLogger("golem_mcp").setLevel(logging.INFO)
