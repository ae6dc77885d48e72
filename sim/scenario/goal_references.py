"""Check what objects, recipes and goals refer to, and spell each item one way."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from sim.scenario.directory import Directory, address_key, by_key
from sim.scenario.document import Document, Location
from sim.scenario.goals import Condition, GoalSpec
from sim.scenario.goods import ObjectSpec
from sim.scenario.schema import Persona, Scenario
from sim.text import suggest
from sim.world.goods import Stock, item_key


def resolve_goals(scenario: Scenario, document: Document) -> Scenario:
    """Only if all else is right, as an item that had a mistake would be missed everywhere."""
    residents = scenario.residents
    has_any = scenario.objects or scenario.documents or scenario.recipes
    if document.mistakes or not (has_any or any(it.goals or it.carries for it in residents)):
        return scenario
    return _Resolver(scenario, document).resolved()


class _Resolver:
    def __init__(self, scenario: Scenario, document: Document) -> None:
        self._scenario, self._document = scenario, document
        directory = Directory(scenario.world.places, {})
        self._spots = by_key([*scenario.world.places, *directory.capacities])
        short = {it: address_key(re.sub("/.*/", "/", it)) for it in directory.objects}
        uses = Counter(short.values())
        self._things = {key: it for it, key in short.items() if uses[key] == 1}
        self._things |= by_key(directory.objects)
        self._people = by_key(it.name for it in scenario.residents)
        self._people = _unless_shared({it: it.split()[0] for it in self._people.values()}) | (
            self._people
        )
        stocks = [it.holds or {} for it in scenario.objects.values()]
        stocks += [*(it.carries for it in scenario.residents), dict.fromkeys(scenario.recipes, 1)]
        named = [item for stock in stocks for item in stock]
        existing = set(map(item_key, named))
        # An item is spelled as it is where it is shortest, which is in the singular.
        named += [item for it in scenario.recipes.values() for item in it.needs]
        goals = (goal for it in scenario.residents for goal in it.goals)
        named += [item for goal in goals for it in goal.until for item in it.has or ()]
        spellings = sorted(map(_bare, named), key=lambda it: (len(it), it), reverse=True)
        self._items = {item_key(it): it for it in spellings if item_key(it) in existing}
        self._objects: dict[str, ObjectSpec] = {}

    def resolved(self) -> Scenario:
        scenario = self._scenario
        for written, spec in scenario.objects.items():
            at = ("objects", written)
            if (address := self._find(written, self._things, "an object", at)) in self._objects:
                self._document.complain(at, f"'{address}' appears twice. Join the two.")
            holds = spec.holds and self._stock(spec.holds, at)
            needs = spec.needs and self._item(spec.needs, (*at, "needs"))
            self._objects[address] = spec.model_copy(update={"holds": holds, "needs": needs})
        recipes = {}
        for name, recipe in scenario.recipes.items():
            at = ("recipes", name)
            station = recipe.at and self._find(recipe.at, self._things, "an object", (*at, "at"))
            changes = {"needs": self._stock(recipe.needs, (*at, "needs")), "at": station}
            recipes[self._item(name, at)] = recipe.model_copy(update=changes)
        documents = {
            self._item(name, ("documents", name)): text for name, text in scenario.documents.items()
        }
        residents = tuple(
            self._resident(it, ("residents", index)) for index, it in enumerate(scenario.residents)
        )
        parts = {"objects": self._objects, "recipes": recipes, "documents": documents}
        return scenario.model_copy(update=parts | {"residents": residents})

    def _resident(self, persona: Persona, at: Location) -> Persona:
        goals = [self._goal(it, (*at, "goals", index)) for index, it in enumerate(persona.goals)]
        carries = self._stock(persona.carries, (*at, "carries"))
        return persona.model_copy(update={"goals": tuple(goals), "carries": carries})

    def _goal(self, goal: GoalSpec, at: Location) -> GoalSpec:
        until = (self._condition(it, (*at, "until", index)) for index, it in enumerate(goal.until))
        return goal.model_copy(update={"until": tuple(until)})

    def _condition(self, it: Condition, at: Location) -> Condition:
        def able(can: Any) -> dict[str, str]:
            known = self._objects
            return {
                key: own for key, own in self._things.items() if own in known and can(known[own])
            }

        talkers = {key: it for key, it in self._people.items() if it not in self._scenario.extras}
        holders = self._people | able(lambda spec: spec.holds is not None)
        kinds = {
            "who": (holders, "a resident, or an object with 'holds',"),
            "at": (self._spots, "a place or room"),
            "used": (able(lambda spec: spec.is_usable), "an object with a 'use'"),
            "to": (talkers, "a resident who talks"),
            "board": (able(lambda spec: spec.notices is not None), "an object with 'notices'"),
        }
        changes: dict[str, object] = {"has": it.has and self._stock(it.has, (*at, "has"))}
        for key, (known, kind) in kinds.items():
            if written := getattr(it, key):
                changes[key] = self._find(written, known, kind, (*at, key))
        return it.model_copy(update=changes)

    def _stock(self, written: Mapping[str, int], at: Location) -> Stock:
        stock: Counter[str] = Counter()
        for name, count in written.items():
            stock[self._item(name, at)] += count
        return dict(stock)

    def _item(self, written: str, at: Location) -> str:
        if item_key(written) not in self._items:
            self._document.complain(
                at,
                f"No one carries '{written}', no object holds it and no recipe makes it. "
                f"{suggest(written, self._items.values())}",
            )
        return self._items.get(item_key(written), written)

    def _find(self, written: str, known: Mapping[str, str], kind: str, at: Location) -> str:
        if address_key(written) not in known:
            hint = suggest(written, known.values())
            self._document.complain(at, f"'{written}' is not {kind} in this town. {hint}")
        return known.get(address_key(written), written)


def _unless_shared(short: Mapping[str, str]) -> dict[str, str]:
    uses = Counter(short.values())
    return {address_key(it): name for name, it in short.items() if uses[it] == 1}


def _bare(name: str) -> str:
    return re.sub(r"(?i)^(an?|the|some) ", "", name)
