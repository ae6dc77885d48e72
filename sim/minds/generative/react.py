"""React: on seeing a person or an object, or hearing the inner voice, carry on or change course."""

import math

from sim.memory.stream import Memory
from sim.minds.generative.act import FIXING_TAKES, in_a_hurry, is_fixing
from sim.minds.generative.activities import activity_shape, as_activity
from sim.minds.generative.appointments import consider_proposal, upcoming
from sim.minds.generative.plan import HOME, replan
from sim.minds.generative.retrieve import LASTING, retrieve
from sim.minds.generative.thinker import Thinker
from sim.minds.generative.topics import pressing_topic
from sim.minds.protocol import Thought
from sim.models.shapes import YES_OR_NO, Choice, Fields, Shape, Text
from sim.record.events import Block, Decided, Decision, Planned
from sim.world.actions import Approach, Grounds, Leave
from sim.world.clock import DAY, HOUR, MINUTE
from sim.world.town import place_name
from sim.world.view import outward_activity

SHORT_REST = 20 * MINUTE
RECONSIDER_AFTER = HOUR
MEETING_TAKES = 2  # ticks, from the thought until the other is in the conversation
SEARCH_TAKES = 10 * MINUTE
REPLAN, KEEP_IN_MIND = "change plans", "keep it in mind"


def can_react_to(me: Thinker, memory: Memory) -> bool:
    """One emergency at a time; and an inner voice waits until the day is under way."""
    if memory.kind == "inner voice":
        block = me.state.agenda.block_at(me.now)
        return block is not None and block.kind != "sleep" and not is_fixing(me)
    return memory.kind != "observation" or not is_fixing(me)


def react(me: Thinker, memory: Memory) -> Thought[None]:
    if memory.kind == "observation":
        yield from _react_to_object(me, memory)
        return
    yield from consider_proposal(me, memory)
    if memory.kind == "inner voice" and all(it.source != memory.id for it in upcoming(me)):
        yield from _heed_inner_voice(me, memory)


def someone_to_talk_to(me: Thinker) -> str | None:
    """The nearest person present whom it is not too soon to think of talking to."""
    state, block = me.state, me.state.agenda.block_at(me.now)
    quiet_for = me.now - max(state.last_talk.values(), default=-me.settings.rest - DAY)
    # News is told soon, and a gathering is for talk. Other small talk waits.
    breath = min(SHORT_REST, me.settings.rest)
    chatty = quiet_for >= (breath if block and block.kind == "appointment" else me.settings.rest)
    may_tell = quiet_for >= breath and bool(upcoming(me))
    if not (chatty or may_tell or state.errands):
        return None
    if (block and block.kind == "sleep") or not (company := me.view.company()) or in_a_hurry(me):
        return None
    for name in company:
        since_considered = me.now - state.last_considered.get(name, -RECONSIDER_AFTER)
        if name in state.errands and since_considered >= MINUTE:
            return name
        if since_considered < RECONSIDER_AFTER:
            continue
        since_talking = me.now - state.last_talk[name] if name in state.last_talk else math.inf
        if chatty and since_talking >= me.settings.talk_again_after:
            return name
        if may_tell and since_talking >= RECONSIDER_AFTER and pressing_topic(me, name):
            return name
    return None


