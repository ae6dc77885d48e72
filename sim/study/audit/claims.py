"""Find the claims of fact in what was said, a sentence at a time."""

from collections.abc import Iterator

from sim.models.shapes import Fields, Items, Text
from sim.study.audit.grounding import SUPPORTED, SURE
from sim.study.judge import Judge
from sim.study.stances import Remark
from sim.text import is_a_question, split_sentences, words

SORTS = ("fact", "feeling", "opinion", "promise", "question", "hello")
A_FACT = 0.8  # the odds needed, as a small model leans to that word
SHORTEST_CLAUSE = 4  # words
CLAIMS = Fields({"claims": Items(Text(300), 2)})


def sentences_of(line: Remark, listener: str) -> Iterator[Remark]:
    """Each with only the one before it: shown more, a small model lists those claims too."""
    earlier = None
    if line.earlier:
        for text in split_sentences(line.earlier.text)[-1:]:
            earlier = Remark(line.earlier.who, text)
    for text in (_without_address(it, listener) for it in split_sentences(line.text)):
        yield Remark(line.who, text, earlier)
        if len(words(text)) > 1:  # after a bare "Yes", the question still says who "he" is
            earlier = Remark(line.who, text)


async def claims_in(judge: Judge, sentence: Remark, listener: str) -> list[str]:
    """It sorts first: asked for the claims in a feeling, a model always finds one."""
    for clause in _clauses(sentence.text):
        if (await judge.odds("sentence", SORTS, sentence=clause))["fact"] >= A_FACT:
            found = await judge.fill("claims", CLAIMS, room=160, remark=sentence, listener=listener)
            return found["claims"]
    return []


async def is_claimed(judge: Judge, sentence: Remark, claim: str) -> bool:
    """Or else the judge misread it. What came before counts only as the question it answers."""
    said, asked = f'{sentence.who}: "{sentence.text}"', sentence.earlier
    if await judge.support([said], claim) >= SUPPORTED:
        return True
    if not (asked and is_a_question(asked.text)):
        return False
    return await judge.support([f'{asked.who}: "{asked.text}"', said], claim) >= SURE


def _without_address(sentence: str, listener: str) -> str:
    """A small model takes "Ida, I have sold it" to be about Ida, or about no one."""
    parts, name = sentence.split(", "), words(listener)
    is_greeted = words(parts[0])[1:] == name
    said = [it for it in parts[is_greeted:] if words(it) != name]
    if not (listener and said) or said == parts:
        return sentence
    text, ending = ", ".join(said), "?" if is_a_question(sentence) else "."
    return text[:1].upper() + text[1:] + (ending if said[-1] != parts[-1] else "")


def _clauses(sentence: str) -> list[str]:
    """Beside an opinion, a fact is overlooked."""
    clauses = [it for it in sentence.split(", ") if len(words(it)) >= SHORTEST_CLAUSE]
    return clauses if len(clauses) > 1 else [sentence]
