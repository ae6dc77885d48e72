"""What a resident is shown: their task, what they know and have done, and where they are."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from sim.memory.logbook import Page
from sim.memory.stream import Memory
from sim.minds.core.retrieve import retrieve
from sim.minds.goals.actor import Actor
from sim.minds.protocol import Thought
from sim.models.completion import CHARS_PER_TOKEN
from sim.record.mind_events import Source
from sim.text import mentions, words
from sim.world.goods import Goal, item_key, listed
from sim.world.town import leaf, place_name, whereabouts

RELEVANT = 0.5  # the cosine of a memory and the task, unless it names one of its items
SHARE_OF_PROMPT = 0.3  # for the steps so far
FAILURES_TO_GIVE_UP = 2
DEEPEST_RECIPE = 3
MOST_PLACES = 40
NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Situation:
    def __init__(self, actor: Actor, goal: Goal, page: Page) -> None:
        self._actor, self._me, self._goal, self._page = actor, actor.me, goal, page
        self._known: list[Memory] = []
        self._found_needed: list[str] = []  # such as a key, which the task does not name
        self._last_sight = ""
        self.knows_more = False

    def call_to_mind(self) -> Thought[None]:
        """What bears on the task, and on each item that it needs."""
        me, goal = self._me, self._goal
        assert me.view.goal
        yield from self._recall([None, *self.items_wanted()])
        self.knows_more = sum(map(_is_knowledge, me.state.memories)) > 2 * len(self._known) + 4
        opening = f"{goal.asked_by} asked of me" if goal.asked_by else "My task"
        source = Source(how="witnessed" if goal.asked_by else "given", cites=(me.view.goal[0],))
        me.remember("plan", f"{opening}: {goal.task}", source)
        self._last_sight = self._sight()

    def learn_need(self, item: str) -> Thought[None]:
        """Something could not be used without it."""
        if item not in (wanted := self.items_wanted()):
            self._found_needed.append(item)
            yield from self._recall([it for it in self.items_wanted() if it not in wanted])

    def describe(self, results: Sequence[Memory] | None = None) -> tuple[str, list[Memory]]:
        """With the memories that it quotes. `results` stand in for the steps so far."""
        me, steps = self._me, self._page.observations
        room = SHARE_OF_PROMPT * me.settings.max_prompt * CHARS_PER_TOKEN
        while steps[1:] and sum(len(it.text) for it in steps) > room:
            steps = steps[len(steps) // 2 :]  # by halves, so that the prompt's start seldom changes
        steps = steps if results is None else steps[-1:]
        earlier = [it for it in results or () if not any(it.id in s.memories for s in steps)]
        missing = self._missing()
        # What is known of an item is shown only while it is missing, and then beside it.
        hints = {it: self._known_of(it) for it, how in missing.items() if not how}
        items = self.items_wanted()
        general = [it for it in self._known if not any(_names(it.text, item) for item in items)]
        values = {
            "places": self._actor.places()[:MOST_PLACES],
            "task": self._goal.task,
            "rule": me.persona.instructions,
            "memories": [me.dated(it) for it in general],
            "done": [it.text for it in earlier] + [it.text for it in steps],
            "here": whereabouts(me.view.here),
            "carried": listed(me.view.carried),
            "in_sight": self._sight(),
            "missing": [
                " ".join([f"I still need {item}{how}.", *map(me.dated, hints.get(item, ()))])
                for item, how in missing.items()
            ],
            "ahead": ""
            if any((*missing.values(), *hints.values()))
            else self._ahead(bool(missing)),
        }
        made = [me.state.memories[number] for it in steps for number in it.memories]
        shown = [*general, *(it for known in hints.values() for it in known), *earlier, *made]
        return me.fill_in("situation", values)[-1].content, shown

    def in_sight(self) -> str:
        self._last_sight = self._sight()
        return self._last_sight

    @property
    def has_changed(self) -> bool:
        """Someone has come or gone, whom a look would put on record."""
        return any(it not in self._last_sight for it in self._me.view.others_here()) and bool(
            self._page.steps
        )

    @property
    def looks_hopeless(self) -> bool:
        failures = sum(not it.ok for it in self._page.observations)
        return failures >= FAILURES_TO_GIVE_UP or 2 * self._page.steps_taken > self._goal.steps

    def items_needed(self) -> list[str]:
        named = (it for it in self._me.briefing.items if _names(self._goal.task, it))
        return [*self._found_needed, *named]

    def items_wanted(self) -> list[str]:
        """Those that are needed, and all that they are made from."""
        wanted, recipes = self.items_needed(), self._me.briefing.recipes
        for item in wanted:
            wanted += (
                [it for it in recipes[item].needs if it not in wanted] if item in recipes else []
            )
        return wanted

    def worth_taking(self) -> list[str]:
        """What lies here, but for what is in hand already and is not still needed."""
        here = dict.fromkeys(item for stock in self._actor.stock_here().values() for item in stock)
        carried, missing = self._me.view.carried, self._missing()
        return [it for it in here if it not in carried or it in missing]

    def _recall(self, items: Sequence[str | None]) -> Thought[None]:
        """None stands for the task as a whole."""
        found = {it.id: it for it in self._known}
        for item in items:
            recalled = yield from retrieve(
                self._me,
                item or self._goal.task,
                count=2 if item else self._me.settings.recall,
                only=partial(_is_knowledge, about=item),
                least_similarity=-1 if item else RELEVANT,
            )
            found |= {it.memory.id: it.memory for it in recalled}
        self._known = [found[it] for it in sorted(found)]

    def _ahead(self, searching: bool) -> str:
        """The first place that the task names, or in a search the first not yet tried."""
        task, here = self._goal.task, self._actor.place
        tried = [it.called.arguments.get("place") for it in self._page.steps] if searching else []
        named = [it for it in self._actor.places() if mentions(task, it) and it not in tried]
        return "" if here in named else min(named, key=lambda it: task.find(it), default="")

    def _how_many(self, item: str) -> int:
        said = words(self._goal.task)
        for index, word in enumerate(said):
            if _names(" ".join(said[index + 1 : index + 2 + len(words(item))]), item):
                if word.isdecimal() and len(word) < 7:
                    return int(word)
                if word in NUMBERS:
                    return NUMBERS.index(word) + 2
        return 1

    def _known_of(self, item: str) -> list[Memory]:
        """At the start, or found out since."""
        seen = (it for it in self._page.observations if it.ok)
        learned = (self._me.state.memories[number] for it in seen for number in it.memories)
        known = [it for it in (*self._known, *learned) if _is_knowledge(it, item)]
        return list({it.id: it for it in known}.values())[-2:]

    def _missing(self) -> dict[str, str]:
        """What the needed items call for that is not in hand. A small model cannot keep count."""
        recipes, spare = self._me.briefing.recipes, Counter(self._me.view.carried)
        here = {item for stock in self._actor.stock_here().values() for item in stock}

        def lack(item: str, count: int, above: tuple[str, ...]) -> list[tuple[str, str]]:
            spare[item] -= count
            if spare[item] >= 0:
                return []
            if item in here or item in above or item not in recipes or len(above) > DEEPEST_RECIPE:
                return [(item, ", which is here" if item in here else "")]
            station = place_name(recipes[item].at or self._actor.place)
            where = "here" if station == self._actor.place else whereabouts(station)
            parts = [
                it for need in recipes[item].needs.items() for it in lack(*need, (*above, item))
            ]
            return parts or [(item, f", which I can now craft {where}")]

        lacking = [
            it for item in self.items_needed() for it in lack(item, self._how_many(item), ())
        ]
        return dict(sorted(lacking, key=lambda it: not it[1].endswith("here")))

    def _sight(self) -> str:
        open_ = self._actor.stock_here()
        things = [
            f"a locked {leaf(address)}" if spec.locked and address not in open_ else leaf(address)
            for address, spec in self._actor.objects_here().items()
            if spec.is_usable or spec.notices is not None
        ]
        people = list(self._me.view.others_here())[:12]
        return (
            ", ".join(dict.fromkeys([*self.worth_taking(), *things, *people])) or "nothing of use"
        )


def _names(text: str, item: str) -> bool:
    whole, part = (" ".join(map(item_key, words(it))) for it in (text, item))
    return f" {part} " in f" {whole} "


def _is_knowledge(memory: Memory, about: str | None = None) -> bool:
    """Not who was seen where, nor one's own handling of things, which is soon out of date."""
    found_out = not memory.people and memory.text.startswith(("I went", "I read", "I saw"))
    lasting = memory.worth_recalling and (found_out or memory.kind != "observation")
    return lasting and (about is None or _names(memory.text, about))
