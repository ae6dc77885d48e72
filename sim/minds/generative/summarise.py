"""Before planning a day: what yesterday held, and how the resident now sees themselves."""

from sim.minds.core.context import Context
from sim.minds.core.retrieve import retrieve
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, sentences
from sim.record.mind_events import Summarised
from sim.world.clock import DAY, MINUTE


def summarise(me: Context) -> Thought[None]:
    recalled = yield from retrieve(
        me,
        "News, trouble and invitations, and how my life and work are going",
        count=2 * me.settings.recall,
        only=lambda memory: (
            memory.worth_recalling
            and memory.people != (me.name,)  # shown "I was sleeping", it sums the day up so
            and memory.id not in me.state.about_appointments  # "tonight" would enter the next plan
            and (memory.kind == "reflection" or me.now - memory.created <= DAY)
        ),
    )
    earlier = me.state.summary
    said, grounds = yield from me.ask(
        "summarise",
        Fields({"yesterday": sentences(2), "these days": sentences(1)}),
        takes=10 * MINUTE,
        max_tokens=160,
        recalled=recalled,
    )
    me.note(
        Summarised(
            resident=me.name,
            yesterday=said["yesterday"] if said else "",
            self_summary=said["these days"] if said else earlier.self_summary if earlier else "",
            grounds=grounds,
        )
    )
