"""GPT Researcher: plan questions, read and interview, and publish a report that cites its sources.

Notes that say the same thing are one finding, so a rumour gains nothing by being repeated.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sim.memory.stream import Memory
from sim.minds.core.statements import RELATIONS
from sim.minds.goals.harness import Harness
from sim.minds.goals.tool import ToolCall
from sim.minds.goals.toolbox import boards
from sim.minds.protocol import Embed, Thought
from sim.models.shapes import Choice, Fields, Odds, Text, literally
from sim.world.actions import Grounds
from sim.world.goods import Citation
from sim.world.town import place_name

QUESTION = Text(160, r'^[A-Z][^.?!"\\\n]{5,100}\?$')
TO_PUBLISH = 3  # steps kept back
ON_TOPIC = 0.3  # the cosine of a note and a question
ALIKE = 0.8  # the odds needed, as two findings that only point the same way get even ones
MOST_FINDINGS = 5


@dataclass(frozen=True)
class Finding:
    text: str
    claim: str  # the same, without who tells it


def researcher(work: Harness) -> Thought[None]:
    shape = Fields(dict.fromkeys(("first", "second"), QUESTION))
    said, grounds = yield from work.ask("questions", shape)
    questions = list(dict.fromkeys(said.values())) if said else [work.goal.task]
    work.jot("Questions", questions, grounds)
    notes = yield from _gather(work, questions)
    if findings := (yield from _findings(work, questions, notes)):
        yield from _publish(work, findings)


def _gather(work: Harness, questions: Sequence[str]) -> Thought[list[Memory]]:
    """Each source once. Those at hand come before a walk to another place."""
    notes: list[Memory] = []
    consulted = {("", f"go to {work.actor.place}")}
    while work.page.steps_taken < work.goal.steps - TO_PUBLISH:
        menu = work.menu(only=("read", "ask", "go"))
        keys = {
            key: (work.actor.place if key.removeprefix("read ") in boards(work) else "", key)
            for key in menu.calls
        }
        fresh = {key: it for key, it in menu.calls.items() if keys[key] not in consulted}
        menu.calls = {key: it for key, it in fresh.items() if it.tool != "go"} or fresh
        if not menu.calls:
            break
        chosen, question, grounds = menu.options[0], questions[0], Grounds()
        if menu.options[1:] or (menu.calls[chosen].tool == "ask" and questions[1:]):
            shape = Fields({"action": Choice(menu.options), "question": Choice(questions)})
            said, grounds = yield from work.ask(
                "gather", shape, options=menu.options, questions=questions
            )
            chosen, question = (said["action"], said["question"]) if said else (chosen, question)
        consulted.add(keys[chosen])
        call = menu.call_for(chosen, {}, grounds)
        asked = {**call.arguments, "question": question} if call.tool == "ask" else call.arguments
        result = yield from work.act(replace(call, arguments=asked))
        if result.ok and call.tool != "go":
            notes += [work.me.state.memories[it] for it in result.memories]
    return notes


def _findings(
    work: Harness, questions: Sequence[str], notes: Sequence[Memory]
) -> Thought[list[Citation]]:
    topics = [work.goal.task, *questions]
    vectors = yield Embed([*topics, *(it.words for it in notes)])
    relevance = (vectors[len(topics) :] @ vectors[: len(topics)].T).max(axis=1).round(3)
    ranked = sorted(zip(relevance, notes, strict=True), key=lambda it: -it[0])
    cited: dict[Finding, list[int]] = {}
    for note in (it for cosine, it in ranked if cosine >= ON_TOPIC):
        if finding := (yield from _finding_in(work, note)):
            earlier = yield from _said_already(work, finding, cited)
            if earlier or len(cited) < MOST_FINDINGS:
                cited.setdefault(earlier or finding, []).append(note.id)
    work.jot("Findings", [f"{it.text} ({len(ids)} of the notes)" for it, ids in cited.items()])
    return [Citation(text=it.text, memories=tuple(ids)) for it, ids in cited.items()]


def _finding_in(work: Harness, note: Memory) -> Thought[Finding | None]:
    source = _source_of(note)
    openings = [f"{source[:1].upper()}{source[1:]} {it} that " for it in ("says", "has heard")]
    wording = Text(300, rf'^({"|".join(map(literally, openings))})[^."\\\n]+\.$')
    said, _ = yield from work.ask(
        "finding", Fields({"finding": wording}), shown=[note], note=note.text
    )
    if said is None:
        return None
    text = said["finding"]
    return Finding(text, min((text.removeprefix(it) for it in openings), key=len))


def _said_already(
    work: Harness, finding: Finding, earlier: Iterable[Finding]
) -> Thought[Finding | None]:
    """The earlier finding that tells the same, whoever tells it."""
    for other in earlier:
        if other.claim == finding.claim:
            return other
        pair = {"held": other.claim, "claim": finding.claim, "whose": ""}
        odds, _ = yield from work.ask("compare", Odds(RELATIONS), 1, temperature=0, **pair)
        if odds and odds["same"] >= ALIKE:
            return other
    return None


def _publish(work: Harness, findings: list[Citation]) -> Thought[None]:
    memories = work.me.state.memories
    said, grounds = yield from work.ask(
        "conclude",
        Fields({"best": Choice([it.text for it in findings])}),
        shown=[memories[it.memories[0]] for it in findings],
        findings=[it.text for it in findings],
    )
    findings.sort(key=lambda it: said is None or it.text != said["best"])
    sources = [", ".join(_source_of(memories[it]) for it in found.memories) for found in findings]
    lines = [f"{it.text} [{source}]" for it, source in zip(findings, sources, strict=True)]
    work.report, work.citations = " ".join(lines), tuple(findings)
    known = (it for it, spec in work.me.briefing.objects.items() if spec.notices is not None)
    if board := max(known, key=lambda it: place_name(it) in work.goal.task, default=None):
        if place_name(board) != work.actor.place:
            yield from work.act(ToolCall("go", {"place": place_name(board)}))
        arguments = {"board": board.rpartition("/")[2], "words": work.report}
        yield from work.act(ToolCall("write", arguments, grounds=grounds))
        yield from work.act(ToolCall("finish"))


def _source_of(note: Memory) -> str:
    return note.said.speaker if note.said else f"the {note.read.title}" if note.read else note.text
