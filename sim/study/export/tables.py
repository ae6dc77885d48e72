"""A run as tidy tables. Columns may be added at the end, but never changed or removed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from sim.errors import BadInput
from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.study.export import inner_life, polls
from sim.text import fold, suggest
from sim.world.actions import Grounds
from sim.world.clock import MINUTE
from sim.world.town import place_name
from sim.world.view import outward_activity

Row = dict[str, Any]


@dataclass(frozen=True)
class Table:
    """Every row also has `tick` and `time`."""

    own_columns: str
    read: Callable[[RunReader], Iterator[Row]]

    @property
    def columns(self) -> list[str]:
        return ["tick", "time", *self.own_columns.split()]

    def rows(self, run: RunReader) -> Iterator[Row]:
        calendar, columns = run.scenario.calendar, self.columns
        for row in self.read(run):
            row["time"] = calendar.datetime_of(row["tick"])
            yield {column: row[column] for column in columns}


def _events(run: RunReader) -> Iterator[Row]:
    for entry in run.entries():
        data = entry.event.model_dump(mode="json")
        resident, kind = data.pop("resident", None), type(entry.event).__name__
        yield {"tick": entry.tick, "id": entry.id, "type": kind, "resident": resident, "data": data}


def _utterances(run: RunReader) -> Iterator[Row]:
    for entry in run.entries(events.Spoke):
        line = entry.event
        assert isinstance(line, events.Spoke)
        yield _grounds(line.grounds) | {
            "tick": entry.tick,
            "id": entry.id,
            "conversation": line.conversation,
            "speaker": line.resident,
            "listener": line.listener,
            "audience": list(line.audience),
            "scripted": line.scripted,
            "place": place_name(line.address) or None,
            "text": line.text,
            "overheard_by": list(line.overheard_by),
        }


def _memories(run: RunReader) -> Iterator[Row]:
    importance: dict[int, int] = {}
    by_fallback: set[int] = set()
    for entry in run.entries(mind_events.Rated):
        assert isinstance(entry.event, mind_events.Rated)
        importance |= entry.event.importance
        by_fallback.update(entry.event.importance if entry.event.grounds.fallback else ())
    for entry in run.entries(mind_events.Remembered):
        memory = entry.event
        assert isinstance(memory, mind_events.Remembered)
        yield _grounds(memory.grounds) | {
            "tick": entry.tick,
            "id": entry.id,
            "resident": memory.resident,
            "kind": memory.kind,
            "text": memory.text,
            "importance": importance.get(entry.id),
            "source": memory.source.how,
            "cites": list(memory.source.cites),
            "fallback": memory.grounds.fallback or entry.id in by_fallback,
        }


def _grounds(grounds: Grounds) -> Row:
    return {"call": grounds.call, "in_prompt": list(grounds.memories)}


def positions(every: int = MINUTE) -> Table:
    def read(run: RunReader) -> Iterator[Row]:
        first, town = run.scenario.first_tick, run.town
        state = run.state_at(first)
        for tick in range(first, run.last_tick + 1, every):
            run.play_on(state, tick)
            for body in state.bodies.values():
                place, _, room = town.address_at(body.tile).partition("/")
                yield {
                    "tick": tick,
                    "resident": body.name,
                    "x": body.tile[0],
                    "y": body.tile[1],
                    "place": place or None,
                    "room": room or None,
                    "activity": outward_activity(body),
                    "asleep": body.is_sleeping,
                    "conversation": body.conversation,
                }

    return Table("resident x y place room activity asleep conversation", read)


def _calls(run: RunReader) -> Iterator[Row]:
    for call, number, attempt, inherited in run.every_attempt():
        prompt = "\n\n".join(f"[{it.role}]\n{it.content}" for it in attempt.messages)
        heading = call.model_dump(exclude={"scores"}) | {"attempt": number, "prompt": prompt}
        yield heading | attempt.model_dump(exclude={"messages"}) | {"inherited": inherited}


def _interviews(run: RunReader) -> Iterator[Row]:
    for number, said in run.interviews().items():
        evidence = [it.id for it in said.evidence]
        yield said.model_dump(mode="json") | {"id": number, "evidence": evidence}


def _claims(run: RunReader) -> Iterator[Row]:
    for said in run.verdicts():
        for claim in said.claims:
            yield claim.model_dump(mode="json") | {
                "tick": said.tick,
                "resident": said.resident,
                "said_in": said.said_in,
                "source": said.source,
                "finding": claim.finding,
                "evidence": [it.id for it in claim.evidence],
                "repeats": claim.origin and claim.origin.claim,
            }


TABLES = {
    "events": Table("id type resident data", _events),
    "utterances": Table(
        "id conversation speaker listener place text overheard_by call in_prompt audience scripted",
        _utterances,
    ),
    "memories": Table(
        "id resident kind text importance source cites call in_prompt fallback", _memories
    ),
    "positions": positions(),
    "calls": Table(
        "id attempt resident purpose model prompt reply error prompt_tokens completion_tokens "
        "cached_tokens estimated seconds set_aside inherited",
        _calls,
    ),
    "interviews": Table(
        "id resident question answer knows evidence withdrawn fallback visitor without model check "
        "words odds sway",
        _interviews,
    ),
    "claims": Table(
        "id resident said_in source text verdict finding reason support evidence repeats kind "
        "believed_by",
        _claims,
    ),
    "beliefs": Table(
        "id resident belief statement degree supports memory words speaker utterance call",
        inner_life.beliefs,
    ),
    "relationships": Table(
        "id resident other familiarity liking trust sentence because call", inner_life.relationships
    ),
    "knowledge": Table("fact resident state how teller event words", inner_life.knowledge),
    "wants": Table("id resident memory text hosting met met_by call", inner_life.wants),
    "commitments": Table(
        "id resident commitment what place start going called_off open_to_all people proposer "
        "memory call",
        inner_life.commitments,
    ),
    "opinions": Table(
        "opinion resident value words odds sway in_prompt effects model", polls.opinions
    ),
    "ballots": Table(
        "id meeting question resident choice odds reason call in_prompt", polls.ballots
    ),
}


def table_name(written: str) -> str:
    if fold(written) not in TABLES:
        raise BadInput(f"'{written}' is not a table. {suggest(written, TABLES)}")
    return fold(written)
