"""What each tool's file says of a person."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sim.exchange.personas.png import card_in
from sim.scenario.document import read_text
from sim.scenario.people import as_list, description_of, in_words, without_name
from sim.scenario.table import parse_json, read_cells
from sim.text import key_name

GENAGENTS = "scratch.json"
MAX_BYTES = 50_000_000
# OASIS's notes on an account, which say nothing of its owner. The first is a row's number.
ACCOUNT_KEYS = ("", "user_id", "created_at", "activity_level", "activity_level_frequency")

Values = dict[str, Any]


@dataclass
class Person:
    name: str  # empty if the file gives none
    about: str
    age: int | None = None
    traits: str = ""
    memories: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)
    unused: Values = field(default_factory=dict)  # what is not about the person


def read_people(path: Path) -> list[Person]:
    match path.suffix.lower():
        case ".png":
            written = parse_json(card_in(path, MAX_BYTES), path)
        case ".json":
            written = parse_json(read_text(path, MAX_BYTES), path)
        case _:
            written = [{key: it for key, it in row.items() if it} for row in read_cells(path)]
    records = [it if isinstance(it, dict) else {} for it in as_list(written)]
    if path.name == GENAGENTS:
        return [_genagent(it, path.parent) for it in records]
    names = [without_name(it)[0] for it in records]
    return [_person(it, names) for it in records]


def _person(record: Values, names: list[str]) -> Person:
    if str(record.get("spec")).startswith("chara_card") and isinstance(record.get("data"), dict):
        return _card(record["data"])
    if "first_mes" in record:  # a card of version 1
        return _card(record)
    if isinstance(record.get("persona"), dict):
        return _tiny_person(record)
    return _profile(record, names)


def _described(values: Values) -> Person:
    name, rest = without_name(values)
    ages = [
        it for it in rest if key_name(it) == "age" and re.fullmatch(r"\d{1,3}", str(rest[it]), re.A)
    ]
    age = int(rest.pop(ages[0])) if ages else None
    return Person(name, description_of(rest), age)


def _tiny_person(record: Values) -> Person:
    persona = record.pop("persona")
    personality = persona.get("personality")
    traits = personality.pop("traits", []) if isinstance(personality, dict) else []
    person = _described(persona)
    person.traits = in_words([in_words(it).rstrip(".") for it in as_list(traits)])
    person.unused = {key: it for key, it in record.items() if key != "type"}
    return person


def _genagent(scratch: Values, folder: Path) -> Person:
    private = scratch.pop("private_self_description", None)
    person = _described(scratch)
    person.secrets = [in_words(it) for it in as_list(private)]
    if (path := folder / "memory_stream/nodes.json").is_file():
        nodes = as_list(parse_json(read_text(path, MAX_BYTES), path))
        person.memories = [
            in_words(it.get("content") if isinstance(it, dict) else it) for it in nodes
        ]
    return person


def _profile(record: Values, names: list[str]) -> Person:
    """One of OASIS, or any other row that has a name."""
    unused = {key: record.pop(key) for key in ACCOUNT_KEYS if key in record}
    memories = [f'I once posted: "{it}"' for it in _items(record.pop("previous_tweets", None))]
    rows = {str(number): name for number, name in enumerate(names)}
    if followed := [rows.get(it, it) for it in _items(record.pop("following_agentid_list", None))]:
        memories.append(f"Online, I follow {in_words(followed)}.")
    if record.get("description") == record.get("user_char"):
        record.pop("user_char", None)
    person = _described(record)
    person.memories, person.unused = memories, unused
    return person


def _items(cell: Any) -> list[str]:
    """OASIS writes a list into a cell as Python would."""
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        cell = ast.literal_eval(cell)
    return [in_words(it) for it in as_list(cell)]


def _card(data: Values) -> Person:
    name = in_words(data.pop("name", None))

    def text(value: Any) -> str:
        named = re.sub(r"(?i)\{\{char\}\}|<char>|<bot>", lambda _: name, in_words(value))
        return re.sub(r"(?i)\{\{user\}\}|<user>", "a visitor", named)

    about, traits, scenario = (
        text(data.pop(it, None)) for it in ("description", "personality", "scenario")
    )
    book = data.get("character_book")
    entries = as_list(book.get("entries")) if isinstance(book, dict) else []
    lore = [
        it.get("content") for it in entries if isinstance(it, dict) and it.get("enabled") != "false"
    ]
    return Person(name, about, traits=traits, memories=[scenario, *map(text, lore)], unused=data)
