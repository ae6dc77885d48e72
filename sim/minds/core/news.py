"""News: what there is to pass on in a memory, and who has it already.

Of a line, that is its claim. Given the line itself, a small model recites it, and the town's talk
is soon all of who said what to whom.
"""

from collections.abc import Collection, Sequence

from sim.memory.stream import Memory
from sim.minds.core.attitudes import Belief
from sim.minds.core.context import Context, Verdict
from sim.minds.core.retrieve import closeness
from sim.minds.protocol import Thought
from sim.record.mind_events import Appointment
from sim.text import mentions, split_sentences
from sim.world.town import place_name

MAY_CONCERN = 0.3  # the cosine of some words with a commitment


def is_news_to(me: Context, memory: Memory, people: Collection[str]) -> bool:
    """It is a thing to tell, and for all one knows, one of them has not heard it."""
    return _is_tellable(me, memory, people) and not {*people} <= _who_knows(me, memory)


def just_spoken_of(
    me: Context, memory: Memory, lines: Sequence[Memory], people: Collection[str]
) -> Thought[Verdict | None]:
    """Its occasion, in the hearing of all these. The diary learns that only after the talk."""
    held = _occasion_in(me, memory)
    heard = [
        it
        for it in lines
        if it.said and it.source.how == "told" and {*people} <= {*it.said.members, *it.overheard_by}
    ]
    if not (held and heard):
        return None
    occasion = held.in_words(me.calendar, me.now)
    nearness = yield from closeness(occasion, heard)
    near, line = max(zip(nearness, heard, strict=True), key=lambda it: it[0])
    if near < MAY_CONCERN or not line.said:
        return None
    speaker = me.called(line.said.speaker)
    aware = yield from me.read(
        "aware", shared=True, shown=[line], speaker=speaker, words=line.words, occasion=occasion
    )
    return aware if aware.yes else None


def adds_something(me: Context, memory: Memory) -> bool:
    """Not a line that repeats what was known, nor an overheard one that put nothing forward."""
    if not (_was_weighed(me, memory) and memory.said) or _occasion_in(me, memory):
        return True
    if me.state.beliefs.stated_in(memory.id):
        return _first_stated_in(me, memory) is not None
    return me.name in memory.said.members


def is_private_from(me: Context, memory: Memory, people: Collection[str]) -> bool:
    """It is about an arrangement with somebody else."""
    held = _occasion_in(me, memory)
    return bool(held and held.people and not (held.open_to_all or {*people} <= {*held.people}))


def gist(me: Context, memory: Memory) -> str:
    """The words in which it is to be passed on."""
    belief, held = me.state.beliefs.stated_in(memory.id), _occasion_in(me, memory)
    if held and memory.said:
        return me.dated(memory, memory.text.replace(memory.words, _from_its_name(memory, held)))
    if belief and _was_weighed(me, memory) and not held:
        return me.dated(memory, belief.statement)
    return me.dated(memory, memory.text)


def in_brief(me: Context, memory: Memory) -> str:
    """For a resident's notes. A line that was news to them is given as its claim."""
    belief = _first_stated_in(me, memory)
    if not (belief and memory.said) or _occasion_in(me, memory):
        return me.dated(memory)
    how = "thinks" if belief.is_view else "says"
    text = f"{me.called(memory.said.speaker)} {how}: {belief.statement}"
    return me.dated(memory, me.with_any_doubt(memory, text))


def _from_its_name(line: Memory, held: Appointment) -> str:
    """What came before an invitation was about something else, and would be recited with it."""
    sentences = split_sentences(line.words)
    names = [it for it in (held.what, held.place) if it]
    naming = (n for n, it in enumerate(sentences) if any(mentions(it, name) for name in names))
    first = next(naming, 0)
    return " ".join(sentences[first:]) if first else line.words


def _is_tellable(me: Context, memory: Memory, people: Collection[str]) -> bool:
    state = me.state
    is_a_tie = memory.kind == "background" and bool(memory.people)
    is_own_affair = is_a_tie or memory.id in state.secrets or is_private_from(me, memory, people)
    if is_own_affair or memory.is_summons or not memory.worth_recalling:
        return False
    if held := _occasion_in(me, memory):
        has_begun = held.start is not None and held.start <= me.now
        return not (has_begun and held.place == place_name(me.view.here))
    if state.beliefs.is_superseded(memory.id):
        return False
    if not _was_weighed(me, memory):
        return memory.id not in state.about_appointments  # as they once stood
    if not memory.said:
        return state.beliefs.stated_in(memory.id) is not None
    belief = _first_stated_in(me, memory)
    if belief is None or belief.is_view:
        return False
    return me.name not in me.briefing.roster.named_in(belief.statement)


def _who_knows(me: Context, memory: Memory) -> set[str]:
    """Those who were in earshot when it was said, in any words, and those whom one has told."""
    state = me.state
    origin = memory.source.cites[0] if memory.kind == "belief" else memory.id
    belief, held = state.beliefs.stated_in(origin), _occasion_in(me, memory)
    alike = [memory.id, origin, *(held.read_from if held else belief.evidence() if belief else ())]
    own = [line for it in alike for line in state.raised_in.get(it, ())]
    lines = (state.memories[it] for it in (*alike, *own))
    told = {name for it in alike for name in state.told.get(it, ())}
    return told.union(*((*it.said.members, *it.overheard_by) for it in lines if it.said))


def _was_weighed(me: Context, memory: Memory) -> bool:
    """It is of a kind that is read for a claim: another's line, or an inner voice."""
    is_heard = memory.said is not None and memory.source.how == "told"
    return me.settings.beliefs and (is_heard or memory.kind == "inner voice")


def _first_stated_in(me: Context, memory: Memory) -> Belief | None:
    belief = me.state.beliefs.stated_in(memory.id)
    return belief if belief and belief.evidence()[0] == memory.id else None


def _occasion_in(me: Context, memory: Memory) -> Appointment | None:
    """The coming one that it gave, or last changed."""
    coming = (it for it in me.state.appointments.values() if not it.is_over(me.now))
    return next((it for it in coming if it.source == memory.id), None)
