"""Word the schema's complaints for the author of a file."""

from collections.abc import Collection

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sim.scenario.document import Document, Location
from sim.scenario.fields import KnownKeys
from sim.text import key_name, suggest

_EXPECTED = {
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "bool_parsing": "true or false",
    "string_type": "plain text (put it in quotes if it holds ': ')",
    "tuple_type": "a list, each item on a line that starts with '- '",
    "dict_type": "indented 'name: value' lines",
    "model_type": "indented 'key: value' lines",
}


def report(
    error: ValidationError, document: Document, but: Collection[Location] = (), at: Location = ()
) -> None:
    """Each mistake once. Those under `but` have been reported already."""
    misspelt = set()
    for mistake in sorted(error.errors(), key=lambda it: it["type"] != "extra_forbidden"):
        where, message = mistake["loc"], _explain(mistake)
        if mistake["type"] == "extra_forbidden":
            misspelt.add((where[:-1], message.partition(" here. ")[2]))
        is_an_echo = (
            # A list whose items all have mistakes is also reported as too short.
            (mistake["type"] == "too_short" and mistake["input"])
            or (mistake["type"] == "missing" and (where[:-1], _meant(where[-1])) in misspelt)
            or any(where[: len(lost)] == lost for lost in but)
        )
        if not is_an_echo:
            document.complain((*at, *where), message)


def _meant(key: str | int) -> str:
    return suggest(str(key), [str(key)])


def _explain(mistake: ErrorDetails) -> str:
    keys = (part for part in reversed(mistake["loc"]) if isinstance(part, str) and part != "[key]")
    key, kind = next(keys, "scenario"), mistake["type"]
    if kind == "missing":
        return f"'{key}' is missing. Add it."
    if kind == "extra_forbidden":
        known = mistake["input"]
        hint = suggest(key_name(key), known) if isinstance(known, KnownKeys) else "Remove it."
        return f"'{key}' is not a key here. {hint}"
    if kind == "value_error":
        return mistake["msg"].removeprefix("Value error, ")
    if kind in ("too_long", "string_too_long"):
        unit = "items" if kind == "too_long" else "characters"
        return f"'{key}' is past the limit of {mistake['ctx']['max_length']:,} {unit}. Shorten it."
    if kind in _EXPECTED:
        return f"'{key}' should be {_EXPECTED[kind]}."
    return f"'{key}': {mistake['msg']}."
