"""People as a table lists them: the columns that are not a persona's keys describe the person."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from sim.scenario.fields import LONGEST_PROSE, LONGEST_SENTENCE
from sim.scenario.schema import Persona
from sim.text import FULL_STOPS, in_pieces, key_name, one_line

KEYS = frozenset((*Persona.model_fields, "file"))
NAME_KEYS = (("name",), ("full_name",), ("realname",), ("first_name", "last_name"))
FOR_GOALS = frozenset(("role", "skills"))  # with no such mind, they have their everyday meaning
NEAR_MISS = 0.7  # "memory" is one of "memories", and "hometown" none of "home"


def misspelling_in(heading: str) -> str | None:
    key = key_name(heading)
    # "wage" is no slip for "age", nor "relationship status" for "relationships".
    alike = [it for it in KEYS - {"relationships"} if it[0] == key[:1]]
    if key in KEYS or not (meant := get_close_matches(key[:80], alike, 1, NEAR_MISS)):
        return None
    return (
        f"'{heading}' is not a column here. Did you mean '{meant[0]}'? "
        "If it describes the person, give it a name that is less like that."
    )


def as_persona(row: Mapping[str, Any]) -> dict[str, Any]:
    name, row = without_name({it: value for it, value in row.items() if not it.startswith("_")})
    given = set(map(key_name, row))
    keys = KEYS if given & {"mind", "goals", "file"} else KEYS - FOR_GOALS
    persona = {key_name(it): value for it, value in row.items() if key_name(it) in keys}
    if ties := _by_person(persona.pop("relationships", None)):
        persona["relationships"] = ties
    else:
        keys -= {"relationships"}
    if more := description_of({it: value for it, value in row.items() if key_name(it) not in keys}):
        if "file" in persona:  # an `about` would replace the file's own
            persona = with_memories(persona, more)
        else:
            persona["about"] = f"{_sentence(in_words(persona.get('about')))} {more}".strip()
    return ({"name": name} if name else {}) | persona


def _by_person(written: Any) -> dict[str, Any]:
    """`Ann Ash: my rival`. Anything else under `relationships` only describes the person."""
    if isinstance(written, dict):
        return written
    pairs = [it.partition(": ") if isinstance(it, str) else ("", "", "") for it in as_list(written)]
    return {name: words for name, _, words in pairs} if all(it[2] for it in pairs) else {}


def without_name(row: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The person's name, or "" if there is none, and the rest."""
    values = {key_name(it): in_words(value) for it, value in row.items()}
    for keys in NAME_KEYS:
        if values.get(keys[0]):
            rest = {it: value for it, value in row.items() if key_name(it) not in keys}
            return " ".join(values.get(it, "") for it in keys).strip(), rest
    return "", dict(row)


def description_of(values: Mapping[str, Any]) -> str:
    return " ".join(line for key, it in values.items() for line in _labelled(key, it))


def _labelled(label: str, value: Any) -> Iterator[str]:
    """Each sentence has its label: as a memory by itself, a dislike must not pass for a liking."""
    label = one_line(label.replace("_", " "))
    if isinstance(value, dict):
        for key, it in value.items():
            yield from _labelled(f"{label}, {key}", it)
    elif isinstance(value, list) and any(in_words(it).endswith(FULL_STOPS) for it in value):
        for it in value:
            yield from _labelled(label, in_words(it))
    elif text := in_words(value):
        yield _sentence(f"{label.capitalize()}: {text}")


def in_words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {text}" for key, it in value.items() if (text := in_words(it)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(in_words, value)))
    return "" if value is None else one_line(str(value))


def _sentence(text: str) -> str:
    return text if text.endswith(FULL_STOPS) or not text else f"{text}."


def with_overflow_remembered(persona: dict[str, Any]) -> dict[str, Any]:
    """An `about` goes into every prompt, so only its start stays there."""
    keys = {key_name(key): it for key, it in persona.items()}
    if not isinstance(about := keys.get("about"), str) or len(about) <= LONGEST_PROSE:
        return persona
    start, *rest = in_pieces(about, LONGEST_PROSE)
    return with_memories(keys | {"about": start}, " ".join(rest))


def with_memories(persona: dict[str, Any], text: str) -> dict[str, Any]:
    memories = [*as_list(persona.get("memories")), *in_pieces(text, LONGEST_SENTENCE)]
    return persona | {"memories": memories}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
