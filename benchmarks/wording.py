"""English words, for the finders that must share no judgement with the minds or the studies."""

import snowballstemmer

from sim.text import words

_STEMMER = snowballstemmer.stemmer("english")
COMMON_WORDS = frozenset(
    words(
        """a about after again all also am an and any are as at be been before but by can could day
        did do does for from get going got had has have he hear heard her here him his how i if in
        is it its just know like make me more my no not now of on or our out really said say see she
        so some tell that the their them then there they this time to today told too up us very was
        we well were what when where which who will with would yes you your"""
    )
)


def telling_words(text: str) -> list[str]:
    bare = (word.replace("’", "'").partition("'")[0] for word in words(text))
    return [word for word in bare if len(word) > 1 and word not in COMMON_WORDS]


def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, telling_words(text)))


def coverage(wanted: frozenset[str], found: frozenset[str]) -> float:
    return len(wanted & found) / len(wanted) if wanted else 1.0
