"""Converse: one line at a time, from the speaker's own memories and the lines they have heard."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from itertools import takewhile
from typing import Literal

from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.generative.act import in_a_hurry
from sim.minds.generative.appointments import time_named, upcoming
from sim.minds.generative.plan import part_of_day
from sim.minds.generative.retrieve import LASTING, retrieve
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
NEARLY_THE_SAME = 0.7
GOODBYE = {"move": "part", "lines": [], "memories": []}


@dataclass(frozen=True)
class Turn:
    """What a line is for. A small model manages one thing at a time."""

    move: Literal["accept", "decline", "tell", "answer", "ask", "part"]
    topic: Topic | None = None
    invitation: Appointment | None = None


def is_my_turn(me: Thinker, talk: Talk) -> bool:
    lines = _lines(me, talk)
    return lines[-1].people[1] == me.name if lines else talk.opened_by_me


def converse(me: Thinker, talk: Talk) -> Thought[None]:
    lines = _lines(me, talk)
    turn = yield from _size_up(me, talk, lines)
    recalled = yield from _recall(me, talk, lines, turn)
    # A small model echoes what it is shown, so by default it sees only a line it must reply to.
    count = max(me.settings.lines_shown, turn.move in ("answer", "ask"))
    shown = lines[max(0, len(lines) - count) :]
    about = [turn.topic.memory] if turn.topic else []
    about += [me.state.memories[turn.invitation.source]] if turn.invitation else []
    # A speaker who can only repeat what was said has run dry, and is asked for a goodbye instead.
    may_run_dry = bool(lines) and turn.move in ("answer", "ask")
    earlier = [line.words for line in (*lines, *_said_before(me, talk)) if turn.move != "part"]
    said, grounds = yield from me.ask(
        "converse",
        Fields({"say": sentences(3 if turn.topic else 2)}),
        takes=LINE_TAKES,
        max_tokens=120,
        temperature=0.6,
        recalled=recalled,
        shown=[*shown, *about],
        scores=[turn.topic.score] if turn.topic and turn.topic.score else [],
        check=_line_check(me.called(me.name), earlier),
        second_try=GOODBYE if may_run_dry else None,
        other=me.called(talk.partner),
        part_of_day=part_of_day(me.now),
        lines=[{"speaker": me.called(line.people[0]), "text": line.words} for line in shown],
        move=turn.move,
        topic=turn.topic and turn.topic.for_prompt(),
        occasion=f"{turn.invitation.what} at {turn.invitation.place}" if turn.invitation else "",
        already_known=bool(turn.invitation and turn.invitation.source != lines[-1].id),
    )
    if said is None:
        yield Leave(resident=me.name)
        return
    parting = turn.move == "part" or (may_run_dry and grounds.retried)
    yield Say(
        resident=me.name,
        conversation=talk.id,
        text=_tidied(said["say"], may_greet=len(lines) < 2),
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
    # An answer comes before news, unless this is the last chance to tell it and be answered.
    may_tell = turns_left > 1 and (not asked or turns_left <= 3)
    if may_tell and (topic := pressing_topic(me, talk.partner)):
        return Turn("tell", topic)
    if asked:
        return Turn("answer")
    if turns_left <= 2 and lines:
        return Turn("part")
    # The opener's second turn is for news of their own; the other then asks about it.
    if lines and talk.opened_by_me and (topic := (yield from idle_topic(me, talk.partner))):
        return Turn("tell", topic)
    # Asked to follow up "I'll come", a small model only says it back.
    invited = len(lines) >= 2 and time_named(me, lines[-2]) is not None
    return Turn("part" if invited else "ask")


def _invitation(me: Thinker, lines: list[Memory]) -> Appointment | None:
    """What the last line was the first to propose, and the resident has already decided on."""
    times = [time_named(me, line) for line in lines]
    if not times or times[-1] in times[:-1]:
        return None
    proposed = (it for it in upcoming(me) if it.start == times[-1] and it.proposer != me.name)
    return min(proposed, key=lambda it: it.source != lines[-1].id, default=None)


def _recall(me: Thinker, talk: Talk, lines: list[Memory], turn: Turn) -> Thought[list[Retrieved]]:
    """What bears on a question, or, on first meeting in a day, what one knows of the other."""
    count = max(1, me.settings.recall // 2)

    def may_answer(memory: Memory) -> bool:
        from_them = memory.kind == "speech" and talk.partner in memory.people
        return memory.worth_recalling and not (from_them or _only_asks(memory.words))

    def about_them(memory: Memory) -> bool:
        return mentions(memory.text, me.called(talk.partner))

    if turn.move == "answer":
        question = lines[-1].words
        return (
            yield from retrieve(me, question, count=count, only=may_answer, least_similarity=0.3)
        )
    if turn.move == "ask" and not lines and not _said_before(me, talk):
        return (yield from retrieve(me, talk.partner, count=count, kinds=LASTING, only=about_them))
    return []


def _lines(me: Thinker, talk: Talk) -> list[Memory]:
    since = takewhile(lambda memory: memory.id > talk.id, reversed(me.state.memories))
    return [m for m in since if m.kind == "speech" and me.name in m.people][::-1]


def _said_before(me: Thinker, talk: Talk) -> list[Memory]:
    recent = takewhile(lambda memory: me.now - memory.created < DAY, reversed(me.state.memories))
    return [m for m in recent if m.kind == "speech" and m.people == (me.name, talk.partner)]


def _only_asks(line: str) -> bool:
    return line.endswith("?") and not re.search(r"[.!] ", line)


def _tidied(line: str, may_greet: bool) -> str:
    rest = line if may_greet else re.sub(r"^(Hey|Hi|[Hh]ello)\b(,? [A-Z]\w+)?[,.!] ", "", line)
    return rest[0].upper() + rest[1:]


@cache
def _out_of_role(name: str) -> re.Pattern[str]:
    own = re.escape(name)
    return re.compile(rf"[{{}}]|^{own}[,:]? |(?<!\bme)(,|\b(?:[Bb]ye|Hello|Hey|Hi)) {own}[,.!?]")


def _line_check(name: str, earlier: Sequence[str]) -> Callable[[dict[str, str]], None]:
    def check(reply: dict[str, str]) -> None:
        said = words(reply["say"])
        # An answer may well be in the words of the question.
        rivals = (it for it in earlier if "?" in reply["say"] or not _only_asks(it))
        if any(SequenceMatcher(None, said, words(it)).ratio() >= NEARLY_THE_SAME for it in rivals):
            raise Unusable("it repeats an earlier line; say something new")
        if _out_of_role(name).search(reply["say"]):
            raise Unusable(f"you are {name}; speak in the first person")

    return check
