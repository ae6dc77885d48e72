"""Small text helpers shared by every layer."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from textwrap import wrap

FULL_STOPS = tuple(".!?。！？")
_WORD = re.compile(r"\w+(?:['’]\w+)*")
_PLAIN_WORD = re.compile(r"\w+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SENTENCE_END = re.compile(
    r"(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)([.?!…]+[\"”']?)(?:(?<![ap]\.m\.)\s+|\s+(?=[A-Z]))"
    r"|([。！？]+[」』”]?)"
)


@lru_cache(maxsize=10_000)
def fold(text: str) -> str:
    """The form in which names are compared: case, spacing and Unicode spelling ignored."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def key_name(written: str) -> str:
    """`Starts at` and `starts-at` are `starts_at`."""
    return fold(written).replace(" ", "_").replace("-", "_")


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def one_line(text: str) -> str:
    """Text that cannot move a terminal's cursor or be refused by a UTF-8 encoder."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def is_a_question(text: str) -> bool:
    return not {*"?？؟"}.isdisjoint(text)


def split_sentences(text: str) -> list[str]:
    marked = _SENTENCE_END.sub(r"\1\2\n", text)
    return [sentence.strip() for sentence in marked.split("\n") if sentence.strip()]


def in_pieces(text: str, longest: int) -> Iterator[str]:
    """Whole sentences, as far as they fit."""
    piece = ""
    for part in (it for whole in split_sentences(text) for it in wrap(whole, longest)):
        if len(piece) + len(part) >= longest and piece:
            yield piece
            piece = ""
        piece = f"{piece} {part}".strip()
    if piece:
        yield piece


def mentions(text: str, name: str) -> bool:
    text, name = fold(text), fold(name)
    return name in text and _as_a_whole(name).search(text) is not None


@lru_cache(maxsize=10_000)  # a large town has more names than `re` keeps patterns
def _as_a_whole(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")


class Names:
    """Many names, to be looked for in a text at once."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_word: dict[str, list[tuple[int, str]]] = {}
        for number, name in enumerate(names):
            last = _PLAIN_WORD.findall(fold(name))[-1:] or [""]
            self._by_word.setdefault(last[0], []).append((number, name))

    def found_in(self, text: str) -> list[str]:
        """In the order that they were given."""
        present = {"", *_PLAIN_WORD.findall(fold(text))} & self._by_word.keys()
        likely = sorted(it for word in present for it in self._by_word[word])
        return [name for _, name in likely if mentions(text, name)]


def swap_words(text: str, swaps: Mapping[str, str]) -> str:
    """A sentence with whole words replaced. Where two swaps fit, the one listed first is made."""
    turned = re.sub(rf"\b({'|'.join(map(re.escape, swaps))})\b", lambda it: swaps[it[1]], text)
    return turned[:1].upper() + turned[1:]


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if fold(name) == fold(wanted)), None)


def suggest(wanted: str, names: Iterable[str]) -> str:
    """A sentence that points to the nearest name, or lists them."""
    folded = {fold(name): name for name in names}
    if close := difflib.get_close_matches(fold(wanted[:300]), folded, n=1):
        return f"Did you mean '{folded[close[0]]}'?"
    listed = list(folded.values())
    more = ", ..." if len(listed) > 12 else "."
    return f"Choose from: {', '.join(listed[:12])}{more}" if listed else "There are none."
