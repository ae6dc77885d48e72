"""Add notes to a run file. Each is saved at once, and nothing that the town did is touched."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from sim.errors import TownsfolkError
from sim.record.calls import Attempt
from sim.record.files import unwritable
from sim.record.format import NOTES_SCHEMA
from sim.record.notes import Audited, Interview, Opinion, Tracing
from sim.record.uri import uri_of


class CannotKeep(TownsfolkError):
    pass


class Notebook:
    """It holds no connection between notes, so a run that is still going is not held up."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._transaction() as db:
            db.executescript(NOTES_SCHEMA)
            db.execute("DELETE FROM verdicts WHERE 0")  # fails now if the file is read-only

    def keep_interview(self, interview: Interview) -> int:
        row = (interview.resident, interview.tick, interview.model_dump_json(exclude_defaults=True))
        with self._transaction() as db:
            return db.execute("INSERT INTO interviews VALUES (NULL,?,?,?)", row).lastrowid or 0

    def keep_verdicts(self, judge: str, said: Audited) -> None:
        row = (judge, said.said_in, said.source, said.model_dump_json(exclude_defaults=True))
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO verdicts VALUES (?,?,?,?)", row)
            # An audit that breaks off does not hide another judge's whole one.
            db.execute("INSERT OR IGNORE INTO meta VALUES ('judge', ?)", (judge,))

    def keep_tracing(self, tracing: Tracing) -> None:
        row = (tracing.fact, tracing.judge, tracing.model_dump_json(exclude_defaults=True))
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO tracings VALUES (?,?,?)", row)

    def keep_opinion(self, it: Opinion) -> None:
        row = (it.statement, it.resident, it.tick, it.model_dump_json(exclude_defaults=True))
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO opinions VALUES (?,?,?,?)", row)

    def note_surveyed(self, fingerprint: str) -> None:
        """A sweep's survey has been put to everyone."""
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO meta VALUES ('surveyed', ?)", (fingerprint,))

    def show_verdicts_of(self, judge: str) -> None:
        """In the viewer and the report. Those of other judges stay in the file."""
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO meta VALUES ('judge', ?)", (judge,))

    def discard_verdicts(self, judge: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM verdicts WHERE judge = ?", (judge,))

    def keep_providers(self, providers: Mapping[str, str]) -> None:
        """By model. Those that the run has a price for keep it."""
        query = "INSERT INTO meta VALUES ('prices', ?) ON CONFLICT (key) DO UPDATE"
        with self._transaction() as db:
            db.execute(
                f"{query} SET value = json_patch(excluded.value, value)", (json.dumps(providers),)
            )

    def keep_call(self, purpose: str, attempt: Attempt) -> None:
        row = attempt.model_dump(exclude={"messages", "likely", "set_aside"}) | {"purpose": purpose}
        row["prompt"] = attempt.messages[-1].content
        names, marks = ", ".join(row), ",".join("?" * len(row))
        with self._transaction() as db:
            db.execute(f"INSERT INTO study_calls ({names}) VALUES ({marks})", tuple(row.values()))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            address = uri_of(self._path.resolve(), "mode=rw")
            with closing(sqlite3.connect(address, uri=True)) as db, db:
                yield db
        except sqlite3.OperationalError as error:
            raise CannotKeep(unwritable(self._path, error)) from None
