"""Why a resident said or did something: the memories retrieved, the prompt and the reply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from sim.record import events
from sim.record.events import Entry
from sim.viewer.panel.mind import memory_card
from sim.viewer.panel.town import finding_tags
from sim.viewer.recording import Life
from sim.viewer.ui.canvas import BLUE, GOLD, GREEN, RED
from sim.viewer.ui.cards import Card, remark, section
from sim.viewer.watch import Watch
from sim.world.actions import Grounds
from sim.world.town import leaf, place_name

EARLIER_SHOWN = 12
_ON_TELLING = ("tell", "not tell", "reveal", "hide")
_CHOICES = {
    "talk": "to talk to {}",
    "join": "to join {}",
    "stay": "to stay with {}",
    "speak up": "to speak up, with {}",
    "leave": "to leave {}",
    "agree": "to go along with {}",
    "refuse": "not to go along with {}",
    "tell": "to tell {}",
    "not tell": "not to tell {}",
    "reveal": "to tell {} a secret",
    "hide": "to keep a secret from {}",
    "seek": "to go and find {}",
    "deal with it": "to deal with the {}",
    "carry on": "to carry on, and do nothing about: {}",
    "replan": "to change plans, because of the {}",
}


@dataclass(frozen=True)
class Deed:
    entry: Entry
    verb: str
    what: str
    grounds: Grounds
    odds: Mapping[str, float] = field(default_factory=dict)


def why_cards(watch: Watch, life: Life) -> Iterator[Card]:
    deeds = _latest_deeds(watch, life)
    deed = next(deeds, None)
    while deed and watch.deed and deed.entry.id > watch.deed:
        deed = next(deeds, None)
    if deed is None:
        yield remark("They have not said or done anything yet.")
        return
    tags = finding_tags(watch, deed.entry.id)
    yield Card(deed.what, deed.verb, watch.time_of(deed.entry.tick), GOLD, current=True, tags=tags)
    if deed.odds:
        yield Card(_in_words(deed.odds), "The odds", colour=BLUE)
    yield from _choices_behind(watch, life, deed.entry)
    yield from _explanation(watch, life, deed.grounds)
    for number, earlier in zip(range(EARLIER_SHOWN), deeds, strict=False):
        if not number:
            yield section("Before that")
        explain = partial(watch.explain, earlier.entry)
        yield Card(earlier.what, earlier.verb, watch.time_of(earlier.entry.tick), action=explain)


def _in_words(odds: Mapping[str, float]) -> str:
    return ", ".join(f"{word} {chance:.0%}" for word, chance in odds.items())


def _choices_behind(watch: Watch, life: Life, line: Entry) -> Iterator[Card]:
    """For a line, the speaker's latest decision in that conversation on each secret or news."""
    if not isinstance(line.event, events.Spoke):
        return
    latest = {
        it.event.memory: (it, it.event)
        for it in life.entries
        if line.event.conversation < it.id < line.id and isinstance(it.event, events.Decided)
        if it.event.choice in _ON_TELLING
    }
    for entry, decided in latest.values():
        what, odds = _decision(life, decided), _in_words(decided.odds)
        odds = f"tell it? {odds}" if odds and decided.choice in ("reveal", "hide") else odds
        yield Card(what, "Decided", odds, BLUE, action=partial(watch.explain, entry))


def _decision(life: Life, decided: events.Decided) -> str:
    what = _CHOICES[decided.choice].format(" and ".join(decided.people) or leaf(decided.about))
    if decided.memory and decided.choice in _ON_TELLING:
        return f"{what}: {life.mind.memories[decided.memory].text}"
    return what


def _explanation(watch: Watch, life: Life, grounds: Grounds) -> Iterator[Card]:
    run, memories = watch.recording.run, life.mind.memories
    call = run.call(grounds.call) if grounds.call else None
    if call is None and (source := run.meta("imported")):
        yield remark(f"This was imported from {source}, which keeps no prompts.")
        return
    if call is None and watch.resident in run.own_minds:
        yield remark("The model was not asked: a mind written in Python chose this.")
        return
    if call is None:
        yield remark("The model was not asked: this follows from their hours or an earlier choice.")
        return
    if grounds.fallback:
        yield Card("The model gave no usable reply, so the code chose.", "Fallback", colour=RED)

    scores = {score.memory: score for score in call.scores if score.memory in grounds.memories}
    yield section("Memories retrieved")
    if not scores:
        yield remark("None were retrieved for this.")
    for memory, score in scores.items():
        bars = (
            ("recency", score.recency, BLUE),
            ("importance", score.importance, GOLD),
            ("relevance", score.relevance, GREEN),
        )
        yield replace(memory_card(watch, memories[memory]), bars=bars)
    if others := [memory for memory in grounds.memories if memory not in scores]:
        yield section("Also in the prompt")
        yield from (memory_card(watch, memories[memory]) for memory in reversed(others))

    for number, attempt in enumerate(run.attempts(call.id)):
        yield section(f"Prompt: {call.purpose}" + (", second attempt" if number else ""))
        yield from (Card(message.content, message.role) for message in attempt.messages)
        cost = (
            f"{attempt.prompt_tokens} + {attempt.completion_tokens} tokens, {attempt.seconds:.1f} s"
        )
        yield Card(attempt.reply, "Reply", cost, GREEN)
        if attempt.error:
            yield Card(attempt.error, "Rejected", colour=RED)


def _latest_deeds(watch: Watch, life: Life) -> Iterator[Deed]:
    entries, calendar = life.entries[: life.lived], watch.recording.scenario.calendar
    has_goals = any(isinstance(it.event, events.GoalSet) for it in entries)  # walks are then steps
    for index in reversed(range(len(entries))):
        entry = entries[index]
        match event := entry.event:
            case events.Spoke():
                yield Deed(
                    entry,
                    f"Said to {'everyone' if event.to_all else event.listener}",
                    event.text,
                    event.grounds,
                )
            case events.Called():
                yield Deed(entry, "Called", event.wording or "nothing", event.grounds)
            case events.Posted():
                yield Deed(entry, f"Wrote on the {leaf(event.board)}", event.text, event.grounds)
            case events.SetOut() if not has_goals:
                what = f"{event.activity} at {place_name(event.target)}"
                yield Deed(entry, "Took up", what, _plan_behind(event, entries[:index]))
            case events.Decided():
                yield Deed(entry, "Decided", _decision(life, event), event.grounds, event.odds)
            case events.Appointment():
                verb = "Agreed to go to" if event.accepted else "Declined"
                verb = "Took as called off" if event.called_off else verb
                what = f"the {event.in_words(calendar, entry.tick)}"
                yield Deed(entry, verb, what, event.grounds, event.odds)
            case events.Remembered(kind="reflection"):
                yield Deed(entry, "Reflected", event.text, event.grounds)


def _plan_behind(deed: events.SetOut, earlier: Sequence[Entry]) -> Grounds:
    """The call in which the model first named this activity."""
    for entry in () if deed.asleep else reversed(earlier):
        match event := entry.event:
            case events.Planned() if any(it.activity == deed.activity for it in event.blocks):
                return event.grounds
            # A block's first step only repeats the block's own activity.
            case events.Refined() if deed.activity != event.steps[0].activity:
                if any(step.activity == deed.activity for step in event.steps):
                    return event.grounds
    return Grounds()
