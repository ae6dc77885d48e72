"""Read a run file, finished or still being written. Nothing here can change what it holds."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import product
from pathlib import Path
from traceback import walk_tb
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self, get_args

from pydantic import TypeAdapter, ValidationError

from sim.errors import BadInput
from sim.record import playback
from sim.record.amendments import Amendments
from sim.record.calls import PRICES, Attempt, Bill, Call, Price, Usage
from sim.record.events import EVENT_TYPES, Entry, Event, WorldEvent
from sim.record.files import damaged, make_one_file, open_to_read
from sim.record.format import FORMAT, VECTOR_TYPE
from sim.record.migration import AS_IF_UPGRADED, may_lack_its_words, with_its_words
from sim.record.mind_events import Remembered
from sim.record.notes import Audited, Interview, Opinion, Tracing
from sim.record.tools import ToolSpec
from sim.scenario.events import Tracked
from sim.scenario.schema import Scenario
from sim.world.state import WorldState
from sim.world.town import Town

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_TICK = TypeAdapter(int)
_ANY = TypeAdapter(list[Any])
_NAMES = TypeAdapter(list[str])
_EXAMPLES = "iif(examples, (SELECT messages FROM examples WHERE id = calls.examples), '[]')"
_USAGE = "count(*), sum(prompt_tokens), sum(completion_tokens), sum(cached_tokens), max(estimated)"


def _bill(rows: Iterable[Sequence[Any]]) -> Bill:
    return {
        (it[0], it[1], bool(it[2])): Usage(it[3], it[4], it[5], it[6], bool(it[7])) for it in rows
    }


def _is_of_damage(error: BaseException) -> bool:
    """A program's own mind, embedder or approver may raise the same, about data of its own."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    callers = [it for it in modules if it.partition(".")[0] not in ("json", "pydantic")]
    is_bad_data = isinstance(error, sqlite3.DatabaseError | ValidationError | json.JSONDecodeError)
    return is_bad_data and callers[-1].startswith("sim.")


