"""The check that has a line asked for again, if it only copies what its speaker was shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from sim.models.shapes import Unusable
from sim.text import split_sentences, words

SHORTEST_ECHO = 4  # words; "Good night" can well be said back
LONGEST_ECHO = 9  # words in a row; a place, a day and a time are fewer


@dataclass(frozen=True)
class NoEcho:
    """A line, or a long stretch of one. A denial may quote what it denies."""

    key: str
    earlier: Sequence[str]
    may_quote: bool = False
    thought: str = ""  # of the speaker's, such as to tell somebody something

    def __call__(self, reply: dict[str, str]) -> None:
        line = reply[self.key]
        said, parts = words(line), split_sentences(line)
        if self.thought and said == words(self.thought):
            raise Unusable("that is the thought; give the words that are said to the listener")
        earlier = [it for it in self.earlier if len(words(it)) >= SHORTEST_ECHO]
        shared = (SequenceMatcher(None, words(it), said).find_longest_match() for it in earlier)
        is_parroted = not self.may_quote and any(it.size >= LONGEST_ECHO for it in shared)
        if is_parroted or any(words(it) == said or it in parts for it in earlier):
            raise Unusable("it repeats an earlier line; say something new")
