"""Check a report's citations, and count the independent sources behind each of its sentences."""

from collections.abc import Iterable

from sim.models.shapes import Choice, Fields
from sim.record import events, mind_events
from sim.record.notes import Evidence, JudgedClaim
from sim.study.audit.grounding import SUPPORTED
from sim.study.context import StudyContext
from sim.study.history import History
from sim.study.stances import Remark, Stances
from sim.world.goods import Citation
from sim.world.town import leaf

SAME_NEWS = 0.45  # the cosine of a line with the memory behind it
HEARSAY, OWN = "hearsay with no name to it", "own knowledge"


async def check_citation(
    study: StudyContext, name: str, report: events.Entry, citation: Citation
) -> JudgedClaim:
    assert isinstance(report.event, events.Posted)
    found = (study.history.entries.get(it) for it in citation.memories if it < report.id)
    notes = {
        it.id: (it.tick, it.event)
        for it in found
        if it and isinstance(it.event, mind_events.Remembered)
        if it.event.resident == report.event.resident
    }
    if not notes or len(notes) < len(set(citation.memories)):
        reason = "It cites a note that its author did not have."
        return JudgedClaim(id=name, text=citation.text, verdict="unsupported", reason=reason)

    (first, (_, note)), *others = notes.items()
    remark = _as_remark(note)
    support = await study.judge.support([f'{remark.who}: "{remark.text}"'], citation.text)
    valid = [first] if support >= SUPPORTED else []
    stances = Stances(study.judge, citation.text)
    for key, (_, it) in others:  # one who repeats a story may tell only a part
        if await stances.of(_as_remark(it)) == "tells":
            valid.append(key)
    sources = tuple(dict.fromkeys([await source_of(study, it) for it in valid]))
    counted = f"{len(sources)} independent source{'s' * (len(sources) != 1)}"
    reason = f"{len(valid)} of {len(notes)} citations bear it out, from {counted}"
    return JudgedClaim(
        id=name,
        text=citation.text,
        verdict="supported" if len(valid) == len(notes) else "unsupported",
        reason=reason + (f": {', '.join(sources)}." if sources else "."),
        support=round(support, 3),
        evidence=tuple(
            Evidence(id=key, tick=tick, text=it.text, source=it.source)
            for key, (tick, it) in notes.items()
        ),
        sources=sources,
    )


async def source_of(study: StudyContext, memory: int) -> str:
    """The person or document that a memory goes back to, through all who passed it on."""
    history, visited = study.history, set()
    while isinstance(event := history.entries[memory].event, mind_events.Remembered):
        visited.add(memory)
        cited = [history.entries[it].event for it in event.source.cites]
        holder, earlier = event.resident, list[int]()
        match cited[:1]:
            case [events.Perused(what=what)]:
                return f"the {leaf(what)}"
            case [events.Spoke() as line]:
                holder, earlier = line.resident, _from_before(history, line)
            case _ if event.source.how == "inferred":
                earlier = list(event.source.cites)
            case []:
                if (holder := await _teller(study, event)) == HEARSAY:
                    return HEARSAY
                if holder == OWN:  # the same words, given to many, are one story
                    return next(it.resident for _, it in _given(history) if it.text == event.text)
                earlier = [entry.id for entry, it in _given(history) if it.resident == holder]
        behind = await _most_alike(study, event.words, (it for it in earlier if it not in visited))
        if behind is None:
            return holder
        memory = behind
    return HEARSAY


async def _most_alike(study: StudyContext, text: str, memories: Iterable[int]) -> int | None:
    events_of = ((it, study.history.entries[it].event) for it in memories)
    words = {key: it.words for key, it in events_of if isinstance(it, mind_events.Remembered)}
    cosines = await study.vectors.similarities(text, list(words.values()))
    return list(words)[int(cosines.argmax())] if words and cosines.max() >= SAME_NEWS else None


async def _teller(study: StudyContext, given: mind_events.Remembered) -> str:
    named = [it for it in study.history.roster.named_in(given.text) if it != given.resident]
    options = [*named, HEARSAY, OWN]
    shape = Fields({"from": Choice(options)})
    return (await study.judge.fill("teller", shape, text=given.text, options=options))["from"]


def _from_before(history: History, line: events.Spoke) -> list[int]:
    """What its speaker had in mind, other than the asker's own words, then or earlier."""

    def is_a_source(memory: int) -> bool:
        said = history.line_behind(memory)
        return not said or (memory < line.conversation and said[1].resident != line.listener)

    return list(filter(is_a_source, line.grounds.memories))


def _given(history: History) -> list[tuple[events.Entry, mind_events.Remembered]]:
    return [
        (entry, it) for entry, it in history.all(mind_events.Remembered) if it.kind == "background"
    ]


def _as_remark(note: mind_events.Remembered) -> Remark:
    who = note.said.speaker if note.said else f"The {note.read.title}" if note.read else ""
    return Remark(who or note.resident, note.words)
