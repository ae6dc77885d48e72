"""Converse: one line at a time, from the speaker's own memories and the lines they have heard."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile

from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.generative.act import in_a_hurry
from sim.minds.generative.appointments import time_named, upcoming
from sim.minds.generative.plan import part_of_day
from sim.minds.generative.retrieve import retrieve, worth_recalling
from sim.minds.generative.thinker import Thinker
from sim.minds.generative.topics import Topic, idle_topic, pressing_topic
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, Unusable, sentences
from sim.record.events import Appointment
from sim.text import mentions, words
from sim.world.actions import Leave, Say
from sim.world.clock import DAY
from sim.world.view import Talk

LINE_TAKES = 2  # ticks
NEARLY_THE_SAME = 0.65
GOODBYE = {"lines": [], "memories": [], "topic": None, "asked": False, "last": True}


@dataclass(frozen=True)
class Turn:
    """What a line has to deal with. A small model manages one thing at a time."""

    asked: bool
    invitation: Appointment | None
    topic: Topic | None
    last: bool


def is_my_turn(me: Thinker, talk: Talk) -> bool:
    lines = _lines(me, talk)
    return lines[-1].people[1] == me.name if lines else talk.opened_by_me


def converse(me: Thinker, talk: Talk) -> Thought[None]:
    lines = _lines(me, talk)
    turn = yield from _size_up(me, talk, lines)
    topic, invitation = turn.topic, turn.invitation
    recalled = yield from _recall(me, talk, lines, turn)
    own_name = me.called(me.name)
    key = f"{own_name} says"
    shown = lines[-1:]  # shown more, a small model echoes them
    earlier = [line.words for line in (*lines, *_said_before(me, talk))]
    # A speaker who can only repeat what was said has run dry, and is asked for a goodbye instead.
    may_run_dry = bool(lines) and not invitation
    said, grounds = yield from me.ask(
        "converse",
        Fields({key: sentences(3 if topic and topic.kind == "event" else 2, speaker=own_name)}),
        takes=LINE_TAKES,
        max_tokens=120,
        temperature=0.5,
        recalled=recalled,
        shown=[*shown, *([topic.memory] if topic else [])],
        check=_line_check(key, own_name, earlier),
        second_try=GOODBYE if may_run_dry else None,
        other=me.called(talk.partner),
        part_of_day=part_of_day(me.now),
        lines=[{"speaker": me.called(line.people[0]), "text": line.words} for line in shown],
        topic=topic and {"kind": topic.kind, "text": topic.text, "teller": topic.teller},
        invitation=invitation and {"what": invitation.what, "accepted": invitation.accepted},
        asked=turn.asked,
        last=turn.last,
    )
    if said is None:
        yield Leave(resident=me.name)
        return
    ran_dry = may_run_dry and grounds.retried
    yield Say(
        resident=me.name,
        conversation=talk.id,
        text=_tidy(said[key], own_name, greeted=len(lines) >= 2),
        topic=topic.memory.id if topic and not ran_dry else None,
        last=turn.last or ran_dry,
        grounds=grounds,
    )


def _size_up(me: Thinker, talk: Talk, lines: list[Memory]) -> Thought[Turn]:
    asked = bool(lines) and "?" in lines[-1].words
    invitation = _invitation(me, lines)
    turns_left = me.settings.max_lines - len(lines)
    topic = None
    # An answer comes before news, unless this is the last chance to tell it and be answered.
    if not invitation and turns_left > 1 and (not asked or turns_left <= 3):
        topic = pressing_topic(me, talk.partner)
    last = turns_left <= 1 or in_a_hurry(me)
    if lines and not (invitation or asked or topic or last):
        topic = (yield from idle_topic(me, talk.partner)) if turns_left > 2 else None
        last = not topic and len(lines) >= 4
    return Turn(asked, invitation, topic, last)


def _invitation(me: Thinker, lines: list[Memory]) -> Appointment | None:
    """What the last line was the first to propose, and the resident has already decided on."""
    times = [time_named(me, line) for line in lines]
    if not times or times[-1] in times[:-1]:
        return None
    return next(
        (it for it in upcoming(me) if it.start == times[-1] and it.proposer != me.name), None
    )


def _recall(me: Thinker, talk: Talk, lines: list[Memory], turn: Turn) -> Thought[list[Retrieved]]:
    topic = turn.topic
    if lines and not (topic or turn.asked):
        return []
    first_today = not _said_before(me, talk)

    def usable(memory: Memory) -> bool:
        if memory.kind == "speech":  # only to answer with: otherwise it gets recited
            return turn.asked and memory.source.how == "told" and talk.partner not in memory.people
        if not (topic or turn.asked):  # an opening: what one knows of the other, once a day
            known = memory.kind in ("background", "reflection")
            return known and first_today and mentions(memory.text, me.called(talk.partner))
        repeats_topic = topic and topic.kind != "event" and memory is topic.memory
        return worth_recalling(memory) and not repeats_topic

    query = topic.text if topic else lines[-1].words if turn.asked else talk.partner
    count = max(1, me.settings.recall // 2)
    bar = 0.5 if topic else 0.3 if turn.asked else -1
    return (yield from retrieve(me, query, count=count, only=usable, least_similarity=bar))


def _lines(me: Thinker, talk: Talk) -> list[Memory]:
    since = takewhile(lambda memory: memory.id > talk.id, reversed(me.state.memories))
    return [m for m in since if m.kind == "speech" and me.name in m.people][::-1]


def _said_before(me: Thinker, talk: Talk) -> list[Memory]:
    recent = takewhile(lambda memory: me.now - memory.created < DAY, reversed(me.state.memories))
    return [m for m in recent if m.kind == "speech" and m.people == (me.name, talk.partner)]


def _tidy(line: str, speaker: str, greeted: bool) -> str:
    """Drop a script's "Ann: " label, and a greeting in mid-conversation."""
    line = line.removeprefix(f"{speaker}: ")
    rest = re.sub(r"^(Hey|Hi|Hello)\b(,? [A-Z]\w+)?[,.!] ", "", line) if greeted else line
    return rest[0].upper() + rest[1:]


def nearly_repeats(line: str, earlier: str) -> bool:
    return SequenceMatcher(None, words(line), words(earlier)).ratio() >= NEARLY_THE_SAME


def _line_check(key: str, name: str, earlier: Sequence[str]) -> Callable[[dict[str, str]], None]:
    addresses_self = re.compile(rf"(?<!\bme)(,|\b(?:[Bb]ye|Hello|Hey|Hi)) {re.escape(name)}[,.!?]")

    def check(reply: dict[str, str]) -> None:
        if any(nearly_repeats(reply[key], line) for line in earlier):
            raise Unusable("it repeats an earlier line; say something new")
        if addresses_self.search(reply[key]) or re.match(rf"{re.escape(name)},? [a-z]", reply[key]):
            raise Unusable(f"{name} must say it aloud, in the first person")

    return check