def react_to_person(me: Thinker, name: str) -> Thought[None]:
    talk, grounds = True, Grounds()
    if name not in me.state.errands:
        # Two who meet take turns to think of it, or one of their calls would be wasted.
        if me.now % (2 * MEETING_TAKES) != (MEETING_TAKES if me.name < name else 0):
            return
        topic = pressing_topic(me, name)
        recalled = yield from retrieve(
            me,
            name,
            count=max(1, me.settings.recall // 2),
            kinds=LASTING,
            least_similarity=0.3,
        )
        said, grounds = yield from me.ask(
            "approach",
            Fields({"talks": YES_OR_NO}),
            takes=1,
            recalled=recalled,
            shown=[topic.memory] if topic else [],
            other=me.called(name),
            activity=outward_activity(me.view.body),
            other_activity=me.view.company().get(name, "passing by"),
            topic=me.dated(topic.memory) if topic else "",
        )
        talk = said is not None and said["talks"] == "yes"
    choice: Decision = "talk" if talk else "carry on"
    me.note(Decided(resident=me.name, choice=choice, about=name, grounds=grounds))
    if talk:
        yield Approach(resident=me.name, other=name)


def _react_to_object(me: Thinker, seen: Memory) -> Thought[None]:
    address = seen.address
    if not (state := me.state.atlas.unusual_state(address)):
        return  # someone else has dealt with it
    kind = me.briefing.town.things[address].kind
    afterwards = f"once fixed, the {kind} is"
    fields: dict[str, Shape[str]] = {
        "problem": YES_OR_NO,
        "doing": activity_shape(),
        afterwards: Text(80),
    }
    said, grounds = yield from me.ask(
        "react", Fields(fields), takes=1, max_tokens=90, shown=[seen], thing=kind, state=state
    )
    choice: Decision = "deal with it" if said and said["problem"] == "yes" else "carry on"
    me.note(
        Decided(resident=me.name, choice=choice, about=address, memory=seen.id, grounds=grounds)
    )
    if said and choice == "deal with it":
        activity = as_activity(said["doing"], place_name(address))
        leaves = said[afterwards].rstrip(".")
        yield from _detour(me, activity, address, 3 * FIXING_TAKES, grounds, leaves)


def _heed_inner_voice(me: Thinker, voice: Memory) -> Thought[None]:
    named = me.briefing.roll.named_in(voice.text)
    people = {f"talk to {name}": name for name in named if name != me.name}
    options = [*people, REPLAN, KEEP_IN_MIND]
    said, grounds = yield from me.ask(
        "inner_voice",
        Fields({"next": Choice(options)}),
        takes=1,
        temperature=0,
        shown=[voice],
        thought=voice.text,
        options=options,
    )
    chosen = said["next"] if said else KEEP_IN_MIND
    me.note(
        Decided(
            resident=me.name,
            choice="seek" if chosen in people else "replan" if chosen == REPLAN else "carry on",
            about=people.get(chosen, "inner voice"),
            memory=voice.id,
            grounds=grounds,
        )
    )
    if chosen == REPLAN:
        yield from replan(me, voice)
    elif chosen in people:
        yield from _seek(me, people[chosen])


def _seek(me: Thinker, name: str) -> Thought[None]:
    """Look in one place. If they are not there, the errand keeps until the two next meet."""
    if name in me.view.company() or ((talk := me.view.talk) and talk.partner == name):
        return
    recalled = yield from retrieve(
        me, f"Where is {name}?", only=lambda memory: memory.worth_recalling
    )
    places = [
        HOME,
        *(place.name for place in me.state.atlas.destinations() if place.is_open(me.now)),
    ]
    said, grounds = yield from me.ask(
        "seek",
        Fields({"place": Choice(places)}),
        takes=1,
        temperature=0,
        recalled=recalled,
        other=me.called(name),
        places=places,
    )
    if said:
        place = place_name(me.persona.home) if said["place"] == HOME else said["place"]
        yield from _detour(me, f"looking for {me.called(name)}", place, SEARCH_TAKES, grounds)


def _detour(
    me: Thinker, activity: str, target: str, stay: int, grounds: Grounds, leaves: str | None = None
) -> Thought[None]:
    end = me.now + me.view.walk_to(target) + stay
    block = Block(
        start=me.now, end=end, activity=activity, target=target, kind="reaction", leaves=leaves
    )
    me.note(Planned(resident=me.name, reason="reaction", blocks=(block,), grounds=grounds))
    if me.view.talk:
        yield Leave(resident=me.name)
