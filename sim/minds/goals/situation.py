"""What a resident is shown: their task, what they know and have done, and where they are."""

from collections.abc import Sequence

from sim.memory.logbook import Page
from sim.memory.stream import Memory
from sim.minds.generative.retrieve import retrieve
from sim.minds.goals.actor import Actor
from sim.minds.protocol import Thought
from sim.models.completion import CHARS_PER_TOKEN
from sim.record.events import Source
from sim.text import words
from sim.world.goods import Goal, item_key, listed
from sim.world.town import leaf, whereabouts

RELEVANT = 0.2  # the cosine of a memory and the task
SHARE_OF_PROMPT = 0.3  # for the steps so far
FAILURES_TO_GIVE_UP = 2


class Situation:
    def __init__(self, actor: Actor, goal: Goal, page: Page) -> None:
        self._actor, self._me, self._goal, self._page = actor, actor.me, goal, page
        self._known: list[Memory] = []
        self._last_sight = ""
        self.knows_more = False

    def call_to_mind(self) -> Thought[None]:
        """What bears on the task, and on each item that it needs."""
        me, goal = self._me, self._goal
        assert me.view.goal
        found: dict[int, Memory] = {}
        queries = {goal.task: me.settings.recall} | dict.fromkeys(self.items_wanted(), 1)
        for query, count in queries.items():
            recalled = yield from retrieve(
                me, query, count=count, only=_is_knowledge, least_similarity=RELEVANT
            )
            found |= {it.memory.id: it.memory for it in recalled}
        self._known = [found[it] for it in sorted(found)]
        self.knows_more = sum(map(_is_knowledge, me.state.memories)) > 2 * len(found) + 4
        opening = f"{goal.asked_by} asked of me" if goal.asked_by else "My task"
        source = Source(how="witnessed" if goal.asked_by else "given", cites=(me.view.goal[0],))
        me.remember("plan", f"{opening}: {goal.task}", source)
        self._last_sight = self._sight()

    def describe(self, results: Sequence[Memory] | None = None) -> tuple[str, list[Memory]]:
        """With the memories that it quotes. `results` stand in for the steps so far."""
        me, steps = self._me, self._page.observations
        room = SHARE_OF_PROMPT * me.settings.max_prompt * CHARS_PER_TOKEN
        while steps[1:] and sum(len(it.text) for it in steps) > room:
            steps = steps[len(steps) // 2 :]  # by halves, so that the prompt's start seldom changes
        steps = steps if results is None else steps[-1:]
        earlier = [it for it in results or () if not any(it.id in s.memories for s in steps)]
        values = {
            "task": self._goal.task,
            "rule": me.persona.instructions,
            "memories": [me.dated(it) for it in self._known] + self.recipes(),
            "done": [it.text for it in earlier] + [it.text for it in steps],
            "here": whereabouts(me.view.here),
            "carried": listed(me.view.carried),
            "in_sight": self._sight(),
        }
        made = [me.state.memories[number] for it in steps for number in it.memories]
        return me.fill_in("situation", values)[-1].content, [*self._known, *earlier, *made]

    def in_sight(self) -> str:
        self._last_sight = self._sight()
        return self._last_sight

    @property
    def has_changed(self) -> bool:
        """Someone has come or gone, whom a look would put on record."""
        return any(it not in self._last_sight for it in self._me.view.others_here())

    @property
    def looks_hopeless(self) -> bool:
        failures = sum(not it.ok for it in self._page.observations)
        return failures >= FAILURES_TO_GIVE_UP or 2 * self._page.steps_taken > self._goal.steps

    def items_named(self) -> list[str]:
        text = f" {' '.join(map(item_key, words(self._goal.task)))} "
        spelled = ((it, " ".join(map(item_key, words(it)))) for it in self._me.briefing.items)
        return [item for item, key in spelled if f" {key} " in text]

    def items_wanted(self) -> list[str]:
        """Those that the task names, and all that they are made from."""
        wanted, recipes = self.items_named(), self._me.briefing.recipes
        for item in wanted:
            wanted += (
                [it for it in recipes[item].needs if it not in wanted] if item in recipes else []
            )
        return wanted

    def recipes(self, items: Sequence[str] | None = None) -> list[str]:
        known = self._me.briefing.recipes
        wanted = ((it, known[it]) for it in items or self.items_wanted() if it in known)
        return [
            f"To craft {item}, I need {listed(how.needs)}"
            + (f", and I must be {whereabouts(how.at)}." if how.at else ".")
            for item, how in wanted
        ]

    def _sight(self) -> str:
        open_ = self._actor.stock_here()
        items = [item for stock in open_.values() for item in stock]
        things = [
            f"a locked {leaf(address)}" if spec.locked and address not in open_ else leaf(address)
            for address, spec in self._actor.objects_here().items()
            if spec.is_usable or spec.notices is not None
        ]
        people = list(self._me.view.others_here())[:12]
        return ", ".join(dict.fromkeys([*items, *things, *people])) or "nothing of use"


def _is_knowledge(memory: Memory) -> bool:
    """Not who was seen where, nor one's own handling of things, which is soon out of date."""
    seen = memory.kind == "observation"
    lasting = not seen or (
        not memory.people and memory.text.startswith(("I went", "I read", "I saw"))
    )
    return memory.worth_recalling and lasting
