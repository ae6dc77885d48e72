"""Why a resident said or did something: the memories retrieved, the prompt and the reply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sim.minds.core.attitudes import feelings
from sim.record import events, mind_events
from sim.record.events import Entry
from sim.record.meetings import Voted
from sim.record.mind_events import BELIEVED, Believed, Related
from sim.views.cards import (
    BLUE,
    GOLD,
    GREEN,
    RED,
    Card,
    Explain,
    remark,
    section,
)
from sim.views.mind import memory_card
from sim.views.recording import Recording, ResidentRecord
from sim.views.town import finding_tags
from sim.world.actions import Grounds
from sim.world.town import leaf, place_name

EARLIER_SHOWN = 12
_ON_TELLING = ("tell", "not tell", "reveal", "hide")
_CHOICES = {
    "talk": "to talk to {}",
    "join": "to join {}",
    "stay": "to stay with {}",
    "speak up": "to speak up: {}",
    "keep quiet": "to keep quiet on: {}",
    "argue for": "to argue for: {}",
    "leave": "to leave {}",
    "agree": "to go along with {}",
    "refuse": "not to go along with {}",
    "tell": "to tell {}",
    "not tell": "not to tell {}",
    "reveal": "to tell {} a secret",
    "hide": "to keep a secret from {}",
    "listen": "to listen to the {}",
    "not raise": "not to raise it with {}",
    "seek": "to go and find {}",
    "deal with it": "to deal with the {}",
    "carry on": "to carry on, and do nothing about: {}",
    "replan": "to change plans, because of the {}",
}


@dataclass(frozen=True)
class Act:
    entry: Entry
    verb: str
    what: str
    grounds: Grounds
    odds: Mapping[str, float] = field(default_factory=dict)


def why_cards(recording: Recording, life: ResidentRecord, event: int | None) -> Iterator[Card]:
    """Of one event, or else of the latest."""
    acts = acts_of(recording, life)
    act = next(acts, None)
    while act and event and act.entry.id > event:
        act = next(acts, None)
    if act is None:
        yield remark("They have not said or done anything yet.")
        return
    yield from explanation(recording, life, act)
    for number, earlier in zip(range(EARLIER_SHOWN), acts, strict=False):
        if not number:
            yield section("Before that")
        explain = Explain(earlier.entry)
        yield Card(earlier.what, earlier.verb, recording.time_of(earlier.entry.tick), link=explain)


def explanation(recording: Recording, life: ResidentRecord, act: Act) -> Iterator[Card]:
    tags = finding_tags(recording, act.entry.id)
    yield Card(act.what, act.verb, recording.time_of(act.entry.tick), GOLD, current=True, tags=tags)
    if act.odds:
        yield Card(_in_words(act.odds), "The odds", colour=BLUE)
    if isinstance(act.entry.event, events.Spoke) and act.entry.event.scripted:
        yield remark("The model was not asked: this line was written for them.")
    else:
        yield from _choices_behind(recording, life, act.entry)
        yield from _grounds(recording, life, act.grounds)


def _in_words(odds: Mapping[str, float]) -> str:
    return ", ".join(f"{word} {chance:.0%}" for word, chance in odds.items())


def _choices_behind(recording: Recording, life: ResidentRecord, line: Entry) -> Iterator[Card]:
    """For a line, the speaker's latest decision in that conversation on each secret or news."""
    if not isinstance(line.event, events.Spoke):
        return
    latest = {
        it.event.memory: (it, it.event)
        for it in life.entries
        if line.event.conversation < it.id < line.id and isinstance(it.event, mind_events.Decided)
        if it.event.choice in _ON_TELLING
    }
    for entry, decided in latest.values():
        what, odds = _decision(life, decided), _in_words(decided.odds)
        odds = f"tell it? {odds}" if odds and decided.choice in ("reveal", "hide") else odds
        yield Card(what, "Decided", odds, BLUE, link=Explain(entry))


