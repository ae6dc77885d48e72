"""Follow the plan. No model is needed: this compares the plan with the body, and closes the gap."""

from sim.minds.core.context import Context
from sim.minds.generative.plan import AT_A_LOOSE_END, PLAN_AHEAD
from sim.minds.generative.refine import THINK_AHEAD
from sim.minds.protocol import Thought, WakeAt
from sim.record.mind_events import Block, Planned, Step
from sim.world.actions import Do, SetState
from sim.world.clock import HOUR, MINUTE
from sim.world.perception import Barred
from sim.world.town import place_name

ARRIVE_EARLY = 3 * MINUTE
TRY_AGAIN_AFTER = 2 * MINUTE
PATIENCE = 30 * MINUTE
LONGEST_WALK = 2 * HOUR
FIXING_TAKES = 2 * MINUTE


def act(me: Context, *alarms: int) -> Thought[None]:
    yield WakeAt(_next_check(me, alarms))
    body = me.view.body
    step = due_step(me)
    if step is None or me.view.talk:
        return
    if body.turned_away and me.now < body.since + TRY_AGAIN_AFTER:
        yield WakeAt(body.since + TRY_AGAIN_AFTER)
    elif (body.activity, body.target) != (step.activity, step.target):
        yield _intent(me, step)
    elif isinstance(step, Block) and step.leaves and body.arrived:
        if me.now < body.since + FIXING_TAKES:
            yield WakeAt(body.since + FIXING_TAKES)
        elif was := me.state.atlas.unusual_state(step.target):
            yield SetState(object=step.target, state=step.leaves, resident=me.name, was=was)


def due_step(me: Context) -> Step | None:
    """What to be doing now: the plan's step, or an appointment that it is time to leave for."""
    step = me.state.agenda.step_at(me.now)
    if isinstance(step, Block) and step.seeking and place_name(me.view.here) == step.target:
        room = me.view.others_here().get(step.seeking)
        step = step.model_copy(update={"target": room or step.target})
    coming = me.state.agenda.next_appointment(me.now)
    if coming is None or (isinstance(step, Block) and step.kind == "reaction"):
        return step
    body = me.view.body
    near = coming.start - me.now <= LONGEST_WALK
    on_the_way = near and (body.activity, body.target) == (coming.activity, coming.target)
    return coming if on_the_way or me.now >= _time_to_leave(me, coming) else step


def in_a_hurry(me: Context) -> bool:
    """Something is waiting to be dealt with, or the resident is due somewhere else."""
    step = due_step(me)
    expected = isinstance(step, Block) and step.kind == "appointment"
    elsewhere = step is not None and place_name(step.target) != place_name(me.view.here)
    return is_fixing(me) or (expected and elsewhere)


def is_fixing(me: Context) -> bool:
    block = me.state.agenda.block_at(me.now)
    return bool(block and block.leaves and me.state.atlas.unusual_state(block.target))


def accept_barrier(me: Context, barred: Barred) -> None:
    """Wait at the door if it may soon open; otherwise spend the rest of the block at home."""
    step = due_step(me)
    if step is None or barred.barrier == "full":
        return
    place = me.briefing.town.place_of(step.target)
    if place.name != place_name(barred.address):
        return
    if isinstance(step, Block) and step.seeking:  # no one is in
        me.note(Planned(resident=me.name, reason="barred", blocks=()))
        return
    host_may_come = isinstance(step, Block) and step.appointment and me.now < step.start + PATIENCE
    if host_may_come or (barred.barrier == "closed" and place.is_open(me.now + PATIENCE)):
        return
    block = me.state.agenda.block_at(max(me.now, step.start)) or step
    planned = isinstance(block, Block) and block.kind == "planned"
    instead = Block(
        start=me.now,
        end=block.end,
        activity=AT_A_LOOSE_END,
        target=me.persona.home,
        kind="planned" if planned else "reaction",
    )
    me.note(Planned(resident=me.name, reason="barred", blocks=(instead,)))


def _intent(me: Context, step: Step) -> Do:
    kind = step.kind if isinstance(step, Block) else "planned"
    return Do(
        resident=me.name,
        activity=step.activity,
        target=step.target,
        asleep=kind == "sleep",
        hosting=kind == "appointment",
        calling_on=step.seeking if isinstance(step, Block) else "",
    )


def _time_to_leave(me: Context, appointment: Block) -> int:
    """Or, while that is still far off, a time to think of it again: finding the way is costly."""
    if appointment.start - me.now > LONGEST_WALK:
        return appointment.start - LONGEST_WALK
    key = (appointment.start, appointment.target)
    if me.stays_until.get(key, me.now) <= me.now:
        spare = appointment.start - me.view.walk_to(appointment.target) - ARRIVE_EARLY - me.now
        # Walking the other way uses up two ticks of this in each.
        me.stays_until[key] = me.now + (spare + 1) // 2
    return me.stays_until[key]


def _next_check(me: Context, alarms: tuple[int, ...]) -> int:
    agenda = me.state.agenda
    asleep = me.view.body.asleep
    moments = [*alarms, me.now + (HOUR if asleep else THINK_AHEAD)]
    if not asleep:
        moments.append(me.now - me.now % me.settings.step + me.settings.step)  # time for a chat
    if change := agenda.next_change(me.now):
        moments += [change, change - THINK_AHEAD]
    if agenda.planned_until:
        moments.append(agenda.planned_until - PLAN_AHEAD)
    if coming := agenda.next_appointment(me.now):
        moments.append(_time_to_leave(me, coming))
    return min(moment for moment in moments if moment > me.now)
