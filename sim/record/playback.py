"""How each event changes the world. The engine and every reader share this, so they agree."""

from sim.record import events
from sim.world.perception import IDLE
from sim.world.state import Body, Conversation, ObjectState, WorldState


def apply(state: WorldState, entry: events.Entry) -> None:
    match event := entry.event:
        case events.Appeared():
            state.bodies[event.resident] = Body(
                name=event.resident,
                tile=event.tile,
                event=entry.id,
                since=entry.tick,
                visitor=event.visitor,
            )
        case events.Departed():
            del state.bodies[event.resident]
        case events.SetOut():
            body = state.bodies[event.resident]
            body.activity, body.target, body.path = event.activity, event.target, event.path
            body.asleep, body.hosting, body.turned_away = event.asleep, event.hosting, False
            body.arrived, body.event, body.since = False, entry.id, entry.tick
        case events.Rerouted():
            state.bodies[event.resident].path = event.path
        case events.Arrived():
            body = state.bodies[event.resident]
            body.arrived, body.event, body.since = True, entry.id, entry.tick
        case events.TurnedAway():
            body = state.bodies[event.resident]
            body.activity, body.target, body.path = "", "", event.path
            body.asleep = body.hosting = body.arrived = False
            body.turned_away = True
            body.event, body.since = entry.id, entry.tick
        case events.ObjectChanged():
            state.objects[event.object] = ObjectState(
                words=event.state,
                event=entry.id,
                user=event.resident if event.by_use else None,
                unusual=event.resident is None and event.state != IDLE,
                noticeable=event.noticeable,
            )
        case events.KeptApart():
            state.bodies[event.resident].apart = event.apart
        case events.Met():
            members = (event.resident, event.other)
            state.conversations[entry.id] = Conversation(members=members, last_sound=entry.tick)
            for name in members:
                state.bodies[name].conversation = entry.id
        case events.Spoke():
            state.conversations[event.conversation].last_sound = entry.tick
        case events.Parted():
            for name in state.conversations.pop(event.conversation).members:
                state.bodies[name].conversation = None
