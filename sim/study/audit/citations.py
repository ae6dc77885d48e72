"""Check a report's citations, and count the independent sources behind each of its sentences."""

import re
from collections.abc import Iterable

from sim.record import events
from sim.record.notes import Evidence, JudgedClaim
from sim.study.audit.claims import statements_in
from sim.study.audit.grounding import SUPPORTED
from sim.study.history import History
from sim.study.judge import Judge
from sim.study.wording import coverage, stems
from sim.text import in_third_person, split_sentences
from sim.world.goods import Citation
from sim.world.town import leaf

SAME_NEWS = 0.3  # the share of a line's words that the memory behind it has
HEARSAY = "hearsay with no name to it"
_ATTRIBUTION = re.compile(
    r"^(.{1,80}?) (?:has |have |had )?(?:heard|says?|said|states?|reports?|shows?|thinks|believes"
    r"|claims|mentioned|told me|tells me)\b(?: from [\w ]+?(?= that))?(?: that)?,? "
)
_NAMELESS = re.compile(r"\b(i(?:'ve| have)? hear|(?:they|people) (?:say|are saying)|rumou?r)", re.I)


async def check_citation(
    history: History, judge: Judge, name: str, report: events.Entry, citation: Citation
) -> JudgedClaim:
    assert isinstance(report.event, events.Posted)
    found = (history.entries.get(it) for it in citation.memories if it < report.id)
    notes = {
        it.id: (it.tick, it.event)
        for it in found
        if it and isinstance(it.event, events.Remembered)
        if it.event.resident == report.event.resident
    }
    if not notes or len(notes) < len(set(citation.memories)):
        reason = "It cites a note that its author did not have."
        return JudgedClaim(id=name, text=citation.text, verdict="unsupported", reason=reason)

    attribution = _ATTRIBUTION.match(citation.text)
    content = citation.text[attribution.end() :] if attribution else citation.text
    scores = {key: await judge.support([_quoted(it)], content) for key, (_, it) in notes.items()}
    for key, (_, it) in list(notes.items())[1:]:  # one who repeats a story may tell only a part
        if scores[key] < SUPPORTED:
            scores[key] = await judge.support([content], split_sentences(_quoted(it))[0])
    valid = [key for key, score in scores.items() if score >= SUPPORTED]
    sources = tuple(dict.fromkeys(source_of(history, it) for it in valid))
    credited = history.name_index.take_names(attribution[1])[0] if attribution else []
    spoke = {it.people[0] for _, it in notes.values() if it.people}
    counted = f"{len(sources)} independent source{'s' * (len(sources) != 1)}"
    reason = f"{len(valid)} of {len(notes)} citations bear it out, from {counted}"
    reason += f": {', '.join(sources)}." if sources else "."
    if miscredited := [it for it in credited if it not in spoke]:
        reason = f"No note that it cites is from {miscredited[0]}."
    return JudgedClaim(
        id=name,
        text=citation.text,
        verdict="supported" if len(valid) == len(notes) and not miscredited else "unsupported",
        reason=reason,
        support=round(min(scores.values()), 3),
        evidence=tuple(
            Evidence(id=key, tick=tick, text=it.text, source=it.source)
            for key, (tick, it) in notes.items()
        ),
        sources=sources,
    )


def source_of(history: History, memory: int) -> str:
    """The person or document that a memory goes back to, through all who passed it on."""
    visited = set()
    while isinstance(event := history.entries[memory].event, events.Remembered):
        visited.add(memory)
        cited = [history.entries[it].event for it in event.source.cites]
        holder, earlier = event.resident, list[int]()
        match cited[:1]:
            case [events.Perused(what=what)]:
                return f"the {leaf(what)}"
            case [events.Spoke() as line]:
                holder, earlier = line.resident, list(line.grounds.memories)
            case _ if event.source.how == "inferred":
                earlier = list(event.source.cites)
            case [] if teller := _teller(history, event.text, holder):
                holder, earlier = teller, [it.id for it in _given(history) if _holder(it) == teller]
            case [] if _NAMELESS.search(event.text):
                return HEARSAY
            case []:  # the same words, given to many, are one story
                return next(_holder(it) for it in _given(history) if _text(it) == event.text)
        behind = _most_alike(history, event.words, (it for it in earlier if it not in visited))
        if behind is None:
            return holder
        memory = behind
    return HEARSAY


def _most_alike(history: History, text: str, memories: Iterable[int]) -> int | None:
    own = stems(history.name_index.take_names(text)[2])
    events_of = ((it, history.entries[it].event) for it in memories)
    alike = {
        key: coverage(own, stems(it.words))
        for key, it in events_of
        if own and isinstance(it, events.Remembered) and not it.words.endswith("?")
    }
    best = max(alike, key=alike.__getitem__, default=None)
    return best if best and alike[best] >= SAME_NEWS else None


def _teller(history: History, text: str, holder: str) -> str | None:
    tellers = (it.teller for it in statements_in(text, holder, "", history.name_index))
    return next(filter(None, tellers), None)


def _given(history: History) -> list[events.Entry]:
    return [entry for entry, it in history.all(events.Remembered) if it.kind == "background"]


def _holder(entry: events.Entry) -> str:
    return str(getattr(entry.event, "resident", ""))


def _text(entry: events.Entry) -> str:
    return str(getattr(entry.event, "text", ""))


def _quoted(note: events.Remembered) -> str:
    return in_third_person(note.words, *note.people) if note.said else note.words
