"""Append to a run file. What is on disk always ends at a whole tick."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sim.errors import BadInput, TownsfolkError
from sim.record.calls import Attempt, Call
from sim.record.events import Entry, Event
from sim.record.format import SCHEMA, VECTOR_TYPE
from sim.world.state import WorldState


def check_can_create(path: Path) -> None:
    if path.exists():
        raise BadInput(f"{path} exists, and a run is never overwritten. Name another with -o.")
    if not path.parent.is_dir():
        raise BadInput(f"{path}: the folder {path.parent} does not exist. Create it first.")


def make_one_file(path: Path) -> None:
    """Remove the write-ahead log from beside a run, unless a reader still has it open."""
    with closing(sqlite3.connect(path, timeout=0)) as db, suppress(sqlite3.OperationalError):
        db.execute("PRAGMA journal_mode=DELETE")


class RunWriter:
    def __init__(self, path: Path, meta: Mapping[str, str]) -> None:
        check_can_create(path)
        try:
            path.touch(exist_ok=False)
        except OSError as error:
            raise BadInput(f"{path}: cannot be created ({error.strerror}).") from None
        self._path = path
        self._db = sqlite3.connect(path)
        self._last_id = 0
        self._last_tick: int | None = None
        self._unsaved: list[Entry] = []
        with self._transaction():
            self._db.executescript(f"{SCHEMA} PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;")
            self._set_meta({**meta, "status": "stopped"})
        self._fold_log_in()

    def append(self, tick: int, event: Event) -> Entry:
        self._last_id += 1
        self._unsaved.append(entry := Entry(self._last_id, tick, event))
        return entry

    def end_tick(self, state: WorldState, snapshot: bool) -> list[Entry]:
        """Save the tick's events, and return them."""
        entries, self._unsaved = self._unsaved, []
        if entries or snapshot:
            with self._transaction():
                self._db.executemany("INSERT INTO events VALUES (?,?,?,?,?)", map(_row, entries))
                self._set_meta({"tick": str(state.tick)})
                if snapshot:
                    row = (state.tick, state.model_dump_json(exclude_defaults=True))
                    self._db.execute("INSERT OR REPLACE INTO snapshots VALUES (?,?)", row)
        if snapshot:
            self._fold_log_in()
        self._last_tick = state.tick
        return entries

    def save_attempt(self, call: Call, number: int, attempt: Attempt) -> None:
        """Saved as soon as it arrives, even if its tick is still ahead: it has been paid for."""
        row = call.model_dump() | attempt.model_dump() | {"attempt": number}
        for column in ("scores", "messages"):
            row[column] = json.dumps(row[column], ensure_ascii=False)
        names = ", ".join(row)
        with self._transaction():
            marks = ",".join("?" * len(row))
            self._db.execute(f"INSERT INTO calls ({names}) VALUES ({marks})", tuple(row.values()))

    def save_vectors(self, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        rows = [(text, vector.astype(VECTOR_TYPE).tobytes()) for text, vector in vectors.items()]
        with self._transaction():
            self._db.executemany("INSERT OR IGNORE INTO vectors VALUES (?,?)", rows)

    def mark_finished(self) -> None:
        with self._transaction():
            self._set_meta({"status": "finished"})

    def close(self) -> None:
        with closing(self._db), suppress(sqlite3.OperationalError):  # the log stays valid
            if self._last_tick is not None:  # ticks in which nothing happened are not yet saved
                with self._db:
                    self._set_meta({"tick": str(self._last_tick)})
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        make_one_file(self._path)

    def _fold_log_in(self) -> None:
        """So that a copy of the file alone, made during the run, opens."""
        with self._transaction():
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _set_meta(self, values: Mapping[str, str]) -> None:
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?,?)", values.items())

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.OperationalError as error:
            raise TownsfolkError(f"{self._path}: cannot be written ({error}).") from None


def _row(entry: Entry) -> tuple[int, int, str, str | None, str]:
    event = entry.event
    resident = getattr(event, "resident", None)
    data = event.model_dump_json(exclude_defaults=True)
    return entry.id, entry.tick, type(event).__name__, resident, data
