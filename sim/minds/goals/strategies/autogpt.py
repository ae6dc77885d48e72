"""AutoGPT: in a role, criticise the last step and plan the next. Others can be sent on errands."""

from sim.minds.goals.harness import Harness
from sim.minds.protocol import Thought


def autogpt(work: Harness) -> Thought[None]:
    persona = work.me.persona
    role = persona.role or persona.about or "a resourceful resident"
    work.jot("Role", [role])
    while True:
        menu = work.menu(also=["delegate"])
        yield from work.step("cycle", reasons=("criticism", "plan"), menu=menu, role=role)
