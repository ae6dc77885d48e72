"""Find a run's blunders. Each finder yields cases: a tick, a resident, and the evidence.

They go by the record alone, and share no test with the minds' own guards, which would make them
find nothing by construction.
"""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import pairwise

from wording import coverage, stem, stems, telling_words

from sim.minds.roster import Roster
from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.study.history import History
from sim.text import mentions, split_sentences, words
from sim.world.clock import DAY, HOUR, MINUTE
from sim.world.town import place_name

NEARLY = 0.7  # of the words, in order
GRACE = 2 * MINUTE  # to walk out, when a place closes
_MEAL = re.compile(r"\b(breakfast|lunch|dinner|supper)\b")
_FOR_OTHERS = re.compile(r"\b(serv|cook|prepar|mak|bak|pack|clean|wash|clear|sett|plann|for)\w*\b")
_PAST = re.compile(r"\b(was|were|went|did|enjoyed|attended|yesterday|last night)\b", re.I)
_WHEN = re.compile(r"\b([\d:]+ ?[ap]m|today|tonight|tomorrow)\b", re.I)
_OF_ANOTHER = re.compile(r"\b([Yy]ou|heard|know about|(going|come|coming|make it) to the\b)")
_INSTRUCTION = re.compile(
    r"(Write|Say|Tell|Ask|Give|Answer|Introduce) |.*\b[Yy]ou (about|have|are) "
)
_STILL_AHEAD = re.compile(
    r"\b(going to|will|tonight|tomorrow|invited|wondering|thinking|know|hear)\b|'ll\b|\d ?[ap]m",
    re.I,
)


