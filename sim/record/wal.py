"""Tell a run's own write-ahead log from one that a killed run of the same name left behind.

SQLite would play either into it. So a writer puts a random mark in the file before it begins a log,
writes that mark again in every transaction, and removes it once the log is folded in.
"""

import logging
import re
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from sim.record.uri import uri_of

MARK = "INSERT OR REPLACE INTO meta VALUES ('log', 'townsfolk-log-' || lower(hex(randomblob(8))))"
MARK_AGAIN = "INSERT OR REPLACE INTO meta SELECT key, value FROM meta WHERE key = 'log'"
UNMARK = "DELETE FROM meta WHERE key = 'log'"
_A_MARK = re.compile(rb"townsfolk-log-[0-9a-f]{16}")
_MODE_AT, _LOGGED = 18, b"\x02"  # in SQLite's header

log = logging.getLogger("townsfolk")


def may_be_stale(path: Path) -> bool:
    """There is a log, and it lacks the file's mark."""
    if not (logged := _log_of(path)):
        return False
    try:
        with closing(sqlite3.connect(uri_of(path.resolve(), "immutable=1"), uri=True)) as db:
            own = db.execute("SELECT value FROM meta WHERE key = 'log'").fetchone()
    except sqlite3.DatabaseError:  # if it was cut off in a checkpoint, it needs the log
        return False
    return own is None or str(own[0]).encode() not in logged


def is_stale(path: Path) -> bool:
    """Not while this process writes it: closing a plain handle would drop SQLite's locks."""
    if not may_be_stale(path):
        return False
    with path.open("rb") as file:
        expects_a_log = file.read(_MODE_AT + 1).endswith(_LOGGED)
    return not expects_a_log or bool(_A_MARK.search(_log_of(path)))  # format 2 had no marks


def set_aside_if_stale(path: Path) -> None:
    if is_stale(path := path.resolve()):
        aside = Path(f"{path}-wal").rename(f"{path}-wal.{secrets.token_hex(2)}.stale")
        Path(f"{path}-shm").unlink(missing_ok=True)
        log.warning("%s was left by an earlier file of this name, and is set aside.", aside.name)


def _log_of(path: Path) -> bytes:
    try:
        return Path(f"{path.resolve()}-wal").read_bytes()
    except OSError:
        return b""