class RunReader:
    """Use it in a `with` block, which turns any damage found into a plain message."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with ExitStack() as cleanup:
            self._db = open_to_read(path, cleanup)
            self.format: int = self._db.execute("PRAGMA user_version").fetchone()[0]
            if self.format < FORMAT:
                self._db.executescript(AS_IF_UPGRADED)
            self._close = cleanup.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        log_is_left = False
        with suppress(sqlite3.Error):
            has_log = self._db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            log_is_left = has_log and self.meta("status") == "finished"
        self._close()
        if log_is_left:  # the writer could not fold it in while a reader had it open
            make_one_file(self.path)
        if error and _is_of_damage(error):
            raise damaged(self.path) from None

    def hold_still(self) -> None:
        """From now on, see the run as it is at this moment, even if it goes on."""
        self._db.execute("BEGIN")
        self.meta("tick")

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
    def amendments(self) -> Amendments:
        return Amendments.model_validate_json(self.meta("course") or "{}")

    @property
    def minds(self) -> int:
        """The version of the minds that began the run."""
        return _TICK.validate_python(self.meta("minds") or 1)

    @property
    def prices(self) -> dict[str, Price | str]:
        return PRICES.validate_json(self.meta("prices") or "{}")

    @property
    def sources(self) -> list[str]:
        """The names of the files that its scenario was read from."""
        return _NAMES.validate_json(self.meta("sources") or "[]")

    @cached_property
    def own_minds(self) -> list[str]:
        """The residents whose minds a program supplied."""
        return _NAMES.validate_json(self.meta("own_minds") or "[]")

    @cached_property
    def own_tools(self) -> list[ToolSpec]:
        """The tools that a program supplied."""
        return [
            ToolSpec.model_validate(it) for it in _ANY.validate_json(self.meta("own_tools") or "[]")
        ]

    @property
    def saved_tick(self) -> int:
        """The last whole tick: in a run that has none, the one before its start."""
        return _TICK.validate_python(self.meta("tick") or self.scenario.first_tick - 1)

    @property
    def last_tick(self) -> int:
        return max(self.saved_tick, self.scenario.first_tick)

    def last_event(self, tick: int) -> int:
        """The id of the last event up to the end of a tick."""
        query = "SELECT coalesce(max(id), 0) FROM events WHERE tick <= ?"
        return int(self._db.execute(query, (tick,)).fetchone()[0])

    def last_call(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM calls").fetchone()[0])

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

    def tally(self, kind: type[Event], by: str) -> Counter[Any]:
        """How many events of a kind have each value of a field."""
        query = "SELECT json_extract(data, ?), count(*) FROM events WHERE type = ? GROUP BY 1"
        return Counter(dict(self._db.execute(query, (f"$.{by}", kind.__name__))))

    def entries_by_id(self, ids: Iterable[int]) -> Iterator[Entry]:
        query = "SELECT id, tick, type, data FROM events WHERE id = ?"
        return (entry for number in ids for entry in self._parsed(query, [number]))

    def _parsed(self, query: str, values: Sequence[int | str]) -> Iterator[Entry]:
        for number, tick, name, data in self._db.execute(query, values):
            if name not in EVENT_TYPES:
                raise BadInput(f"{self.path} holds a '{name}' event. Upgrade Townsfolk to read it.")
            event = EVENT_TYPES[name].model_validate_json(data)
            if isinstance(event, Remembered) and may_lack_its_words(event):
                cited = self.entries_by_id(it for it in event.source.cites[:1] if it < number)
                event = with_its_words(event, next((it.event for it in cited), None))
            yield Entry(number, tick, event)

    def snapshot(self, tick: int) -> WorldState | None:
        row = self._db.execute("SELECT state FROM snapshots WHERE tick = ?", (tick,)).fetchone()
        return WorldState.model_validate_json(row[0]) if row else None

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
                raise damaged(self.path) from None
        while state.tick < tick:
            state.advance()

    def call(self, number: int) -> Call | None:
        query = f"SELECT {', '.join(Call.model_fields)} FROM calls WHERE id = ? AND NOT set_aside"
        if row := self._db.execute(query, (number,)).fetchone():
            values = dict(zip(Call.model_fields, (*row[:-1], json.loads(row[-1])), strict=True))
            return Call.model_validate(values)
        return None

    def rejected_replies(self) -> list[tuple[str, str, str]]:
        """The resident, the purpose and the error of each, in the order they arrived."""
        query = "SELECT resident, purpose, error FROM calls WHERE error IS NOT NULL"
        return self._db.execute(f"{query} AND NOT set_aside ORDER BY rowid").fetchall()

    def calls_by_purpose(self) -> Counter[str]:
        """A call counts once, however many attempts it took."""
        query = "SELECT purpose, count(DISTINCT id) FROM calls WHERE NOT set_aside GROUP BY 1"
        return Counter(dict(self._db.execute(query)))

    def latest_outcomes(self, model: str, count: int) -> list[bool]:
        """Whether each of a model's last settled calls gave a usable reply, the newest last."""
        query = """SELECT max(error IS NULL) AS usable FROM calls WHERE model = ? AND NOT set_aside
            GROUP BY id HAVING usable OR count(*) > 1 ORDER BY max(rowid) DESC LIMIT ?"""
        return [bool(usable) for (usable,) in self._db.execute(query, (model, count))][::-1]

    def attempts(self, call: int) -> list[Attempt]:
        return [it for _, _, it, _ in self._attempts("WHERE id = ? AND NOT set_aside", call)]

    def every_attempt(self) -> Iterator[tuple[Call, int, Attempt, bool]]:
        """Those set aside too, each with its number and whether a fork inherited it."""
        return self._attempts()

    def _attempts(self, where: str = "", *ids: int) -> Iterator[tuple[Call, int, Attempt, bool]]:
        columns = [*Call.model_fields, *Attempt.model_fields, "attempt", "inherited"]
        query = f"SELECT {_EXAMPLES}, {', '.join(columns)} FROM calls {where} ORDER BY id, attempt"
        for examples, *values in self._db.execute(query, ids):
            row = dict(zip(columns, values, strict=True))
            row |= {key: json.loads(row[key]) for key in ("scores", "likely")}
            row["messages"] = _ANY.validate_json(examples) + _ANY.validate_json(row["messages"])
            call = Call.model_validate({key: row[key] for key in Call.model_fields})
            attempt = Attempt.model_validate({key: row[key] for key in Attempt.model_fields})
            yield call, row["attempt"], attempt, bool(row["inherited"])

    def usage(self, inherited: bool = False) -> Bill:
        """What the run paid for, or else what it took over from the run it was forked from."""
        query = f"SELECT purpose, model, embedded, {_USAGE} FROM calls WHERE inherited = ?"
        return _bill(self._db.execute(f"{query} GROUP BY 1, 2, 3 ORDER BY 1, 2", (inherited,)))

    def tokens_of(self, resident: str, after: int, until: int) -> int:
        """In the calls that they made between two ticks."""
        query = "SELECT total(prompt_tokens + completion_tokens) FROM calls WHERE resident = ?"
        found = self._db.execute(f"{query} AND tick > ? AND tick <= ?", (resident, after, until))
        return int(found.fetchone()[0])

    def study_usage(self) -> Bill:
        """What interviews and audits used."""
        query = f"SELECT purpose, model, embedded, {_USAGE} FROM study_calls GROUP BY 1, 2, 3"
        return _bill(self._notes(query))

    def interviews(self) -> dict[int, Interview]:
        rows = self._notes("SELECT id, data FROM interviews ORDER BY id")
        return {number: Interview.model_validate_json(data) for number, data in rows}

    def verdicts(self, judge: str | None = None) -> list[Audited]:
        """In the order that things were said. By default, those of the latest audit's judge."""
        rows = self._notes("SELECT data FROM verdicts WHERE judge = ?", judge or self.meta("judge"))
        audited = (Audited.model_validate_json(data) for (data,) in rows)
        return sorted(audited, key=lambda it: (it.tick, it.said_in == "interview", it.source))

    def tracings(self, fact: str) -> list[Tracing]:
        """One for each judge, the latest first."""
        query = "SELECT data FROM tracings WHERE fact = ? ORDER BY rowid DESC"
        rows = self._notes(query, fact, table="tracings")
        return [Tracing.model_validate_json(data) for (data,) in rows]

    def whole_tracing(self, fact: str) -> Tracing | None:
        last = self.last_event(self.last_tick)
        return next((it for it in self.tracings(fact) if it.until >= last), None)

    def opinions(self, statement: str) -> dict[tuple[str, int], Opinion]:
        """By resident and tick."""
        query = "SELECT data FROM opinions WHERE statement = ? ORDER BY tick"
        rows = self._notes(query, statement, table="opinions")
        found = (Opinion.model_validate_json(data) for (data,) in rows)
        return {(it.resident, it.tick): it for it in found}

    def moments_of(self, opinion: Tracked) -> list[int]:
        """The ticks at which it is put to everyone: the first, the last, and those between."""
        return [*range(self.scenario.first_tick, self.last_tick, opinion.every), self.last_tick]

    def unjudged(self) -> list[str]:
        """The names of what is tracked, and has not been followed to the run's last moment."""

        def is_whole(it: Tracked) -> bool:
            if it.fact:
                return self.whole_tracing(it.fact) is not None
            due = product((persona.name for persona in self.scenario.thinkers), self.moments_of(it))
            return self.opinions(it.opinion).keys() >= set(due)

        return [name for name, it in self.scenario.track.items() if not is_whole(it)]

    def _notes(self, query: str, *values: str, table: str = "study_calls") -> list[Any]:
        made = self._db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchall()
        return self._db.execute(query, values).fetchall() if made else []

    def vectors(self) -> "dict[str, NDArray[np.float32]]":
        import numpy as np  # slow to load, and `info` has no use for it

        rows = self._db.execute("SELECT text, vector FROM vectors")
        return {text: np.frombuffer(raw, VECTOR_TYPE).astype(np.float32) for text, raw in rows}

    def past(self, tick: int) -> Iterator[tuple[str, Sequence[str], Iterable[Any]]]:
        """Each table's name, columns and rows, as far as a fork after this tick needs them."""
        wanted = {
            "events": (["id", "tick", "type", "resident", "data"], "tick <= ?"),
            "snapshots": (["tick", "state"], "tick <= ?"),
            "calls": (
                ["attempt", "examples", *Call.model_fields, *Attempt.model_fields],
                "tick <= ? AND NOT set_aside",
            ),
            "examples": (["id", "messages"], "? IS NOT NULL"),
            "vectors": (["text", "vector"], "? IS NOT NULL"),
        }
        for table, (columns, condition) in wanted.items():
            query = f"SELECT {', '.join(columns)} FROM {table} WHERE {condition} ORDER BY rowid"
            yield table, columns, self._db.execute(query, (tick,))

    def digest(self) -> str:
        """A fingerprint of what happened in the town, and of nothing about how it was computed."""
        digest = hashlib.sha256()
        query = "SELECT tick, type, replace(data, ?, '') FROM events ORDER BY id"
        for row in self._db.execute(query, (',"retried":true',)):
            digest.update("{} {} {}\n".format(*row).encode())
        return digest.hexdigest()
