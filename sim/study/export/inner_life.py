"""The rows of the tables on what residents believe, feel, want and have agreed to."""

from collections.abc import Iterator
from typing import Any

from sim.record import events, mind_events
from sim.record.mind_events import Believed, Related, Wanted
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.spread import Spread

Row = dict[str, Any]


def beliefs(run: RunReader) -> Iterator[Row]:
    for entry, row in _rows(run, Believed):
        memory = _memory(run, row["memory"])
        yield row | {
            "belief": row["belief"] or entry.id,
            "words": memory.words,
            "speaker": memory.said and memory.said.speaker,
            "utterance": memory.said and memory.source.cites[0],
        }


def relationships(run: RunReader) -> Iterator[Row]:
    return (row for _, row in _rows(run, Related))


def wants(run: RunReader) -> Iterator[Row]:
    for _, row in _rows(run, Wanted):
        yield row | {"text": _memory(run, row["memory"]).text, "met": bool(row["met_by"])}


def commitments(run: RunReader) -> Iterator[Row]:
    calendar, first = run.scenario.calendar, dict[int, int]()
    for entry, row in _rows(run, mind_events.Appointment):
        first[entry.id] = first.get(row["replaces"], entry.id)
        yield row | {
            "commitment": first[entry.id],
            "place": row["place"] or None,
            "start": None if row["start"] is None else calendar.stamp(row["start"]),
            "going": row["accepted"],
            "memory": row["source"],
        }


def knowledge(run: RunReader) -> Iterator[Row]:
    """Of the tracked facts that have been judged."""
    history = History(run)
    for name, tracked in run.scenario.facts.items():
        if tracing := run.whole_tracing(tracked.fact):
            spread, blank = (
                Spread(history, tracing),
                dict.fromkeys(("how", "teller", "event", "words")),
            )
            heard = (("heard", spread.learnings[it]) for it in spread.knows_since)
            for state, it in (*heard, *(("heard denied", it) for it in spread.denials.values())):
                tick = spread.knows_since[it.person] if state == "heard" else it.tick
                row = {"tick": tick, "fact": name, "resident": it.person, "state": state}
                yield row | {key: getattr(it, key) for key in blank}
            for tick, resident, believes in spread.converts if spread.believers is not None else ():
                state = "believes" if believes else "no longer believes"
                yield {"tick": tick, "fact": name, "resident": resident, "state": state} | blank


def _rows(run: RunReader, kind: type[events.Event]) -> Iterator[tuple[events.Entry, Row]]:
    for entry in run.entries(kind):
        row = entry.event.model_dump(mode="json")
        yield entry, row | {"tick": entry.tick, "id": entry.id, "call": row["grounds"]["call"]}


def _memory(run: RunReader, number: int) -> mind_events.Remembered:
    (entry,) = run.entries_by_id([number])
    assert isinstance(entry.event, mind_events.Remembered)
    return entry.event