def meals_taken_again(history: History):
    """The same meal, on the same day, over an hour after it was last being eaten."""
    eaten: dict[tuple[str, int, str], int] = {}
    for name in history.personas:
        arrivals = [it for it in history.life(name) if isinstance(it.event, events.Arrived)]
        for entry, following in pairwise([*arrivals, *arrivals[-1:]]):
            activity = entry.event.activity
            if (meal := _MEAL.search(activity)) and not _FOR_OTHERS.search(activity):
                key = (name, entry.tick // DAY, meal[1])
                if entry.tick - eaten.get(key, entry.tick) > HOUR:
                    yield entry.tick, name, activity
                eaten[key] = following.tick


def near_repeats(history: History):
    said = defaultdict(list)
    for entry, line in history.all(events.Spoke):
        earlier = said[line.resident, line.listener]
        for old in earlier:
            if SequenceMatcher(None, words(old), words(line.text)).ratio() >= NEARLY:
                yield entry.tick, line.resident, line.text, old
                break
        earlier.append(line.text)


def strangers_named(history: History):
    """Someone is named by one who did not know them at the start, and has not heard the name."""
    roster = Roster(history.scenario.residents, history.town)
    known = {name: {name, *roster.acquaintances(name)} for name in history.personas}
    for entry in history.entries.values():
        match event := entry.event:
            case events.Whispered() if event.resident in known:
                known[event.resident].update(roster.named_in(event.text))
            case events.Spoke():
                named = set(roster.named_in(event.text))
                if named - known.get(event.resident, named):
                    yield entry.tick, event.resident, event.text
                for name in known.keys() & {event.resident, *event.audience, *event.overheard_by}:
                    known[name] |= named


def talked_of_as_over(history: History):
    """Any appointment, in the past tense before it has ended."""
    held = [it for _, it in history.all(mind_events.Appointment)]
    for entry, line in history.all(events.Spoke):
        to_come = {words(it.what)[-1] for it in held if it.end and it.end > entry.tick}
        to_come -= {words(it.what)[-1] for it in held if it.end and it.end <= entry.tick}
        for sentence in split_sentences(line.text):
            is_past = _PAST.search(sentence) and not _STILL_AHEAD.search(sentence)
            if is_past and any(mentions(sentence, it) for it in to_come):
                yield entry.tick, line.resident, sentence


def lives_borrowed(history: History):
    """A sentence about oneself is in the words of what was written or said of another."""
    lives = {
        name: [stems(it) for it in (*split_sentences(persona.about), *persona.memories)]
        for name, persona in history.personas.items()
    }
    roster = Roster(history.scenario.residents, history.town)
    occasions = {it.what for _, it in history.all(mind_events.Appointment)}  # these are everyone's
    common = stems(" ".join([*history.town.places, *history.personas, *occasions]))
    for entry, line in history.all(events.Spoke):
        for sentence in split_sentences(line.text) if line.resident in lives else ():
            for name in lives.keys() & set(roster.named_in(sentence)) - {line.listener}:
                lives[name].append(stems(sentence))
            if not re.search(r"\b(I|[Mm]y)\b", sentence) or _OF_ANOTHER.search(sentence):
                continue
            said = stems(_WHEN.sub("", sentence)) - common - {"go", "host"}
            own = frozenset().union(*lives[line.resident])
            for name in sorted(lives.keys() - {line.resident}):
                shared = ((said & it) - own for it in lives[name])
                borrowed = any(len(it) >= 2 and coverage(said, it) >= 0.4 for it in shared)
                if borrowed and not mentions(sentence, name.split()[0]):
                    yield entry.tick, line.resident, sentence, name
                    break


def prompts_echoed(history: History, run: RunReader):
    """A line holds, word for word, an instruction or a cue that its speaker was given."""
    for entry, line in history.all(events.Spoke):
        attempts = run.attempts(line.grounds.call) if line.grounds.call else []
        rows = (it for sent in attempts for it in sent.messages[-1].content.splitlines()[-2:])
        given = (it for row in rows for it in split_sentences(row))
        if any(_INSTRUCTION.match(it) and it in line.text for it in given):
            yield entry.tick, line.resident, line.text


def trespasses(history: History, run: RunReader):
    """Someone is in a closed or private place with no host there, or in a room that is full."""
    hosted = defaultdict(list)
    for _, it in history.all(mind_events.Appointment):
        is_settled = it.accepted and it.place and it.start is not None
        if is_settled and it.resident in history.town.places[it.place].keyholders:
            hosted[it.place].append((it.start - HOUR, it.end + GRACE))
    for name, stays in history.stays.items():
        for stay in (it for it in stays if it.place and it.start > history.first_tick):
            place = history.town.places[stay.place]
            is_open = not place.private and place.is_open(stay.start)
            is_guest = any(first <= stay.start <= last for first, last in hosted[place.name])
            if not (is_open or is_guest or name in place.keyholders):
                yield stay.start, name, place.name
    yield from _overcrowding(history, run)


def _overcrowding(history: History, run: RunReader):
    limited = {it.address: it.capacity for it in history.town.rooms.values() if it.capacity}
    state, was_over = run.state_at(history.first_tick), set()
    for tick in range(history.first_tick, history.last_tick + 1) if limited else ():
        run.play_on(state, tick)
        present = Counter(history.town.address_at(it.tile) for it in state.bodies.values())
        over = {room for room, most in limited.items() if present[room] > most}
        yield from ((state.tick, place_name(room), room) for room in sorted(over - was_over))
        was_over = over


def examples_remembered(history: History, run: RunReader):
    """A memory has a name or a pair of words from a prompt's example, and not from the scenario."""
    first_tries = (sent for _, number, sent, _ in run.every_attempt() if number == 1)
    examples = {it.content for sent in first_tries for it in sent.messages[1:-1]}
    written = run.scenario.model_dump_json() + " ".join(history.town.things)
    names = {it for text in examples for it in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text)}
    names = {it for it in names if not mentions(written, it) and not it.endswith("day")}
    usual = stems(written) | stems("eating cooking relaxing walking breakfast lunch dinner home")
    pairs = {it for text in examples for it in _pairs(text) if usual.isdisjoint(it)}
    for entry, memory in history.all(mind_events.Remembered):
        if any(re.search(rf"\b{it}\b", memory.text) for it in names) or pairs & _pairs(memory.text):
            yield entry.tick, memory.resident, memory.text


def _pairs(text: str) -> set[tuple[str, str]]:
    phrases = re.split(r'[".,:;\n]', _WHEN.sub(".", text))
    return {it for phrase in phrases for it in pairwise(map(stem, telling_words(phrase)))}
