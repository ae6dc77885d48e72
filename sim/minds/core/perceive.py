"""Perceive: turn what the senses bring into memories, each with its source."""

from sim.memory.stream import EVERYDAY, Memory
from sim.minds.core.context import Context
from sim.record.mind_events import Learned, Rated, Secrecy, Source, Wanted
from sim.world import perception, view
from sim.world.actions import Grounds
from sim.world.clock import DAY, HOUR, midnight
from sim.world.meeting import TOWN_MEETING, Meeting
from sim.world.town import leaf, place_name

STILL_THERE = 2 * HOUR  # seeing someone in the same place again so soon is not a new memory
THRONG_LASTS = HOUR  # after many faces in this time, one more passer-by is not a memory
_BARRIERS = {"closed": "it was closed", "private": "it is private", "full": "it was full"}


def remember_background(me: Context) -> list[Memory]:
    """Returns the memories and the secrets."""
    given = Source(how="given")
    me.remember("identity", f"I am {me.introduce()}", given)
    for other, words in me.persona.relationships.items():
        me.remember("background", f"{other}: {words}", given, people=(other,))
    for want in me.persona.wants:
        memory = me.remember("background", f"What I want: {want}", given)
        if me.settings.wants:
            me.note(Wanted(resident=me.name, memory=memory.id))
    memories = [me.remember("background", text, given) for text in me.persona.memories]
    for secret in me.persona.secrets:
        memories.append(me.remember("background", secret.text, given))
        kept = (memories[-1].id,)
        me.note(Secrecy(resident=me.name, memories=kept, secret=True, kept_from=secret.kept_from))
    return memories


def rate_as_routine(me: Context, memory: Memory) -> Memory:
    """For what code knows to be no news: a passer-by, one's plan, and doing as one planned."""
    me.note(Rated(resident=me.name, importance={memory.id: EVERYDAY}, grounds=Grounds()))
    return memory


def perceive(me: Context, percept: perception.Percept) -> Memory | None:
    """The new memory, if the percept is worth one."""
    witnessed = Source(how="witnessed", cites=(percept.event,))
    match percept:
        case perception.Heard():
            return _hear(me, percept)
        case perception.InnerVoice():
            return me.remember(
                "inner voice", percept.text, Source(how="given", cites=(percept.event,))
            )
        case perception.HeardBroadcast(message=message) if message.title == me.name:
            return me.remember("observation", f'I announced: "{message.words}"', witnessed)
        case perception.HeardBroadcast(message=message):
            text = f'I heard from {message.title}: "{message.words}"'
            return me.remember("observation", text, _told(percept.event), read=message)
        case perception.Invited():
            return me.remember("observation", _summons(me, percept.meeting), _told(percept.event))
        case perception.SawObject():
            return _see_object(me, percept, witnessed)
        case perception.SawPerson(activity=view.WALKING) if _is_in_a_throng(me):
            pass
        case perception.SawPerson() if _is_news(me, percept.name, percept.address):
            routine = percept.activity in (view.WALKING, view.STANDING)
            return _note_doing(me, f"I saw {percept.name}", percept.name, percept, routine)
        case perception.Began() if _is_news(me, me.name, percept.address) or _off_routine(me):
            return _note_doing(me, "I was", me.name, percept, routine=not _off_routine(me))
        case perception.SawPlace() if not me.state.atlas.knows(percept.address):
            me.note(Learned(resident=me.name, address=percept.address, event=percept.event))
        case perception.Outcome():
            return me.remember("observation", percept.text, witnessed, read=percept.read)
        case perception.Barred():
            text = f"I was kept out of {leaf(percept.address)}: {_BARRIERS[percept.barrier]}."
            if next(reversed(me.state.memories)).text != text:
                return me.remember("observation", text, witnessed)
    return None


def _told(event: int) -> Source:
    return Source(how="told", cites=(event,))


def _summons(me: Context, meeting: Meeting) -> str:
    when = (midnight(meeting.start), meeting.start % DAY, me.now)
    text = f"Everyone is invited to a {me.calendar.occasion(TOWN_MEETING, meeting.place, *when)}"
    text += f', to {"vote on" if meeting.options else "discuss"}: "{meeting.question}"'
    if meeting.chair:
        text += f" {'I am' if meeting.chair == me.name else f'{meeting.chair} is'} to chair it."
    return text


def _note_doing(
    me: Context,
    opening: str,
    name: str,
    seen: perception.SawPerson | perception.Began,
    routine: bool,
) -> Memory:
    text = f"{opening} {seen.activity} {me.where(seen.address)}."
    source = Source(how="witnessed", cites=(seen.event,))
    memory = me.remember("observation", text, source, people=(name,), address=seen.address)
    return rate_as_routine(me, memory) if routine else memory


def _is_in_a_throng(me: Context) -> bool:
    faces = me.state.latest_sightings
    return len(faces) == faces.maxlen and me.now - faces[0] < THRONG_LASTS


def _is_news(me: Context, name: str, address: str) -> bool:
    last = me.state.last_seen.get(name)
    if last is None or me.now - last.created >= STILL_THERE:
        return True
    return bool(address) and place_name(last.address) != place_name(address)


def _off_routine(me: Context) -> bool:
    block = me.state.agenda.block_at(me.now)
    return block is None or block.kind != "planned"


def _see_object(me: Context, seen: perception.SawObject, source: Source) -> Memory | None:
    was_unusual = me.state.atlas.unusual_state(seen.address)
    me.note(
        Learned(
            resident=me.name,
            address=seen.address,
            event=seen.event,
            state=seen.state,
            unusual=seen.unusual,
        )
    )
    thing = f"The {me.briefing.town.things[seen.address].kind} {me.where(seen.address)}"
    if seen.unusual:
        text = f"{thing} is {seen.state}."
    elif was_unusual:
        text = f"{thing} was {was_unusual}, and is now {seen.state}."
    else:
        return None
    return me.remember("observation", text, source, address=seen.address)


def _hear(me: Context, heard: perception.Heard) -> Memory:
    said, how = heard.said, "witnessed" if heard.said.speaker == me.name else "told"
    for place in me.briefing.town.place_names.found_in(said.words):
        if not me.state.atlas.knows(place):
            me.note(Learned(resident=me.name, address=place, event=heard.event))
    return me.remember(
        "speech",
        said.as_remembered_by(me.name),
        Source.model_validate({"how": how, "cites": (heard.event,)}),
        people=(said.speaker, said.listener),
        address=me.view.here,
        said=said,
        overheard_by=heard.overheard_by,
        topic=heard.topic,
    )
