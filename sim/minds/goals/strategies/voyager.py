"""Voyager: a curriculum picks what to learn, the model writes code, and what works is kept.

The critic is the world: a skill has worked only if the resident has more of its item afterwards.
"""

import re

from sim.minds.core.retrieve import retrieve
from sim.minds.goals.coding import callable_tools, library, master, note_unparsed, try_code
from sim.minds.goals.harness import Harness
from sim.minds.goals.ranking import most_relevant
from sim.minds.goals.skills import Code, Skill, as_skill
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.text import fold
from sim.world.actions import Grounds
from sim.world.goods import listed
from sim.world.town import whereabouts

ATTEMPTS = 4


def voyager(work: Harness) -> Thought[None]:
    failed: set[str] = set()
    while frontier := _frontier(work, failed):
        item = yield from _curriculum(work, frontier)
        if learned := (yield from _practise(work, item)):
            master(work, *learned)
        else:
            failed.add(item)
    yield from _practise(work, None)


def _frontier(work: Harness, failed: set[str]) -> list[str]:
    """What the goal needs, that no skill gets yet, and whose ingredients skills do get."""
    skills, recipes = library(work), work.me.briefing.recipes
    unlearned = [it for it in work.situation.items_wanted() if _skill_for(it) not in skills]
    needs = {it: recipes[it].needs if it in recipes else {} for it in unlearned}
    return [it for it in unlearned if it not in failed and needs[it].keys().isdisjoint(unlearned)]


def _curriculum(work: Harness, frontier: list[str]) -> Thought[str]:
    said, grounds = None, Grounds()
    if frontier[1:]:
        shape = Fields({"next": Choice(frontier)})
        said, grounds = yield from work.ask_in_situation("curriculum", shape, options=frontier)
    item = said["next"] if said else frontier[0]
    work.jot("Curriculum", [f"Learn to get {item}."], grounds)
    return item


def _practise(work: Harness, item: str | None) -> Thought[tuple[Skill, Grounds] | None]:
    """Write and run code that gets an item or, with none, that does the task itself."""
    name, aim = (_skill_for(item), f"Get one {item}.") if item else ("do_task", work.goal.task)
    skills, recipe = library(work), _recipe_for(work, item or "")
    query = " ".join([aim, *recipe])
    shown = yield from most_relevant(query, {key: it.about for key, it in skills.items()})
    count = 0 if recipe else 1 if item else work.me.settings.recall
    known = (
        (yield from retrieve(work.me, item or aim, count=count, kinds=["background"]))
        if count
        else []
    )
    code = error = ""
    for _ in range(ATTEMPTS):
        said, grounds = yield from work.ask(
            "write_skill",
            Fields({"code": Code()}),
            max_tokens=300,
            temperature=0.6 if error else 0.1,
            recalled=known,
            tools=[work.tools[it].spec for it in callable_tools(work)],
            skills=[skills[it] for it in shown],
            places=work.actor.places(),
            name=name,
            aim=aim,
            recipe=recipe,
            code=code,
            error=error,
        )
        code, before = said["code"] if said else "", work.me.view.carried.get(item or "", 0)
        try:
            skill = as_skill(code, name, aim, taken=[*skills, *work.tools])
        except SyntaxError as fault:
            error = note_unparsed(work, code, fault, grounds)
            continue
        result = yield from try_code(work, f"{skill.source}\n{name}()", grounds)
        if item and result.ok and work.me.view.carried.get(item, 0) > before:
            return skill, grounds
        error = result.text if not result.ok else "It ran, but that did not come about."
    return None


def _recipe_for(work: Harness, item: str) -> list[str]:
    if (recipe := work.me.briefing.recipes.get(item)) is None:
        return []
    where = f", and I must be {whereabouts(recipe.at)}" if recipe.at else ""
    return [f"To craft {item}, I need {listed(recipe.needs)}{where}."]


def _skill_for(item: str) -> str:
    return "get_" + re.sub(r"\W+", "_", fold(item))
