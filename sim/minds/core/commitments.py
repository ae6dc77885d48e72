"""Commitments: after a talk or a thought, note what was made, declined, moved or called off."""

from collections.abc import Mapping, Sequence
from typing import Any

from sim.memory.stream import Memory
from sim.minds.core.context import Context, Verdict
from sim.minds.core.news import MAY_CONCERN
from sim.minds.core.occasions import Occasion, find_occasion, read_again, read_for_a_turn
from sim.minds.core.passage import passage_of
from sim.minds.core.retrieve import closeness
from sim.minds.core.scene import Scene
from sim.minds.protocol import Thought
from sim.record.mind_events import Appointment, Block, Learned, Planned, Source
from sim.world.actions import Grounds
from sim.world.clock import DAY, HOUR, midnight
from sim.world.meeting import TOWN_MEETING, Meeting
from sim.world.town import place_name

OPEN_LASTS, PRIVATE_LASTS = 2 * HOUR, HOUR
CIVIC = 2  # a small model gives someone with a stake in a meeting little better than even odds
HOSTED = 0.25  # the odds needed: a guest gets next to none
PUBLIC = 0.7  # and a walk that is spoken of to a third gets even ones
MOST_CHECKED = 3  # of the commitments held, after one talk


def note_commitments(
    me: Context, heard: Sequence[Memory], scene: Scene | None = None
) -> Thought[bool]:
    """From the lines of one conversation, or from one thought. True if anything changed."""
    before = list(me.state.appointments)
    concerned = yield from _concerned(me, heard)
    known = []
    for number in concerned:
        known.append((yield from _bring_up_to_date(me, number, heard, scene)))
    # An author may well give two dances. In a talk, the dance is the one that is known.
    besides = [] if heard[0].kind == "background" else known
    occasion, grounds = yield from find_occasion(me, heard, besides)
    if occasion and not (_is_known(me, occasion) or _is_renamed(me, occasion, heard)):
        yield from _consider(me, occasion, grounds, heard, scene)
    return before != list(me.state.appointments)


def called_off_in(me: Context, line: Memory) -> Thought[Appointment | None]:
    """A plan with its speaker. The diary waits for the talk's end, as it may yet be moved."""
    speaker = line.said.speaker if line.said else ""
    for held in list(me.state.appointments.values()):
        is_with_them = held.accepted and speaker in held.people and not held.open_to_all
        if is_with_them and not held.is_over(me.now):
            occasion = Occasion.of(held)
            (near,) = yield from closeness(_gist(occasion), [line])
            if near >= MAY_CONCERN and (yield from read_for_a_turn(me, [line], occasion)).yes:
                return held
    return None


def consider_meeting(me: Context, meeting: Meeting, summons: Memory) -> Thought[None]:
    day, time = midnight(meeting.start), meeting.start % DAY
    occasion = Occasion(TOWN_MEETING, meeting.place, day, time, is_open=True, is_off=False)
    known = (Occasion.of(it) for it in me.state.appointments.values())
    if all((it.start, it.place) != (meeting.start, meeting.place) for it in known):
        scene = yield from Scene.around(me, [summons])
        given = {"start": meeting.start, "end": meeting.end, "proposer": meeting.chair}
        yield from _consider(me, occasion, Grounds(), [summons], scene, given)


def _concerned(me: Context, heard: Sequence[Memory]) -> Thought[list[int]]:
    said = None if _is_overheard(me, heard) else heard[0].said
    members = set(said.members) - {me.name} if said else set()
    nearness = {}
    for number, held in me.state.appointments.items():
        is_from_before = held.source not in (it.id for it in heard)
        if is_from_before and not held.is_over(me.now) and _may_change(me, held, heard):
            near = max((yield from closeness(_gist(Occasion.of(held)), heard)))
            # Between the two who arranged it, "I can't make it" is enough.
            nearness[number] = near + (not held.open_to_all and bool(members & set(held.people)))
    likeliest = sorted(nearness, key=nearness.__getitem__, reverse=True)[:MOST_CHECKED]
    return [it for it in likeliest if nearness[it] >= MAY_CONCERN]


