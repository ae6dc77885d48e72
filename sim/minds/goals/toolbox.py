"""The tools that every resident with goals has, and those that a user adds."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

from sim.minds.core.retrieve import retrieve
from sim.minds.goals.actor import pick
from sim.minds.goals.harness import Harness, Stop
from sim.minds.goals.signatures import spec_of
from sim.minds.goals.tool import LONGEST_TEXT, Result, Tool, ToolCall, ToolError
from sim.minds.protocol import Compute, OwnTool, Thought
from sim.record.mind_events import Source
from sim.text import one_line
from sim.world.actions import ClaimGoal, Craft, Delegate, Move, Post, Read, Use
from sim.world.clock import MINUTE
from sim.world.goods import holds
from sim.world.town import leaf, place_name, whereabouts

Function = Callable[..., Thought[Result]]
Offers = Callable[[Harness], Iterable[str | tuple[str, ...]]]

TOOLS: dict[str, Tool[Harness]] = {}
_OF_WRITING = re.compile(
    r"\b(writ|post|publish|announc|advertis|pin\b|put (up|an? ))", re.IGNORECASE
)


def tool(wording: str, offers: Offers, special: bool = False) -> Callable[[Function], Function]:
    def as_tuples(work: Harness) -> Iterator[tuple[str, ...]]:
        return ((it,) if isinstance(it, str) else it for it in offers(work))

    def register(function: Function) -> Function:
        spec = spec_of(function, skip=2)
        TOOLS[spec.name] = Tool(spec, function, wording, as_tuples, special)
        return function

    return register


def _lying_here(work: Harness) -> dict[str, str]:
    return {item: address for address, it in work.actor.stock_here().items() for item in it}


def _receivers(work: Harness) -> dict[str, str]:
    containers = {leaf(it): it for it in work.actor.stock_here()}
    return {name: name for name in work.me.view.others_here()} | containers


def _talkers(work: Harness) -> list[str]:
    return [it for it in work.me.view.others_here() if it not in work.me.briefing.extras]


def _usable(work: Harness) -> dict[str, str]:
    return {leaf(it): it for it, spec in work.actor.objects_here().items() if spec.is_usable}


def boards(work: Harness) -> dict[str, str]:
    specs = work.actor.objects_here().items()
    return {leaf(address): address for address, spec in specs if spec.notices is not None}


def _readable(work: Harness) -> dict[str, str]:
    """Each with the address to go to, if any."""
    within_reach = _lying_here(work) | dict.fromkeys(work.me.view.carried, "")
    documents = {it: at for it, at in within_reach.items() if it in work.me.briefing.documents}
    return documents | boards(work)


def _makeable(work: Harness) -> list[str]:
    recipes = work.me.briefing.recipes.items()
    ready = ((it, how.at) for it, how in recipes if holds(work.me.view.carried, how.needs))
    return [it for it, at in ready if not at or place_name(at) == work.actor.place]


@tool("go to {place}", lambda work: [it for it in work.actor.places() if it != work.actor.place])
def go(work: Harness, call: ToolCall, place: str) -> Thought[Result]:
    """Walk to a place, and see what is there."""
    place = pick(place, work.actor.places(), "I know of no such place.")
    yield from work.actor.walk(place, "looking around")
    return work.actor.witness(f"I went to {place}, and saw {work.situation.in_sight()}.")


@tool("look", lambda work: [()] if work.situation.has_changed else [])
def look(work: Harness, call: ToolCall) -> Thought[Result]:
    """Look again at what and who is here."""
    yield from work.actor.wait(MINUTE)
    return work.actor.witness(f"I saw {work.situation.in_sight()} {whereabouts(work.actor.place)}.")


@tool("take {item}", lambda work: work.situation.worth_taking())
def take(work: Harness, call: ToolCall, item: str) -> Thought[Result]:
    """Pick up one item that is here."""
    item = pick(item, lying := _lying_here(work), f"There is none {whereabouts(work.actor.place)}.")
    yield from work.actor.walk(lying[item], f"taking the {item}")
    name = work.me.name
    return (
        yield from work.actor.attempt(Move(resident=name, item=item, source=lying[item], to=name))
    )


def _gifts(work: Harness) -> Iterable[tuple[str, str]]:
    """To anyone here, and to a container only if the task names it."""
    others, task = work.me.view.others_here(), work.goal.task.lower()
    receivers = [it for it in _receivers(work) if it in others or it.lower() in task]
    return product(work.me.view.carried, receivers)


@tool("give {item} to {receiver}", _gifts)
def give(work: Harness, call: ToolCall, item: str, receiver: str) -> Thought[Result]:
    """Hand an item that you carry to a person, or put it in a container, here."""
    item, name = pick(item, work.me.view.carried, "I carry none."), work.me.name
    to = (receivers := _receivers(work))[pick(receiver, receivers, f"{receiver} is not here.")]
    yield from work.actor.walk(work.me.view.others_here().get(to, to), f"handing over the {item}")
    return (yield from work.actor.attempt(Move(resident=name, item=item, source=name, to=to)))


@tool("use {thing}", _usable)
def use(work: Harness, call: ToolCall, thing: str) -> Thought[Result]:
    """Work, light or unlock something that is here."""
    thing = pick(thing, usable := _usable(work), "There is no such thing to use here.")
    yield from work.actor.walk(usable[thing], f"using the {thing}")
    result = yield from work.actor.attempt(Use(resident=work.me.name, object=usable[thing]))
    if not result.ok and (needed := work.me.briefing.objects[usable[thing]].needs):
        yield from work.situation.learn_need(needed)
    return result


@tool("craft {item}", _makeable)
def craft(work: Harness, call: ToolCall, item: str) -> Thought[Result]:
    """Make an item by its recipe, from what you carry."""
    recipes = work.me.briefing.recipes
    recipe = recipes[item := pick(item, recipes, "There is no recipe for it.")]
    if recipe.at and place_name(recipe.at) != work.actor.place:
        raise ToolError(f"It is made {whereabouts(recipe.at)}.")
    if holds(work.me.view.carried, recipe.needs):
        if station := recipe.at or work.me.view.here:
            yield from work.actor.walk(station, f"making {item}")
        yield from work.actor.wait(recipe.takes)
    return (yield from work.actor.attempt(Craft(resident=work.me.name, item=item)))


@tool("tell {person}: {words}", _talkers)
def say(work: Harness, call: ToolCall, person: str, words: str) -> Thought[Result]:
    """Tell something to a person who is here."""
    person = pick(person, _talkers(work), "They are not here.")
    return (yield from work.actor.speak(person, _said(words), call.grounds, wants_reply=False))


@tool("ask {person}: {question}", _talkers)
def ask(work: Harness, call: ToolCall, person: str, question: str) -> Thought[Result]:
    """Put a question to a person who is here, and hear the answer."""
    person = pick(person, _talkers(work), "They are not here.")
    question = _said(question) if "?" in question else f"{_said(question).rstrip('.')}?"
    return (yield from work.actor.speak(person, question, call.grounds, wants_reply=True))


def _unread(work: Harness) -> list[str]:
    """A board may have changed, if one has been away."""
    done = (it.called for it in work.page.steps if it.observed and it.observed.ok)
    read: set[object] = set()
    for it in done:
        read = (
            read - boards(work).keys() if it.tool == "go" else {*read, it.arguments.get("document")}
        )
    return [it for it in _readable(work) if it not in read]


def _to_write_on(work: Harness) -> list[str]:
    """Offered a board for no reason, a small model writes on it for ever."""
    return list(boards(work)) if _OF_WRITING.search(work.goal.task) else []


@tool("read {document}", _unread)
def read(work: Harness, call: ToolCall, document: str) -> Thought[Result]:
    """Read a document or a notice board that is here."""
    document = pick(document, readable := _readable(work), "There is no such thing to read here.")
    if readable[document]:
        yield from work.actor.walk(readable[document], f"reading the {document}")
    yield from work.actor.wait(MINUTE)
    what = boards(work).get(document, document)
    return (yield from work.actor.attempt(Read(resident=work.me.name, what=what)))


@tool("write on {board}: {words}", _to_write_on)
def write(work: Harness, call: ToolCall, board: str, words: str) -> Thought[Result]:
    """Put up a notice on a board that is here."""
    address = (here := boards(work))[pick(board, here, "There is no such board here.")]
    yield from work.actor.walk(address, "writing a notice")
    yield from work.actor.wait(2 * MINUTE)
    post = Post(resident=work.me.name, board=address, text=_said(words), grounds=call.grounds)
    citations = work.citations if words == work.report else ()
    return (yield from work.actor.attempt(post.model_copy(update={"citations": citations})))


@tool("recall: {topic}", lambda work: [()] if work.situation.knows_more else [])
def recall(work: Harness, call: ToolCall, topic: str) -> Thought[Result]:
    """Search your memory."""
    found = yield from retrieve(work.me, topic, count=3, only=lambda it: it.worth_recalling)
    yield from work.actor.wait(1)
    texts = " ".join(it.memory.text for it in found) or "nothing."
    return Result(f"I recall: {texts}"[:LONGEST_TEXT], True, tuple(it.memory.id for it in found))


@tool("finish: {answer}", lambda work: [()] if work.goal.wants_answer else [("done",)])
def finish(work: Harness, call: ToolCall, answer: str = "done") -> Thought[Result]:
    """Say that the task is done or, if it is a question, give the answer."""
    claim = ClaimGoal(resident=work.me.name, goal=work.id, answer=answer * work.goal.wants_answer)
    return (yield from work.actor.attempt(claim, unless=lambda: work.is_over))


@tool("abandon the task", lambda work: [()] if work.situation.looks_hopeless else [])
def give_up(work: Harness, call: ToolCall) -> Thought[Result]:
    """Stop, as the task cannot be done."""
    yield from ()
    raise Stop("gave up")


def _errands(work: Harness) -> Iterable[tuple[str, str]]:
    helpers = (it for it in work.me.view.others_here() if it in work.me.briefing.helpers)
    at_hand = {*work.me.view.carried, *_lying_here(work)}
    wanted = [it for it in work.situation.items_wanted() if it not in at_hand]
    wanted = [it for it in wanted if it not in work.me.briefing.recipes]
    return product(helpers, wanted) if not work.goal.asked_by else ()


@tool("send {person} for {item}", _errands, special=True)
def delegate(work: Harness, call: ToolCall, person: str, item: str) -> Thought[Result]:
    """Have a person who is here fetch an item, while you wait."""
    if work.goal.asked_by:
        raise ToolError("I was sent on this errand myself.")
    person = pick(person, _talkers(work), "They are not here.")
    item = pick(item, work.me.briefing.items, "There is no such item.")
    yield from work.actor.walk(work.me.view.others_here()[person], f"waiting for the {item}")
    wish = Delegate(resident=work.me.name, goal=work.id, other=person, item=item)
    return (yield from work.actor.attempt(wish, unless=lambda: work.is_over))


def _said(words: str) -> str:
    if not words:
        raise ToolError("I had no words for it.")
    return words


def as_tool(own: OwnTool) -> Tool[Harness]:
    def outcome(arguments: dict[str, Any]) -> str:
        assert own.function, "a run with a user's tools goes on only with them"
        try:
            return json.dumps([True, one_line(str(own.function(**arguments)))[:LONGEST_TEXT]])
        except Exception as error:  # whatever the user's code raises is for the model to read
            return json.dumps([False, one_line(f"{type(error).__name__}: {error}")[:LONGEST_TEXT]])

    def function(work: Harness, call: ToolCall, /, **arguments: Any) -> Thought[Result]:
        yield from work.actor.wait(own.spec.takes)
        number, result = yield Compute(lambda: outcome(arguments))
        ok, text = json.loads(result)
        if not ok:
            raise ToolError(text)
        text = f"{made.word(call)} gave: {text}"
        memory = work.me.remember("observation", text, Source(how="witnessed", cites=(number,)))
        return Result(text, True, (memory.id,))

    made = Tool[Harness](own.spec, function)
    return made