def _decision(life: ResidentRecord, decided: mind_events.Decided) -> str:
    people = () if decided.choice == "listen" else decided.people  # they only listened too
    what = _CHOICES[decided.choice].format(" and ".join(people) or leaf(decided.about))
    if decided.memory and decided.choice in (*_ON_TELLING, "seek", "not raise"):
        return f"{what}: {life.mind.memories[decided.memory].text}"
    return what


def _grounds(recording: Recording, life: ResidentRecord, grounds: Grounds) -> Iterator[Card]:
    run, memories = recording.run, life.mind.memories
    call = run.call(grounds.call) if grounds.call else None
    if call is None and (source := run.meta("imported")):
        yield remark(f"This was imported from {source}, which keeps no prompts.")
        return
    if call is None and life.name in run.own_minds:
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
        yield replace(memory_card(recording, memories[memory]), bars=bars)
    if others := [memory for memory in grounds.memories if memory not in scores]:
        yield section("Also in the prompt")
        yield from (memory_card(recording, memories[memory]) for memory in reversed(others))

    for number, attempt in enumerate(run.attempts(call.id)):
        yield section(f"Prompt: {call.purpose}" + (", second attempt" if number else ""))
        yield from (Card(message.content, message.role) for message in attempt.messages)
        cost = (
            f"{attempt.prompt_tokens} + {attempt.completion_tokens} tokens, {attempt.seconds:.1f} s"
        )
        yield Card(attempt.reply, "Reply", cost, GREEN)
        if attempt.error:
            yield Card(attempt.error, "Rejected", colour=RED)


def acts_of(recording: Recording, life: ResidentRecord, since: int = 0) -> Iterator[Act]:
    """The latest first, back to the resident's event number `since`."""
    entries, calendar = life.entries[: life.lived], recording.scenario.calendar
    has_goals = recording.personas[life.name].pursues_goals  # walks are then steps
    for index in reversed(range(since, len(entries))):
        entry = entries[index]
        match event := entry.event:
            case events.Spoke():
                yield Act(
                    entry,
                    f"Said to {'everyone' if event.to_all else event.listener}",
                    event.text,
                    event.grounds,
                )
            case Voted():
                what = f"{event.choice}. {event.reason}".strip()
                yield Act(entry, "Voted", what, event.grounds, event.odds)
            case mind_events.Called():
                yield Act(entry, "Called", event.wording or "nothing", event.grounds)
            case events.Posted():
                yield Act(entry, f"Wrote on the {leaf(event.board)}", event.text, event.grounds)
            case events.SetOut() if not has_goals:
                what = f"{event.activity} at {place_name(event.target)}"
                yield Act(entry, "Took up", what, _plan_behind(event, entries[:index]))
            case mind_events.Decided():
                yield Act(entry, "Decided", _decision(life, event), event.grounds, event.odds)
            case mind_events.Appointment():
                verb = "Agreed to go to" if event.accepted else "Declined"
                verb = "Took as called off" if event.called_off else verb
                what = f"the {event.in_words(calendar, entry.tick)}"
                yield Act(entry, verb, what, event.grounds, event.odds)
            case Believed(supports=True, grounds=Grounds(call=int())):
                verb = "Believed" if event.degree >= BELIEVED else "Doubted"
                yield Act(entry, verb, event.statement, event.grounds, {"true": event.degree})
            case Related(grounds=Grounds(call=int())):
                what = f"{' and '.join(feelings(event))} {event.other}. {event.sentence}"
                yield Act(entry, "Felt", what.strip(), event.grounds, event.odds)
            case mind_events.Remembered(kind="reflection"):
                yield Act(entry, "Reflected", event.text, event.grounds)


def _plan_behind(act: events.SetOut, earlier: Sequence[Entry]) -> Grounds:
    """The call in which the model first named this activity."""
    for entry in () if act.asleep else reversed(earlier):
        match event := entry.event:
            case mind_events.Planned() if any(it.activity == act.activity for it in event.blocks):
                return event.grounds
            # A block's first step only repeats the block's own activity.
            case mind_events.Refined() if act.activity != event.steps[0].activity:
                if any(step.activity == act.activity for step in event.steps):
                    return event.grounds
    return Grounds()