def _may_change(me: Context, held: Appointment, heard: Sequence[Memory]) -> bool:
    """Others' talk changes a private one only if someone in it speaks, or is spoken of."""
    if held.open_to_all or not _is_overheard(me, heard):
        return True
    named = me.briefing.roster.named_in(" ".join(it.words for it in heard))
    speakers = (it.said.speaker for it in heard if it.said)
    return not {*named, *speakers}.isdisjoint((me.name, *held.people))


def _bring_up_to_date(
    me: Context, number: int, heard: Sequence[Memory], scene: Scene | None
) -> Thought[Occasion]:
    held = me.state.appointments[number]
    occasion, grounds = yield from read_again(me, heard, Occasion.of(held))
    # Had the host, or one of a pair, backed out, it would be off.
    is_bound = held.accepted and (not occasion.is_open or (held.hosting and heard[0].said))
    if occasion == Occasion.of(held) and (is_bound or _is_overheard(me, heard)):
        return occasion
    going = yield from _decide(me, occasion, grounds, heard, scene, held.accepted)
    accepted = held.accepted if going.word is None else going.yes
    if (occasion, accepted) != (Occasion.of(held), held.accepted):
        changes = {"replaces": number, "accepted": accepted}
        yield from _hold(me, held.model_copy(update=changes), occasion, heard, going)
    return occasion


def _is_known(me: Context, occasion: Occasion) -> bool:
    """Or it is nothing to arrange, as it is over, or is going on here and now."""
    start = occasion.start
    if start is not None and start <= me.now:
        is_here = occasion.place in ("", place_name(me.view.here))
        if is_here or start + PRIVATE_LASTS <= me.now:
            return True
    if occasion.day is not None and occasion.day < midnight(me.now):
        return True
    held = (Occasion.of(it) for it in me.state.appointments.values())
    return any(
        (it.time == occasion.time and occasion.place in ("", it.place))
        or (occasion.time is None and occasion.place and occasion.place == it.place)
        for it in held
        if it.day == occasion.day
    )


def _is_renamed(me: Context, occasion: Occasion, heard: Sequence[Memory]) -> bool:
    """It is already set for that very time: between these two, or else only half overheard."""
    if not heard[0].said or occasion.start is None:
        return False
    places = me.briefing.town.place_names.found_in(" ".join(it.words for it in heard))
    is_guessed = _is_overheard(me, heard) and occasion.place not in places
    return any(
        is_guessed if it.open_to_all else it.accepted and {*heard[0].said.members} & {*it.people}
        for it in me.state.appointments.values()
        if it.start == occasion.start
    )


def _consider(
    me: Context,
    occasion: Occasion,
    read: Grounds,
    heard: Sequence[Memory],
    scene: Scene | None,
    given: Mapping[str, object] = {},
) -> Thought[None]:
    is_onlooker = _is_overheard(me, heard) or heard[0].kind == "observation"
    if (is_onlooker and not occasion.is_open) or (yield from _is_for_others(me, occasion, heard)):
        return
    if heard[0].said:
        people = [name for it in heard if it.said for name in it.said.members]
    else:
        people = me.briefing.roster.named_in(heard[0].words)
    hosting = yield from _hosting(me, occasion, heard[0])
    going = hosting or (yield from _decide(me, occasion, read, heard, scene))
    draft = Appointment(
        resident=me.name,
        what=occasion.what,
        place="",
        start=None,
        end=None,
        accepted=going.yes,
        source=0,
        proposer="",
        open_to_all=occasion.is_open,
        grounds=Grounds(),
        hosting=hosting is not None,
        people=tuple(dict.fromkeys(it for it in people if it != me.name)),
    )
    yield from _hold(me, draft.model_copy(update=given), occasion, heard, going)


def _is_overheard(me: Context, heard: Sequence[Memory]) -> bool:
    return all(it.said and me.name not in it.said.members for it in heard)


def _is_for_others(me: Context, occasion: Occasion, heard: Sequence[Memory]) -> Thought[bool]:
    """To hear of someone's plans with a third person is not to be asked along."""
    lines = yield from _about(occasion, heard)
    if not (said := lines[0].said) or said.speaker == me.name:
        return False
    named = me.briefing.roster.named_in(" ".join(it.words for it in lines))
    if me.name in said.members and {*named} <= {*said.members}:
        return False
    asked: dict[str, Any] = {"after": passage_of(me, heard), "event": occasion.what}
    sort = yield from me.read("public", ("public", "private"), **asked)
    if sort.odds.get("public", 1) >= PUBLIC:
        return False
    return me.name not in said.members or not (yield from me.read("invited", **asked)).yes


