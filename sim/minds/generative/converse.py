"""Converse: one line at a time, from the speaker's own memories and the lines they have heard."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from sim.memory.stream import Memory
from sim.minds.generative.act import in_a_hurry
from sim.minds.generative.retrieve import retrieve, worth_recalling
from sim.minds.generative.thinker import Thinker
from sim.minds.generative.topics import Topic, idle_topic, pressing_topic
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, Text, Unusable
from sim.record.events import Appointment
from sim.text import words
from sim.world.actions import Leave, Say
from sim.world.clock import DAY
from sim.world.view import Talk, outward_activity

LINE_TAKES = 2  # ticks
LINES_SHOWN = 2  # with more, a small model starts to echo them
NEARLY_THE_SAME = 0.75


def is_my_turn(me: Thinker, talk: Talk) -> bool:
    lines = _lines(me, talk)
    return lines[-1].people[1] == me.name if lines else talk.opened_by_me


def converse(me: Thinker, talk: Talk) -> Thought[None]:
    lines = _lines(me, talk)
    asked = bool(lines) and "?" in lines[-1].words
    invitation = _just_decided(me, lines)
    turns_left = me.settings.max_lines - len(lines)
    topic: Topic | None = None
    # One thing at a time: an answer comes first, unless this is the last chance to tell news.
    if not invitation and (not asked or turns_left <= 3):
        topic = pressing_topic(me, talk.partner)
    last = (turns_left <= 1 and not topic) or turns_left < -1 or in_a_hurry(me)
    if not (invitation or asked or topic or last) and len(lines) > 0 and turns_left > 2:
        topic = yield from idle_topic(me, talk.partner)
    if not (invitation or asked or topic) and len(lines) >= 3:
        last = True

    recalled = yield from retrieve(
        me,
        lines[-1].words if asked else topic.text if topic and lines else talk.partner,
        count=max(1, me.settings.recall // 2),
        only=lambda memory: (
            memory.id < talk.id
            and worth_recalling(memory)
            and not (topic and memory is topic.memory)
            and not (memory.kind == "speech" and talk.partner in memory.people)
        ),
        least_similarity=0.25,
    )
    key = f"{me.called(me.name)} to {me.called(talk.partner)}"
    shown = lines[-LINES_SHOWN:]
    said, grounds = yield from me.ask(
        "converse",
        Fields({key: Text(400, sentences=3 if topic else 2, greeting=len(lines) < 1)}),
        takes=LINE_TAKES,
        max_tokens=110,
        temperature=0.7,
        recalled=recalled,
        shown=[*shown, *([topic.memory] if topic else [])],
        check=_not_a_repeat(key, [line.words for line in (*lines, *_said_before(me, talk))]),
        other=me.called(talk.partner),
        activity=outward_activity(me.view.body),
        lines=[{"speaker": me.called(line.people[0]), "text": line.words} for line in shown],
        topic={"kind": topic.kind, "text": topic.text} if topic else None,
        invitation={"what": invitation.what, "accepted": invitation.accepted}
        if invitation
        else None,
        asked=asked,
        last=last,
    )
    if said is None:
        yield Leave(resident=me.name)
        return
    yield Say(
        resident=me.name,
        conversation=talk.id,
        text=said[key],
        topic=topic.memory.id if topic else None,
        last=last,
        grounds=grounds,
    )


def _lines(me: Thinker, talk: Talk) -> list[Memory]:
    since = takewhile(lambda memory: memory.id > talk.id, reversed(me.state.memories))
    return [memory for memory in since if memory.kind == "speech" and me.name in memory.people][
        ::-1
    ]


def _just_decided(me: Thinker, lines: list[Memory]) -> Appointment | None:
    appointments = me.state.appointments.values()
    return next((it for it in appointments if lines and it.source == lines[-1].id), None)


def _said_before(me: Thinker, talk: Talk) -> list[Memory]:
    recent = takewhile(lambda memory: me.now - memory.created < DAY, reversed(me.state.memories))
    return [m for m in recent if m.kind == "speech" and m.people == (me.name, talk.partner)]


def nearly_repeats(line: str, earlier: str) -> bool:
    return SequenceMatcher(None, words(line), words(earlier)).ratio() >= NEARLY_THE_SAME


def _not_a_repeat(key: str, earlier: Sequence[str]) -> Callable[[dict[str, str]], None]:
    def check(reply: dict[str, str]) -> None:
        if any(nearly_repeats(reply[key], line) for line in earlier):
            raise Unusable("it repeats an earlier line; say something new")

    return check
