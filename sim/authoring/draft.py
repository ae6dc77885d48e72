"""Have a model draft a scenario. It names everything, a little at a time; code joins the parts."""

import random
from collections.abc import Callable, Collection, Mapping
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

from sim.errors import ModelUnavailable
from sim.minds.prompts import Prompts
from sim.models.gateway import Gateway, Question
from sim.models.shapes import Choice, Fields, Shape, Text, Unusable, sentences
from sim.progress import steps
from sim.text import fold, words

OUTDOORS = "out of doors"
KINDS_OF_PLACE = ("where people eat", "where people shop", "where people work", OUTDOORS)
KINDS_OF_PERSON = ("a woman", "a man", "a young woman", "an old man", "an old woman", "a young man")
INITIALS = "ABCDEFGHIJKLMNOPRSTVWZ"  # one each, or a small model gives everyone the same name
TRIES = 3  # with another seed each, as a name may be taken
NAME = Text(40, r"^[A-Z][A-Za-z']+( [A-Za-z']+){0,2}$")
ONE_WORD = Text(30, r"^[A-Z][a-z]+$")
THING = Text(40, r"^[a-z]+( [a-z]+){0,2}$")


async def draft_town(gateway: Gateway, about: str, residents: int, seed: int) -> dict[str, Any]:
    with steps("Drafting", 2 + len(KINDS_OF_PLACE) + 2 * residents) as advance:
        return await Drafter(gateway, about, seed, advance).draft(residents)


class Drafter:
    def __init__(
        self, gateway: Gateway, about: str, seed: int, advance: Callable[[float], None]
    ) -> None:
        self._gateway, self._about, self._seed, self._advance = gateway, about, seed, advance
        self._prompts = Prompts([Path(__file__).parent / "prompts"], {})

    async def draft(self, residents: int) -> dict[str, Any]:
        """With the keys of a scenario file, from `world` on."""
        shape = dict.fromkeys(KINDS_OF_PLACE, NAME)
        named = await self._ask("places", shape, lambda it: _all_new(list(it.values()), ()))
        places = {name: await self._place(name, kind) for kind, name in named.items()}
        people: dict[str, dict[str, Any]] = {}  # by how they are introduced
        initials = random.Random(self._seed).sample(INITIALS, len(INITIALS))
        parts = (cycle(named.values()), cycle(KINDS_OF_PERSON), cycle(initials))
        for _, place, kind, initial in zip(range(residents), *parts, strict=False):
            people |= await self._person(place, kind, initial, people)
        for (person, keys), (other, _) in pairwise([*people.items(), next(iter(people.items()))]):
            said = await self._ask("tie", {"thought": sentences(1)}, person=person, other=other)
            keys["memories"] = [said["thought"]]
        knower, keys = next(iter(people.items()))
        shape = {"news": sentences(2), "question": sentences(1)}
        story = await self._ask("news", shape, person=knower)
        keys["memories"].insert(0, story["news"])
        for keys in people.values():
            places[keys["home"]] = {"rooms": {"kitchen": ["table", "stove"], "bedroom": ["bed"]}}
        return {
            "world": {"places": places},
            "residents": list(people.values()),
            "track": {"news": {"fact": story["news"], "question": story["question"]}},
        }

    async def _place(self, name: str, kind: str) -> dict[str, Any]:
        shape = dict.fromkeys(("first", "second", "third"), THING)
        things = await self._ask("objects", shape, place=name)
        access = {"outdoor": True} if kind == OUTDOORS else {"open": "8:00-22:00"}
        return access | {"objects": list(things.values())}

    async def _person(
        self, place: str, kind: str, initial: str, others: Mapping[str, dict[str, Any]]
    ) -> dict[str, dict[str, Any]]:
        ages = Choice([str(age) for age in range(18, 86)])
        shape: dict[str, Shape[str]] = {
            "first name": Text(30, f"^{initial}[a-z]+$"),
            "surname": ONE_WORD,
        }
        shape |= {"age": ages, "job": THING, "traits": Text(80, r"^[a-z-]+(, [a-z-]+){1,2}$")}
        taken = [it["name"].split()[0] for it in others.values()]
        said = await self._ask(
            "person",
            shape,
            lambda it: _all_new(it["first name"].split()[:1], taken),
            place=place,
            kind=kind,
            initial=initial,
        )
        name, job = f"{said['first name']} {said['surname']}", said["job"].rstrip(".")
        keys = {
            "name": name,
            "age": int(said["age"]),
            "traits": said["traits"],
            "about": f"{job[0].upper()}{job[1:]} at {place}.",
            "home": f"Home of {name}",
            "wakes": "7:00",
            "sleeps": "22:30",
        }
        return {f"{name}, {job} at {place}": keys}

    async def _ask(
        self,
        prompt: str,
        shape: Mapping[str, Shape[str]],
        check: Callable[[dict[str, str]], None] | None = None,
        **values: object,
    ) -> dict[str, str]:
        messages = self._prompts.render(prompt, {"about": self._about, **values})
        question = Question(messages, Fields(shape), 150, 0.8, check, prompt)
        for _ in range(TRIES):
            self._seed += 10
            if said := await self._gateway.ask(question, seed=self._seed % 2**30):
                self._advance(1)
                # A slash divides an address, so no name has one.
                return {key: text.replace("/", "-") for key, text in said.items()}
        raise ModelUnavailable(
            f"{self._gateway.model} gave no usable '{prompt}' in {TRIES} tries, and nothing was "
            "written. Try another --seed or --model."
        )


def _all_new(names: list[str], taken: Collection[str]) -> None:
    seen = {" ".join(words(it)) for it in taken}
    for name in names:
        if (key := " ".join(words(name))) in seen or fold(name).startswith("home of "):
            raise Unusable(f"the name {name} is taken; choose another")
        seen.add(key)
