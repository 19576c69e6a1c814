"""The event log: one SQLite file that the body writes to, with a durable cursor for each reader."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from golem_mcp.replies import Refusal, compact
from golem_mcp.signing import now_ms
from golem_mcp.storage import refusing_disk_errors, set_aside
from golem_mcp.tasks import Wakeup

Severity = Literal["urgent", "wake", "quiet"]

FORMAT = 1
PILOT = "pilot"
HISTORY = 2000
READER_LIFETIME_MS = 24 * 3600 * 1000

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  t INTEGER NOT NULL,
  type TEXT NOT NULL,
  kind TEXT NOT NULL,
  severity TEXT NOT NULL,
  sender TEXT,
  msg TEXT NOT NULL,
  data TEXT
);
CREATE INDEX IF NOT EXISTS waking ON events (id) WHERE severity != 'quiet';
-- Everything up to `cursor` has been delivered to the reader.
CREATE TABLE IF NOT EXISTS readers (name TEXT PRIMARY KEY, cursor INTEGER NOT NULL, t INTEGER NOT NULL);
-- Rows whose news reached the reader in a reply.
CREATE TABLE IF NOT EXISTS dismissed (reader TEXT, event INTEGER, PRIMARY KEY (reader, event));
INSERT OR IGNORE INTO readers VALUES ('{PILOT}', 0, 0);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

_UNREAD = "id > :after AND id NOT IN (SELECT event FROM dismissed WHERE reader = :reader)"


class Event(NamedTuple):
    id: int
    t: int
    type: str
    kind: str
    severity: Severity
    sender: str | None
    msg: str
    data: dict[str, Any]


class EventLog:
    """Opens its file at first use. Failures of the disk are raised as a `Refusal`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.changed = Wakeup()
        self._connection: sqlite3.Connection | None = None

    def reopen(self) -> None:
        """Checks the file afresh, creating it or setting it aside as needed. No body may have it open."""
        self.close()
        self.last_id()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def add(self, kind: str, severity: Severity, msg: str, **data: object) -> None:
        with self._database() as db:
            _insert(db, kind, severity, msg, data)
        self.changed.fire()

    def last_id(self) -> int:
        with self._database() as db:
            return int(db.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()[0])

    def cursor(self, reader: str) -> int:
        """A reader that has taken nothing yet stands where the pilot does."""
        query = "SELECT cursor FROM readers WHERE name IN (:reader, :pilot) ORDER BY name != :reader"
        with self._database() as db:
            return int(db.execute(query, {"reader": reader, "pilot": PILOT}).fetchone()[0])

    def move_cursor(self, reader: str, cursor: int) -> None:
        with self._database() as db:
            db.execute("INSERT OR REPLACE INTO readers VALUES (?, ?, ?)", (reader, cursor, now_ms()))
            _prune(db)
        self.changed.fire()

    def unread(self, reader: str, limit: int, *, after: int | None = None, waking_only: bool = False) -> list[Event]:
        """The oldest rows after the reader's cursor, or after the id `after`."""
        waking = "AND severity != 'quiet'" if waking_only else ""
        columns = "id, t, type, kind, severity, sender, msg, data"
        query = f"SELECT {columns} FROM events WHERE {_UNREAD} {waking} ORDER BY id LIMIT :limit"
        values = {"reader": reader, "after": self.cursor(reader) if after is None else after, "limit": limit}
        with self._database() as db:
            rows = db.execute(query, values).fetchall()
        return [Event._make((*row[:-1], _fields(row[-1]))) for row in rows]

    def unread_counts(self, reader: str) -> dict[str, int]:
        """How many unread rows of each kind would wake the reader."""
        query = f"SELECT kind, count(*) FROM events WHERE severity != 'quiet' AND {_UNREAD} GROUP BY kind"
        values = {"reader": reader, "after": self.cursor(reader)}
        with self._database() as db:
            return dict(db.execute(query, values).fetchall())

    def dismiss_job(self, reader: str, job: int, after: int) -> None:
        """Withholds the row that announces a job's end. Each body numbers its jobs anew, hence `after`."""
        query = """INSERT OR IGNORE INTO dismissed SELECT :reader, id FROM events
                   WHERE id > :after AND json_valid(data) AND json_extract(data, '$.job') = :job"""
        values = {"reader": reader, "after": max(after, self.cursor(reader)), "job": job}
        with self._database() as db:
            db.execute(query, values)

    def skip_quiet(self, reader: str, keep: int) -> int:
        """Withholds all but the newest unread quiet rows, so that they cannot hold up chat. Returns how many."""
        query = f"""INSERT INTO dismissed SELECT :reader, id FROM events WHERE severity = 'quiet' AND {_UNREAD}
                    ORDER BY id DESC LIMIT -1 OFFSET :keep"""
        values = {"reader": reader, "after": self.cursor(reader), "keep": keep}
        with self._database() as db:
            return db.execute(query, values).rowcount

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with refusing_disk_errors(self.path):
            self._connection = self._connection or _open_or_replace(self.path)
            with self._connection:
                yield self._connection


class _Damaged(Exception):
    pass


def _open_or_replace(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return _open(path)
    except _Damaged:
        aside = set_aside(path, "-wal", "-shm")
    with _open(path) as db:
        _insert(db, "storage", "wake", f"The event log was damaged, so unread events are lost. It is now {aside}.", {})
    return db


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=2)
    try:
        _prepare(db, path)
    except BaseException as error:
        db.close()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise _Damaged from error
        raise
    return db


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise Refusal("storage", f"{path} was written by a newer golem-mcp. The operator must upgrade, or move it.")
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _Damaged
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    db.executescript(_SCHEMA)


def _insert(db: sqlite3.Connection, kind: str, severity: Severity, msg: str, data: dict[str, object]) -> None:
    query = "INSERT INTO events (t, type, kind, severity, msg, data) VALUES (?, 'event', ?, ?, ?, ?)"
    db.execute(query, (now_ms(), kind, severity, msg, compact(data) if data else None))


def _prune(db: sqlite3.Connection) -> None:
    """Deletes what every reader has had, but for the latest `HISTORY` rows. Only the pilot is waited for for ever."""
    db.execute("DELETE FROM readers WHERE name != ? AND t < ?", (PILOT, now_ms() - READER_LIFETIME_MS))
    (horizon,) = db.execute("SELECT min(cursor) - ? FROM readers", (HISTORY,)).fetchone()
    db.execute("DELETE FROM events WHERE id <= ?", (horizon,))
    db.execute("DELETE FROM dismissed WHERE event <= ?", (horizon,))


def _fields(data: str | None) -> dict[str, Any]:
    try:
        fields = json.loads(data or "{}")
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}
