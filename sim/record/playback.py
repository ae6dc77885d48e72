"""How each event changes the world. The engine and every reader share this, so they agree."""

from sim.record import events
from sim.record.meetings import Adjourned, Announced, Counted, NotHeld, Voted
from sim.world.goods import Notice
from sim.world.meeting import MeetingState
from sim.world.perception import IDLE
from sim.world.state import ActiveGoal, Body, Conversation, ObjectState, WorldState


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
            body.calling_on = event.calling_on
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
            body.turned_away, body.calling_on = True, ""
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
            talk = Conversation(members=members, last_sound=entry.tick, turn=event.resident)
            state.conversations[entry.id] = talk
            for name in members:
                state.bodies[name].conversation = entry.id
            if event.meeting:
                talk.meeting, held = event.meeting, state.meetings[event.meeting]
                held.conversation, held.came = entry.id, members
        case Announced():
            state.meetings[entry.id] = MeetingState(meeting=event.meeting)
        case Adjourned() if state.meetings[event.meeting].meeting.options:
            state.meetings[event.meeting].voters = event.present
        case Voted():
            state.meetings[event.meeting].ballots[event.resident] = event.choice
        case NotHeld() | Adjourned() | Counted():
            del state.meetings[event.meeting]
        case events.Joined() | events.Left() | events.TookTurn() | events.Spoke():
            _apply_to_talk(state, state.conversations[event.conversation], entry)
        case events.Parted():
            for name in state.conversations.pop(event.conversation).members:
                state.bodies[name].conversation = None
        case events.Stocked() | events.Moved() | events.Crafted() | events.Used() | events.Posted():
            _apply_to_goods(state, entry)
        case events.GoalSet():
            state.goals[event.resident] = ActiveGoal(id=entry.id, goal=event.goal)
        case events.GoalEnded():
            del state.goals[event.resident]
            state.requests.pop(event.resident, None)
        case events.Requested():
            state.requests[event.resident] = event.call
        case events.Ruled():
            del state.requests[event.resident]


def _apply_to_talk(state: WorldState, talk: Conversation, entry: events.Entry) -> None:
    held = state.meetings.get(talk.meeting or 0)
    match event := entry.event:
        case events.Joined():
            talk.members += (event.resident,)
            if held:
                held.came += (event.resident,)
            else:
                talk.newcomers += (event.resident,)
            state.bodies[event.resident].conversation = event.conversation
        case events.Left():
            talk.members = talk.others_than(event.resident)
            talk.newcomers = tuple(it for it in talk.newcomers if it != event.resident)
            talk.turn = None if talk.turn == event.resident else talk.turn
            state.bodies[event.resident].conversation = None
        case events.TookTurn():
            talk.turn = event.resident
        case events.Spoke():
            talk.last_sound, talk.last_speaker = entry.tick, event.resident
            talk.newcomers = tuple(it for it in talk.newcomers if it != event.resident)
            # Two who only address each other would never let a newcomer in.
            talk.turn = next(iter(talk.newcomers), None if event.to_all else event.listener)
            if held:
                talk.turn, held.speakers = None, (*held.speakers, event.resident)
            if pursuit := state.goals.get(event.resident):
                pursuit.told += [(name, event.text) for name in event.audience]


def _apply_to_goods(state: WorldState, entry: events.Entry) -> None:
    pursuit = state.goals.get(getattr(entry.event, "resident", ""))
    match event := entry.event:
        case events.Stocked():
            state.holdings[event.holder] = dict(event.items)
            state.locked += [event.holder] if event.locked else []
            for text in event.notices:
                state.notices.setdefault(event.holder, []).append(Notice(event=entry.id, text=text))
        case events.Moved():
            _add(state, event.source, event.item, -1)
            _add(state, event.to, event.item, 1)
            if pursuit and event.to != event.resident:
                pursuit.given.append((event.to, event.item))
        case events.Crafted():
            for item, count in event.used.items():
                _add(state, event.resident, item, -count)
            _add(state, event.resident, event.item, event.count)
        case events.Used():
            state.objects[event.object] = ObjectState(words=event.state, event=entry.id)
            state.locked = [it for it in state.locked if it != event.object]
            if pursuit:
                pursuit.used.append(event.object)
        case events.Posted():
            notice = Notice(event=entry.id, text=event.text, author=event.resident)
            state.notices.setdefault(event.board, []).append(notice)
            if pursuit:
                pursuit.told.append((event.board, event.text))
                pursuit.cited[event.board] = len({it.memories for it in event.citations})


def _add(state: WorldState, holder: str, item: str, count: int) -> None:
    stock = state.holdings.setdefault(holder, {})
    stock[item] = stock.get(item, 0) + count
    if stock[item] <= 0:
        del stock[item]
