"""Converse: one line at a time, from the speaker's own memories and the lines they have heard."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.generative.act import in_a_hurry
from sim.minds.generative.appointments import describe, time_named, upcoming
from sim.minds.generative.lines import LineCheck, only_asks, repeats, tidied
from sim.minds.generative.plan import part_of_day
from sim.minds.generative.retrieve import retrieve
from sim.minds.generative.thinker import Thinker
from sim.minds.generative.topics import Topic, concern_for, idle_topic, pressing_topic
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, sentences
from sim.record.events import Appointment
from sim.text import mentions
from sim.world.actions import Leave, Say
from sim.world.clock import DAY
from sim.world.town import place_name
from sim.world.view import Talk

LINE_TAKES = 2  # ticks
UNNAMED = "your neighbour"
GOODBYE = {"move": "part", "lines": [], "memories": []}


@dataclass(frozen=True)
class Turn:
    """What a line is for. A small model manages one thing at a time."""

    move: Literal["accept", "decline", "introduce", "tell", "answer", "ask", "part"]
    topic: Topic | None = None
    invitation: Appointment | None = None
    belated: bool = False


def is_my_turn(me: Thinker, talk: Talk) -> bool:
    lines = _lines(me, talk)
    return lines[-1].people[1] == me.name if lines else talk.opened_by_me


def converse(me: Thinker, talk: Talk) -> Thought[None]:
    lines = _lines(me, talk)
    turn = yield from _size_up(me, talk, lines)
    recalled = (yield from _answers(me, talk, lines[-1])) if turn.move == "answer" else []
    # A small model echoes what it is shown, so by default it sees only a line it must reply to.
    count = max(me.settings.lines_shown, turn.move in ("answer", "ask"))
    shown = lines[max(0, len(lines) - count) :]
    about = [turn.topic.memory] if turn.topic else []
    about += [me.state.memories[turn.invitation.source]] if turn.invitation else []
    # A speaker who can only repeat what was said has run dry, and is asked for a goodbye instead.
    narrating = bool(turn.topic and turn.topic.kind in ("fact", "hearsay", "incident"))
    may_run_dry = bool(lines) and (narrating or turn.move in ("answer", "ask", "introduce"))
    before = [line.words for line in _said_before(me, talk)]
    earlier = [] if turn.move == "part" else [*before, *(line.words for line in lines)]
    name, other = me.called(me.name), me.knows_as(talk.partner)
    speakers = {me.name: name, talk.partner: other or UNNAMED}
    to_come = [it.what for it in me.state.appointments.values() if it.end > me.now]
    said, grounds = yield from me.ask(
        "converse",
        Fields({"say": sentences(3 if turn.move in ("tell", "introduce") else 2)}),
        takes=LINE_TAKES,
        max_tokens=120,
        temperature=0.6,
        recalled=recalled,
        shown=[*shown, *about],
        scores=[turn.topic.score] if turn.topic and turn.topic.score else [],
        check=LineCheck(name, earlier, to_come, turn.move == "introduce", narrating),
        second_try=GOODBYE if may_run_dry else None,
        other=other or UNNAMED,
        part_of_day=part_of_day(me.now),
        doing=_doing(me),
        lines=[{"speaker": speakers[line.people[0]], "text": line.words} for line in shown],
        move=turn.move,
        topic=turn.topic and turn.topic.for_prompt(),
        belated=turn.belated,
        occasion=describe(me, turn.invitation) if turn.invitation else "",
        already_known=bool(turn.invitation and turn.invitation.source != lines[-1].id),
    )
    text = tidied(said["say"], other and talk.partner, may_greet=len(lines) < 2) if said else ""
    # With only the same goodbye as last time, one leaves without a word.
    if not text or (turn.move == "part" and repeats(text, before)):
        yield Leave(resident=me.name)
        return
    parting = turn.move == "part" or (may_run_dry and grounds.retried)
    yield Say(
        resident=me.name,
        conversation=talk.id,
        text=text,
        topic=turn.topic.memory.id if turn.topic else None,
        last=parting or len(lines) + 1 >= me.settings.max_lines,
        grounds=grounds,
    )


def _size_up(me: Thinker, talk: Talk, lines: list[Memory]) -> Thought[Turn]:
    asked = bool(lines) and "?" in lines[-1].words
    turns_left = me.settings.max_lines - len(lines)
    if invitation := _invitation(me, lines):
        return Turn("accept" if invitation.accepted else "decline", invitation=invitation)
    if in_a_hurry(me):
        return Turn("part")
    strangers = _are_strangers(me, talk)
    owes_name = strangers and not any(mentions(it.words, me.called(me.name)) for it in lines)
    if owes_name and lines and mentions(lines[-1].words, me.called(talk.partner)):
        return Turn("introduce")
    # An answer comes before news, unless this is the last chance to tell it and be answered.
    may_tell = turns_left > 1 and (not asked or turns_left <= 3)
    if may_tell and (topic := pressing_topic(me, talk.partner)):
        return Turn("tell", topic)
    if asked:
        return Turn("answer")
    if turns_left <= 2 and lines:
        return Turn("part")
    if owes_name:
        return Turn("introduce", belated=len(lines) >= 2)
    if not lines:
        known = me.knows_as(talk.partner)
        return Turn("ask", (yield from concern_for(me, talk.partner)) if known else None)
    # The opener's second turn is for news of their own; the other then asks about it.
    if talk.opened_by_me and (topic := (yield from idle_topic(me, talk.partner, strangers))):
        return Turn("tell", topic)
    # Asked to follow up "I'll come", a small model only says it back.
    invited = len(lines) >= 2 and time_named(me, lines[-2]) is not None
    return Turn("part" if invited else "ask")


def _are_strangers(me: Thinker, talk: Talk) -> bool:
    """Two residents who did not start acquainted, in their first talk."""
    roll = me.briefing.roll
    if talk.partner not in roll.homes or talk.partner in roll.acquaintances(me.name):
        return False
    return me.state.first_talk.get(talk.partner, talk.id) >= talk.id


def _doing(me: Thinker) -> str:
    """What the talk has interrupted."""
    body = me.view.body
    is_there = place_name(body.target) == place_name(me.view.here)
    home = place_name(body.target) == place_name(me.persona.home)
    if is_there or not body.target:
        return body.activity
    return "on your way home" if home else f"on your way to {place_name(body.target)}"


def _invitation(me: Thinker, lines: list[Memory]) -> Appointment | None:
    """What the last line was the first to propose, and the resident has already decided on."""
    times = [time_named(me, line) for line in lines]
    if not times or times[-1] in times[:-1]:
        return None
    proposed = (it for it in upcoming(me) if it.start == times[-1] and it.proposer != me.name)
    return min(proposed, key=lambda it: it.source != lines[-1].id, default=None)


def _answers(me: Thinker, talk: Talk, question: Memory) -> Thought[list[Retrieved]]:
    # Shown word of an occasion that has begun, a small model announces it to those who are there.
    begun = [it.what for it in me.state.appointments.values() if it.start <= me.now < it.end]

    def may_answer(memory: Memory) -> bool:
        from_them = memory.kind == "speech" and talk.partner in memory.people
        is_stale = any(mentions(memory.words, it) for it in begun)
        return memory.worth_recalling and not (from_them or is_stale or only_asks(memory.words))

    count = max(1, me.settings.recall // 2)
    return (
        yield from retrieve(me, question.words, count=count, only=may_answer, least_similarity=0.3)
    )


def _lines(me: Thinker, talk: Talk) -> list[Memory]:
    since = takewhile(lambda memory: memory.id > talk.id, reversed(me.state.memories))
    return [m for m in since if m.kind == "speech" and me.name in m.people][::-1]


def _said_before(me: Thinker, talk: Talk) -> list[Memory]:
    recent = takewhile(lambda memory: me.now - memory.created < DAY, reversed(me.state.memories))
    return [m for m in recent if m.kind == "speech" and m.people == (me.name, talk.partner)]
