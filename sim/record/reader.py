"""Read a run file, finished or still being written. Nothing here can change it."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from sim.errors import BadInput
from sim.record import playback
from sim.record.calls import Attempt, Call
from sim.record.events import EVENT_TYPES, Entry, Event, WorldEvent
from sim.record.format import APPLICATION_ID, FORMAT, VECTOR_TYPE
from sim.record.notes import Audited, Interview
from sim.scenario.schema import Scenario
from sim.world.state import WorldState
from sim.world.town import Town


@dataclass(frozen=True)
class Usage:
    calls: int
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int
    estimated: bool


_USAGE = "count(*), sum(prompt_tokens), sum(completion_tokens), sum(cached_tokens), max(estimated)"


def _usage(row: Sequence[int]) -> Usage:
    return Usage(row[0], row[1], row[2], row[3], bool(row[4]))


class RunReader:
    """Use it in a `with` block, which turns any damage found into a plain message."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise BadInput(f"{path}: no such run file. 'townsfolk run SCENARIO' makes one.")
        try:
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
            (application,) = self._db.execute("PRAGMA application_id").fetchone()
            self.format: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        except sqlite3.DatabaseError as error:
            raise BadInput(f"{path}: not a Townsfolk run, or a damaged one ({error}).") from None
        if application != APPLICATION_ID:
            raise BadInput(f"{path}: not a Townsfolk run. 'townsfolk run SCENARIO' makes one.")
        if self.format > FORMAT:
            raise BadInput(f"{path} has run format {self.format}. Upgrade Townsfolk to open it.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        self._db.close()
        if isinstance(error, sqlite3.DatabaseError | ValidationError | json.JSONDecodeError):
            raise self._damaged() from None

    def _damaged(self) -> BadInput:
        return BadInput(f"{self.path} is damaged. Fetch or copy it again.")

    def meta(self, key: str) -> str:
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return str(row[0]) if row else ""

    @cached_property
    def scenario(self) -> Scenario:
        return Scenario.model_validate(json.loads(self.meta("scenario") or "{}"))

    @cached_property
    def town(self) -> Town:
        return Town.model_validate_json(self.meta("town"))

    @property
    def last_tick(self) -> int:
        return int(self.meta("tick") or self.scenario.first_tick)

    def entries(
        self,
        *kinds: type[Event],
        resident: str | None = None,
        since: int = 0,
        until: int | None = None,
    ) -> Iterator[Entry]:
        """Events in order, from tick `since` up to and including tick `until`."""
        query = "SELECT id, tick, type, data FROM events WHERE tick BETWEEN ? AND ?"
        values: list[int | str] = [since, self.last_tick if until is None else until]
        if kinds:
            query += f" AND type IN ({','.join('?' * len(kinds))})"
            values += [kind.__name__ for kind in kinds]
        if resident is not None:
            query += " AND resident = ?"
            values.append(resident)
        return self._parsed(f"{query} ORDER BY id", values)

    def entries_by_id(self, ids: Iterable[int]) -> Iterator[Entry]:
        query = "SELECT id, tick, type, data FROM events WHERE id = ?"
        return (entry for number in ids for entry in self._parsed(query, [number]))

    def _parsed(self, query: str, values: Sequence[int | str]) -> Iterator[Entry]:
        for number, tick, name, data in self._db.execute(query, values):
            if name not in EVENT_TYPES:
                raise BadInput(f"{self.path} holds a '{name}' event. Upgrade Townsfolk to read it.")
            yield Entry(number, tick, EVENT_TYPES[name].model_validate_json(data))

    def state_at(self, tick: int) -> WorldState:
        """The world at the end of a tick."""
        query = "SELECT state FROM snapshots WHERE tick <= ? ORDER BY tick DESC LIMIT 1"
        snapshot = self._db.execute(query, (tick,)).fetchone()
        blank = WorldState(tick=self.scenario.first_tick - 1)
        state = WorldState.model_validate_json(snapshot[0]) if snapshot else blank
        self.play_on(state, tick)
        return state

    def play_on(self, state: WorldState, tick: int) -> None:
        """Bring a state forward to the end of a later tick."""
        for entry in self.entries(*get_args(WorldEvent), since=state.tick + 1, until=tick):
            while state.tick < entry.tick:
                state.advance()
            try:
                playback.apply(state, entry)
            except KeyError:
                raise self._damaged() from None
        while state.tick < tick:
            state.advance()

    def call(self, number: int) -> Call | None:
        query = "SELECT id, tick, resident, purpose, scores FROM calls WHERE id = ?"
        if row := self._db.execute(query, (number,)).fetchone():
            values = dict(zip(Call.model_fields, (*row[:-1], json.loads(row[-1])), strict=True))
            return Call.model_validate(values)
        return None

    def rejected_replies(self) -> list[tuple[str, str, str]]:
        """The resident, the purpose and the error of each, in the order they arrived."""
        query = "SELECT resident, purpose, error FROM calls WHERE error IS NOT NULL ORDER BY rowid"
        return self._db.execute(query).fetchall()

    def attempts(self, call: int) -> list[Attempt]:
        columns = list(Attempt.model_fields)
        query = f"SELECT {', '.join(columns)} FROM calls WHERE id = ? ORDER BY attempt"
        rows = (dict(zip(columns, row, strict=True)) for row in self._db.execute(query, (call,)))
        return [Attempt.model_validate(r | {"messages": json.loads(r["messages"])}) for r in rows]

    def usage_by_purpose(self) -> dict[str, Usage]:
        rows = self._db.execute(f"SELECT purpose, {_USAGE} FROM calls GROUP BY 1 ORDER BY 1")
        return {row[0]: _usage(row[1:]) for row in rows}

    def study_usage(self) -> dict[tuple[str, str, bool], Usage]:
        """What interviews and audits used: by purpose, model, and whether that was embedded."""
        query = f"SELECT purpose, model, embedded, {_USAGE} FROM study_calls GROUP BY 1, 2, 3"
        return {(row[0], row[1], bool(row[2])): _usage(row[3:]) for row in self._notes(query)}

    def interviews(self) -> dict[int, Interview]:
        rows = self._notes("SELECT id, data FROM interviews ORDER BY id")
        return {number: Interview.model_validate_json(data) for number, data in rows}

    def verdicts(self, judge: str | None = None) -> list[Audited]:
        """In the order that things were said. By default, those of the latest audit's judge."""
        rows = self._notes("SELECT data FROM verdicts WHERE judge = ?", judge or self.meta("judge"))
        audited = (Audited.model_validate_json(data) for (data,) in rows)
        return sorted(audited, key=lambda it: (it.tick, it.said_in == "interview", it.source))

    def _notes(self, query: str, *values: str) -> list[Any]:
        made = self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'study_calls'").fetchall()
        return self._db.execute(query, values).fetchall() if made else []

    def vectors(self) -> dict[str, NDArray[np.float32]]:
        rows = self._db.execute("SELECT text, vector FROM vectors")
        return {text: np.frombuffer(raw, VECTOR_TYPE).astype(np.float32) for text, raw in rows}

    def digest(self) -> str:
        """A fingerprint of what happened in the town, and of nothing about how it was computed."""
        digest = hashlib.sha256()
        for row in self._db.execute("SELECT tick, type, data FROM events ORDER BY id"):
            digest.update("{} {} {}\n".format(*row).encode())
        return digest.hexdigest()
