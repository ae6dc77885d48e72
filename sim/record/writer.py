"""Append to a run file. What is on disk always ends at a whole tick."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sim.errors import Stopped
from sim.record import wal
from sim.record.calls import Attempt, Call, Message
from sim.record.events import Entry
from sim.record.files import (
    creating,
    damaged,
    make_one_file,
    sole_writer,
)
from sim.record.format import FORMAT, VECTOR_TYPE
from sim.record.migration import UPGRADE
from sim.record.reader import RunReader
from sim.world.state import WorldState

BUSY_SECONDS = 60  # an interview or an audit may be adding a note


def create_run(path: Path, meta: Mapping[str, str]) -> None:
    with creating(path) as db:
        _set_meta(db, {**meta, "status": "stopped"})


def create_branch(path: Path, meta: Mapping[str, str], parent: RunReader, tick: int) -> None:
    """A new run that shares another's past, up to and including a tick."""
    with creating(path) as db:
        for table, columns, rows in parent.past(tick):
            db.executemany(_insert(table, columns), rows)
        db.execute("UPDATE calls SET inherited = 1")
        _set_meta(db, {**meta, "status": "stopped"})
        if tick >= parent.scenario.first_tick:
            _set_meta(db, {"tick": str(tick)})


class RunWriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._last_tick: int | None = None
        self._vectors: list[tuple[str, bytes]] = []  # waiting for the next write
        self._examples: dict[tuple[str, ...], int] = {}  # the ids of those that are saved

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(sole_writer(self._path))
            wal.set_aside_if_stale(self._path)
            stack.callback(make_one_file, self._path)
            with self._plain_errors():
                self._db = sqlite3.connect(self._path, timeout=BUSY_SECONDS)
                stack.callback(self._db.close)
                if self._db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                    with self._db as db:
                        db.execute(wal.MARK)
                self._db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;")
                (format_,) = self._db.execute("PRAGMA user_version").fetchone()
                if format_ < FORMAT:
                    self._db.executescript(UPGRADE)
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Stopped):  # on a full disk, the log stays beside the run, and stays valid
            if self._last_tick is not None:  # ticks in which nothing happened are not yet saved
                self.set_meta({"tick": str(self._last_tick)})
            self._fold_log_in()
        self._close()

    def save_tick(
        self, entries: Sequence[Entry], state: WorldState, snapshot: bool, finished: bool
    ) -> None:
        if entries or snapshot:
            with self._writing() as db:
                db.executemany("INSERT INTO events VALUES (?,?,?,?,?)", map(_row, entries))
                status = {"status": "finished"} if finished else {}
                _set_meta(db, {"tick": str(state.tick), **status})
                if snapshot:
                    row = (state.tick, state.model_dump_json(exclude_defaults=True))
                    db.execute("INSERT OR REPLACE INTO snapshots VALUES (?,?)", row)
        self._last_tick = state.tick
        if snapshot:
            self._fold_log_in()

    def save_attempt(self, call: Call, attempt: Attempt) -> None:
        """Saved as soon as it arrives, even if its tick is still ahead: it has been paid for."""
        messages = attempt.messages
        start = max((n for n, it in enumerate(messages, 1) if it.role == "assistant"), default=0)
        row = call.model_dump() | attempt.model_dump(exclude={"messages"})
        row["messages"] = _as_json(messages[start:])
        row["examples"] = self._save_examples(messages[:start]) if start else None
        for column in ("scores", "likely"):
            row[column] = json.dumps(row[column], ensure_ascii=False)
        with self._writing() as db:
            query = "SELECT coalesce(max(attempt), 0) + 1 FROM calls WHERE id = ?"
            (row["attempt"],) = db.execute(query, (call.id,)).fetchone()
            db.execute(_insert("calls", list(row)), tuple(row.values()))

    def set_aside(self, calls: Iterable[int]) -> None:
        """Their replies stay on the bill, but the town will not use them."""
        with self._writing() as db:
            db.executemany("UPDATE calls SET set_aside = 1 WHERE id = ?", ((it,) for it in calls))

    def save_vectors(self, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        """They go in with whatever is written next, so no later than the tick that used them."""
        self._vectors += [(text, it.astype(VECTOR_TYPE).tobytes()) for text, it in vectors.items()]

    def set_meta(self, values: Mapping[str, str]) -> None:
        with self._writing() as db:
            _set_meta(db, values)

    def _save_examples(self, examples: Sequence[Message]) -> int:
        """Once: they are the same in every call of a kind, and most of its text."""
        words = tuple(it.content for it in examples)
        if words not in self._examples:
            text = _as_json(examples)
            with self._writing() as db:
                db.execute("INSERT OR IGNORE INTO examples (messages) VALUES (?)", (text,))
                row = db.execute("SELECT id FROM examples WHERE messages = ?", (text,)).fetchone()
            self._examples[words] = row[0]
        return self._examples[words]

    def _fold_log_in(self) -> None:
        """So that a copy of the file alone, made during the run, is not far behind."""
        with self._plain_errors():
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._plain_errors(), self._db as db:
            db.execute(wal.MARK_AGAIN)
            if self._vectors:
                db.executemany("INSERT OR IGNORE INTO vectors VALUES (?,?)", self._vectors)
            yield db
        self._vectors.clear()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise Stopped(
                f"{self._path} cannot be written ({error}). "
                "Check that the disk has room, and that the file is not read-only."
            ) from None
        except sqlite3.DatabaseError:
            raise damaged(self._path) from None


def _insert(table: str, columns: Sequence[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({','.join('?' * len(columns))})"


def _as_json(messages: Sequence[Message]) -> str:
    return json.dumps([it.model_dump() for it in messages], ensure_ascii=False)


def _set_meta(db: sqlite3.Connection, values: Mapping[str, str]) -> None:
    db.executemany("INSERT OR REPLACE INTO meta VALUES (?,?)", values.items())


def _row(entry: Entry) -> tuple[int, int, str, str | None, str]:
    event = entry.event
    resident = getattr(event, "resident", None)
    data = event.model_dump_json(exclude_defaults=True)
    return entry.id, entry.tick, type(event).__name__, resident, data
