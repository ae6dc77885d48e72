"""A scenario's events as intents, by the tick at which each is submitted."""

from collections import defaultdict

from sim.scenario.events import MEETING_LASTS, UNNAMED_SOURCE, ScriptedEvent
from sim.scenario.schema import Scenario
from sim.world import actions
from sim.world.meeting import Meeting


def scripted_intents(scenario: Scenario) -> dict[int, list[actions.Intent]]:
    intents: dict[int, list[actions.Intent]] = defaultdict(list)
    for event in scenario.events:
        intents[scenario.first_sign_of(event)].append(intent := intent_of(event, scenario))
        if isinstance(intent, actions.Announce) and event.held is False:
            intents[intent.meeting.start].append(actions.CallOff(meeting=intent.meeting))
    return intents


def intent_of(
    event: ScriptedEvent, scenario: Scenario
) -> actions.Treatment | actions.Announce | actions.KeepApart:
    if event.object and event.state:
        return actions.SetState(object=event.object, state=event.state, noticeable=event.noticeable)
    if event.broadcast:
        is_a_place = bool(event.to) and event.to[0] in scenario.world.places
        return actions.Broadcast(
            message=event.broadcast,
            source=event.source or UNNAMED_SOURCE,
            place=event.to[0] if is_a_place else "",
            names=() if is_a_place else event.to,
        )
    if event.meeting and event.place:
        start = scenario.tick_of(event.at)
        meeting = Meeting(
            question=event.meeting,
            place=event.place,
            start=start,
            end=start + (event.lasts or MEETING_LASTS),
            chair=event.chair or "",
            options=event.vote,
        )
        return actions.Announce(meeting=meeting)
    assert event.resident
    if event.apart is not None:
        return actions.KeepApart(resident=event.resident, apart=event.apart)
    if event.say:
        return actions.Dictate(resident=event.resident, line=event.say)
    assert event.inner_voice
    return actions.Whisper(resident=event.resident, text=event.inner_voice)
