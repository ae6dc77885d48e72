"""Whether those who agreed to meet a resident turned up, and what the resident makes of that."""

from sim.minds.core.context import Context
from sim.minds.core.relationships import Happening, feel
from sim.minds.protocol import Thought
from sim.record.mind_events import Appointment, Source
from sim.world.clock import MINUTE
from sim.world.town import place_name

GRACE = 20 * MINUTE
EARLY = 10 * MINUTE


def meetings_due(me: Context) -> list[int]:
    """The private ones by which everyone should have come."""
    return [
        number
        for number, it in me.state.appointments.items()
        if it.accepted and it.people and not it.open_to_all
        if it.start is not None and it.start + GRACE <= me.now
    ]


def note_who_came(me: Context, meeting: Appointment) -> Thought[None]:
    """Only someone who is there can tell."""
    assert meeting.start is not None
    if not meeting.place or place_name(me.view.here) != meeting.place or meeting.is_over(me.now):
        return
    for other in (it for it in meeting.people if it in me.briefing.roster.homes):
        seen = me.state.last_seen.get(other)
        was_seen = seen and place_name(seen.address) == meeting.place
        came = other in me.view.others_here() or (
            was_seen and seen and seen.created >= meeting.start - EARLY
        )
        text = (
            f"{other} came to the {meeting.what}, as we had agreed."
            if came
            else f"{other} did not come to the {meeting.what}, though we had agreed on it."
        )
        memory = me.remember("observation", text, Source(how="inferred", cites=(meeting.source,)))
        yield from feel(me, other, [Happening(memory)])
