"""The rows of the tables on opinions and ballots."""

from collections.abc import Iterator
from typing import Any

from sim.record.meetings import Announced, Voted
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.report.opinions import measured


def opinions(run: RunReader) -> Iterator[dict[str, Any]]:
    for name, tracked in run.scenario.opinions.items():
        for it in measured(run, tracked):
            yield it.model_dump(mode="json") | {"opinion": name, "in_prompt": list(it.memories)}


def ballots(run: RunReader) -> Iterator[dict[str, Any]]:
    history = History(run)
    questions = {entry.id: it.meeting.question for entry, it in history.all(Announced)}
    for entry, it in history.all(Voted):
        grounds = {"call": it.grounds.call, "in_prompt": list(it.grounds.memories)}
        when = {"tick": entry.tick, "id": entry.id, "question": questions[it.meeting]}
        yield it.model_dump(mode="json") | when | grounds
