"""What makes a line unfit to be spoken, and the slips that can be mended without asking again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from sim.models.shapes import Unusable
from sim.text import mentions, words

NEARLY_THE_SAME = 0.7
_GREETING = r"\b(?:Hey|Hi|[Hh]ello|[Bb]ye|Goodbye|Good (?:morning|afternoon|evening))(?: there)?"


@dataclass(frozen=True)
class LineCheck:
    speaker: str
    earlier: Sequence[str]  # what must not be said again
    to_come: Sequence[str]  # occasions that have not yet ended
    introducing: bool
    narrating: bool = False  # a memory, which the prompt puts in the second person

    def __call__(self, reply: dict[str, str]) -> None:
        line, own = reply["say"], re.escape(self.speaker)
        if repeats(line, self.earlier):
            raise Unusable("it repeats an earlier line; say something new")
        as_script = rf"[{{}}]|^\w+: |^Your neighbour |^(Say|Tell|Ask) (goodbye|hello|{own})\b"
        slip = rf"{as_script}|\b{own} (is|has|was)\b(?! my name)"
        addressed = rf"^{own}[,:]? |(?<!\bme)(?<!ello)(?<!bye), {own}[,.!?]"
        gives_name = self.introducing and re.search(r"\b(I'm|I am|[Mm]y name)\b", line)
        recites = self.narrating and re.match(r"You\b(?! know| won't)", line)
        if recites or re.search(slip if gives_name else f"{slip}|{addressed}", line):
            raise Unusable(f"you are {self.speaker}; speak in the first person")
        if over := next((it for it in self.to_come if _speaks_as_if_over(line, it)), None):
            raise Unusable(f"the {over} is not over yet")


def repeats(line: str, earlier: Sequence[str]) -> bool:
    # An answer may well be in the words of the question.
    rivals = (it for it in earlier if "?" in line or not only_asks(it))
    ratios = (SequenceMatcher(None, words(line), words(it)).ratio() for it in rivals)
    return any(it >= NEARLY_THE_SAME for it in ratios)


def only_asks(line: str) -> bool:
    return line.endswith("?") and not re.search(r"[.!] ", line)


def tidied(line: str, listener: str, may_greet: bool) -> str:
    """With no stage direction, late greeting or wrong name. `listener` is empty if not known."""
    line = re.sub(r"^Goodbye to (?=[A-Z])", "Goodbye, ", _capitalised(line, listener))
    if not (line := _without_directions(line, listener)):
        return ""
    if not may_greet:
        line = re.sub(r"^(Hey|Hi|[Hh]ello|Good morning)\b(,? [A-Z]\w+)?[,.!] ", "", line)
    line = re.sub(
        rf"({_GREETING}),? ([A-Z]\w+)(?=[,.!?])",
        lambda it: it[0] if mentions(listener, it[2]) else it[1],
        line,
    )
    return line[0].upper() + line[1:] + "." * line[-1].isalnum()


def _without_directions(line: str, listener: str) -> str:
    """A small model reads out parts of its prompt."""
    other = "|".join([*map(re.escape, listener.split()), "(?:my|your) neighbou?r"])
    direction = (
        rf"(?:Say goodbye to|You have been chatting with|Give|Tell|Ask) (?:{other})\b"
        rf"|(?:I'm|I am|You're|You are) (?:at|in) .* with (?:{other})\.$|I introduce myself"
    )
    return " ".join(it for it in re.split(r"(?<=[.!?]) ", line) if not re.match(direction, it))


def _capitalised(line: str, listener: str) -> str:
    line = re.sub(r"^[a-z]|(?<=[a-z]{2}[.!?] )[a-z]|\bi(?=[ '])", lambda it: it[0].upper(), line)
    for name in listener.split():
        addressed = rf"(,|{_GREETING}) ({re.escape(name.lower())})(?=[,.!?]|$)"
        line = re.sub(addressed, lambda it: f"{it[1]} {it[2].title()}", line)
    return line


def _speaks_as_if_over(line: str, occasion: str) -> bool:
    it = re.escape((words(occasion) or [occasion])[-1])
    before = (
        r"how was|did you (enjoy|like|go to|come to|attend)|enjoyed|attended|went to|(was|were) at"
    )
    after = r"was(?! (going|supposed|planned))|went|last night|yesterday"
    return bool(re.search(rf"\b({before}) (\S+ ){{1,4}}{it}\b|\b{it} ({after})\b", line, re.I))
