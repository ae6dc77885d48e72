"""English text as the study compares it: sentences, the words that carry meaning, pronouns."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

import snowballstemmer

from sim.text import fold, words

_STEMMER = snowballstemmer.stemmer("english")
NAME = r"[^\W\d_a-z][\w'’-]*(?: [^\W\d_a-z][\w'’-]*)?"
_OPENING = re.compile(
    r"^(?:(?i:hey|hi|hello|bye|goodbye|good ?(?:morning|afternoon|evening|night|day))"
    rf"(?: there)?(?:,? (?!I\b){NAME}| \w+)?(?:[,.!]+ ?|$)"
    rf"|(?i:sorry|miss|dear) {NAME}[,!] "
    r"|(?i:oh|ah|well|yes|yeah|no|sure|okay|actually|anyway|sorry|thanks|by the way|of course"
    r"|as you said|you know|guess what|listen|honestly|unfortunately|sadly|also)[,:!] "
    r"|(?i:and|but|so) )+"
)
_VOCATIVE = re.compile(rf"^({NAME})(?:[,!] |\W*$)|, ({NAME})(?=[,.!?]|$)")
_THANKS = re.compile(r",? (?:thanks(?! to)|thank you)\b.*$")
_IGNORANCE = re.compile(
    r"(?:(?:no|well|unfortunately|(?:I'm |I am )?(?:sorry|afraid))[,.]? (?:but )?)*"
    r"(?:no idea|I(?:'m| am|'ve| have| do| can)?(?: \w+ly)?(?: ?n't|'t| ?not| never| no)"
    r"(?: \w+ly)? (?:know|remember|recall|heard|idea|aware|sure|say"
    r"|have any (?:information|idea|memory)))\b",
    re.IGNORECASE,
)
_POLITENESS = re.compile(
    r"\b(?:please,? |(?:would|could|can|will) you (?:please |kindly |mind )?"
    r"(?=tell|say|describe|explain))",
    re.IGNORECASE,
)
_REQUEST = re.compile(
    r"(?:tell|give|say|describe|explain|name|list|talk|remind|confirm|wh(?:o|at|en|ere|y|ich)|how"
    r"|is|are|was|were|do|does|did|have|has|I(?:'d| would) like to|I want to|I wonder)\b",
    re.IGNORECASE,
)
_FUNCTION_WORDS = """
    a about actually after again ago all almost already also always am an and another any anyone
    anything are around as at away back be because been before being bit both but by can cannot
    could currently did do does doing done down during each earlier else even ever every everyone
    everything for from had has have having he her here hers herself him himself his how i if in
    indeed into is it its itself just kind later lately let lot many may me might mine more most
    much must my myself never no not now of off oh ok okay on once one only onto or other our
    ours out over own pretty quite really recently right shall she should since so some somebody
    someone something soon sort still such sure than that the their them then there these they
    thing things this those though through to too until up us usually very was we well were what
    when where whether which while who whom whose why will with would yeah yes yet you your yours
    yourself
"""
# They say that a thing was perceived or passed on, and not what the thing is.
_LIGHT_WORDS = """
    gave get gets getting give given gives giving going got happen happened happening happens hear
    heard knew know known knows made make makes making mention mentioned news notice noticed
    overheard place remember said saw say says see seen spotted start started starts take takes
    taking tell tells told took
    afternoon day evening morning night time today tomorrow tonight yesterday
"""
# Giving a party and going to one must not be confused, and each is said in many ways.
_HOSTING = re.compile(
    r"\b(?:throw(?:s|ing)?|threw|hold(?:s|ing)?|giving|having|organi[sz]\w+)(?= an? | the | it\b)"
)
_GOING = re.compile(
    r"\b(?:going(?! to (?!the |an? |my |h[ie][sr] |\*|\w+'s)| on\b| well\b)"
    r"|(?:goes|went|gone)(?! missing| wrong)|comes?|coming|came|attend\w*|ma[dk]e it)\b"
)
TAKING_PART = frozenset(("host", "go"))
COMMON_WORDS = frozenset(words(_FUNCTION_WORDS + _LIGHT_WORDS))


def unaccented(text: str) -> str:
    """Models write Tomás for Tomas, and ’ for '."""
    parts = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return "".join(char for char in parts if not unicodedata.combining(char))


def telling_words(text: str) -> list[str]:
    """The words that carry meaning, in order."""
    plain = _GOING.sub("go", _HOSTING.sub("host", fold(unaccented(text))))
    bare = (re.sub(r"^\w+n't$|'\w+$", "", word) for word in words(plain))
    return [word for word in bare if len(word) > 1 and word not in COMMON_WORDS]


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, telling_words(text)))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def coverage(wanted: frozenset[str], found: frozenset[str]) -> float:
    """The share of the wanted stems that were found. Of none, all were."""
    return len(wanted & found) / len(wanted) if wanted else 1.0


def closeness(text: str, source: str) -> float:
    """From 0 to 1: the share of a text's words that the source has in the same order, averaged
    with the share of its neighbouring pairs."""
    own, theirs = (list(map(stem, telling_words(it))) for it in (text, source))
    runs = [it.size for it in SequenceMatcher(None, own, theirs).get_matching_blocks() if it.size]
    in_order = sum(runs) / max(1, len(own))
    return (in_order + (sum(runs) - len(runs)) / (len(own) - 1)) / 2 if own[1:] else in_order


def admits_ignorance(text: str) -> bool:
    return bool(_IGNORANCE.match(unaccented(text)))


def without_politeness(text: str) -> str:
    return _POLITENESS.sub("", text)


def asks(sentence: str) -> bool:
    """A question, with its mark or without, or a request to be told."""
    return sentence.endswith("?") or bool(_REQUEST.match(without_politeness(sentence)))


def unaddressed(sentence: str, listener: str = "") -> str:
    """Without its greeting, its thanks, and the name of whoever it is said to."""

    def drop_if_listener(match: re.Match[str]) -> str:
        name = unaccented(match[1] or match[2])  # "Tom" will do for Tomas
        return "" if unaccented(listener).startswith(name) and len(name) > 1 else match[0]

    return _VOCATIVE.sub(drop_if_listener, _THANKS.sub(".", _OPENING.sub("", sentence)))