def _hosting(me: Context, occasion: Occasion, memory: Memory) -> Thought[Verdict | None]:
    """By their own thought."""
    if occasion.is_off or not occasion.is_open or memory.kind not in ("background", "inner voice"):
        return None
    read = yield from me.read("hosts", after=passage_of(me, [memory]), event=occasion.what)
    return Verdict("yes", read.odds, read.grounds) if read.odds.get("yes", 0) >= HOSTED else None


def _decide(
    me: Context,
    occasion: Occasion,
    read: Grounds,
    heard: Sequence[Memory],
    scene: Scene | None,
    going: bool = False,
) -> Thought[Verdict]:
    if occasion.is_off:
        return Verdict("no", {}, read)
    is_debate = heard[0].is_summons  # which those who are against it have every reason to go to
    if occasion.is_open and not (is_debate or going):
        is_debate = (
            yield from me.read("debate", after=passage_of(me, heard), event=occasion.what)
        ).yes
    scene = scene or (yield from Scene.around(me, heard))
    return (
        yield from me.decide(
            "attend",
            matter=occasion.what,
            lean=CIVIC if is_debate else 1,
            after=scene.opening(),
            recalled=scene.unspoken(),
            occasion=occasion.what,
            going=going,
            is_debate=is_debate,
            clashes=[it.in_words(me.calendar, me.now) for it in _clashes(me, occasion)],
        )
    )


def _clashes(me: Context, occasion: Occasion) -> list[Appointment]:
    start = occasion.start
    return [
        it
        for it in me.state.appointments.values()
        if it.accepted and it.what != occasion.what and start and it.start and it.end
        if it.start < start + PRIVATE_LASTS and start < it.end
    ]


def _hold(
    me: Context, draft: Appointment, occasion: Occasion, heard: Sequence[Memory], going: Verdict
) -> Thought[None]:
    about_it = yield from _about(occasion, heard)
    source, start = about_it[0], occasion.start
    lasts = OPEN_LASTS if draft.open_to_all else PRIVATE_LASTS
    if draft.start is not None and draft.end is not None:
        lasts = draft.end - draft.start
    held = draft.model_copy(
        update={
            "place": occasion.place,
            "start": start,
            "end": None if start is None else start + lasts,
            "day": occasion.day if start is None else None,
            "time": occasion.time if start is None else None,
            "called_off": occasion.is_off,
            "source": source.id,
            "read_from": tuple(it.id for it in about_it),
            "proposer": draft.proposer or (source.said.speaker if source.said else me.name),
            "odds": going.odds,
            "grounds": going.grounds,
        }
    )
    number = me.note(held)
    if held.place and not me.state.atlas.knows(held.place):
        me.note(Learned(resident=me.name, address=held.place, event=source.id))
    words = occasion.in_words(me)
    text = f"I {'will' if held.accepted else 'will not'} go to the {words}."
    text = f"The {words} is off." if held.called_off else text
    me.remember("plan", text, Source(how="inferred", cites=(source.id,)), grounds=held.grounds)
    if held.accepted and held.place and start is not None:
        role = "hosting" if held.hosting else "attending"
        block = Block(
            start=start,
            end=start + lasts,
            activity=f"{role} the {held.what}" if me.speaks_english else held.what,
            target=held.place,
            kind="appointment",
            appointment=number,
        )
        me.note(
            Planned(resident=me.name, reason="appointment", blocks=(block,), grounds=held.grounds)
        )


def _about(occasion: Occasion, heard: Sequence[Memory]) -> Thought[list[Memory]]:
    """One at least."""
    near = yield from closeness(_gist(occasion), heard)
    bar = min(max(near), max(MAY_CONCERN, 0.75 * max(near)))
    return [it for it, cosine in zip(heard, near, strict=True) if cosine >= bar]


def _gist(occasion: Occasion) -> str:
    return f"{occasion.what} {occasion.place}".strip()
