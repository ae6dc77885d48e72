"""The doings of a town, in words. `run` prints them as they happen, and `replay --text` later."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sim.minds.core.attitudes import FELT, WELL_KNOWN, feelings
from sim.record import events, mind_events
from sim.record.meetings import Adjourned, Announced, Counted, MeetingEvent, NotHeld, Voted
from sim.record.mind_events import BELIEVED, Believed, Related
from sim.study.goal_lines import tell_of_goals
from sim.world.clock import Calendar, spoken_time
from sim.world.town import leaf, place_name, whereabouts

Tone = Literal["doing", "speech", "event", "thought", "fallback"]
FEW = 3  # hearers of a broadcast, who are then named
_BARRIERS = {"closed": "is closed", "private": "is private", "full": "is full"}


@dataclass(frozen=True)
class Line:
    event: int
    tick: int
    tone: Tone
    resident: str | None
    text: str


class Narrator:
    def __init__(self, calendar: Calendar, extras: Collection[str] = ()) -> None:
        """The comings and goings of `extras` are left out, as they would bury all the rest."""
        self._calendar = calendar
        self._extras = extras
        self._set_out: tuple[int, str] | None = None  # the latest tick and resident
        self._doing: dict[str, tuple[str, str]] = {}
        self._hidings: set[tuple[str, str]] = set()
        self._hearers: dict[int, set[str]] = {}
        self._held: dict[int, bool] = {}  # by belief
        self._felt: dict[tuple[str, str], list[int]] = {}

    def narrate(self, entry: events.Entry) -> Line | None:
        resident = getattr(entry.event, "resident", None)
        told = None if resident in self._extras else self._tell(entry)
        return told and Line(entry.id, entry.tick, told[0], resident, told[1])

    def _tell(self, entry: events.Entry) -> tuple[Tone, str] | None:
        match event := entry.event:
            case events.Appeared(visitor=True):
                return (
                    "event",
                    f"{event.resident}, a visitor, turns up {whereabouts(event.address)}.",
                )
            case events.Departed():
                return "event", f"{event.resident} leaves the town."
            case events.Appeared():
                return "doing", f"{event.resident} is {whereabouts(event.address)}."
            case events.Arrived() if self._is_new(event.resident, event.activity, event.target):
                return "doing", f"{event.resident} is {event.activity} {_spot(event.target)}."
            case events.TurnedAway() if self._is_new(event.resident, event.barrier, event.address):
                verb = "has to leave" if event.path else "cannot go in"
                reason = f"{leaf(event.address)} {_BARRIERS[event.barrier]}"
                return "doing", f"{event.resident} {verb}: {reason}."
            case events.ObjectChanged() if not event.by_use and (
                event.resident is None or event.state != "idle"
            ):
                thing = f"{leaf(event.object)} {whereabouts(event.object)}"
                if event.resident:
                    return "event", f"{event.resident} leaves the {thing} {event.state}."
                return "event", f"The {thing} is {event.state}."
            case Announced() | NotHeld() | Adjourned() | Voted() | Counted():
                return "event", self._of_a_meeting(entry, event)
            case events.Met(meeting=int()):
                opened = f"{event.resident} and {event.other} open the meeting"
                return "event", f"{opened} {whereabouts(event.address)}."
            case events.Broadcasted():
                few = 0 < len(event.heard_by) <= FEW
                hearers = ", ".join(event.heard_by) if few else f"{len(event.heard_by)} residents"
                return "event", f'From {event.source}, to {hearers}: "{event.text}"'
            case events.Unheard():
                return "event", f'No one hears {event.resident}\'s scripted line: "{event.text}"'
            case events.Met():
                return (
                    "doing",
                    f"{event.resident} goes up to {event.other} {whereabouts(event.address)}.",
                )
            case events.Joined():
                return "doing", f"{event.resident} joins in."
            case events.Left():
                return "doing", f"{event.resident} leaves the others to it."
            case events.Spoke():
                to = f" (to {event.listener})" if event.also_to and not event.to_all else ""
                to += " (scripted)" if event.scripted else ""
                return "speech", f'{event.resident}{to}: "{event.text}"{self._new_hearers(event)}'
            case mind_events.Decided(choice="reveal"):
                return "thought", f"{event.resident} decides to tell a secret."
            case mind_events.Decided(choice="hide") if self._is_first_hiding(event):
                return "thought", f"{event.resident} keeps a secret from {event.about}."
            case mind_events.Decided(choice="listen"):
                return "doing", f"{event.resident} listens to the {leaf(event.about)}."
            case Believed() if change := self._change_of_mind(entry.id, event):
                return "thought", f'{event.resident} {change}: "{event.statement}"'
            case Related() if self._has_turned(event):
                feeling = " and ".join(feelings(event))
                return "thought", f"{event.resident} now {feeling} {event.other}."
            case events.Whispered():
                return "event", f'{event.resident} hears an inner voice: "{event.text}"'
            case events.SetOut():
                self._set_out = (entry.tick, event.resident)
            # The author's events come first in a tick. After setting out, it is an extra's own.
            case events.KeptApart() if self._set_out != (entry.tick, event.resident):
                doing = "keeps apart from all talk" if event.apart else "joins in talk again"
                return "event", f"{event.resident} {doing}."
            case mind_events.Decided(choice="deal with it"):
                return "event", f"{event.resident} notices the {leaf(event.about)}, and goes to it."
            case mind_events.Appointment():
                what = event.in_words(self._calendar, entry.tick)
                if event.called_off:
                    return "event", f"{event.resident} takes it that the {what} is off."
                verb = "will go" if event.accepted else "will not go"
                return "event", f"{event.resident} {verb} to the {what}."
            case mind_events.Planned(reason="day" | "replan"):
                awake = (block for block in event.blocks if block.kind != "sleep")
                listed = (
                    f"{spoken_time(b.start)} {b.activity} {whereabouts(b.target)}" for b in awake
                )
                return "thought", f"{event.resident} plans: {'; '.join(listed)}."
            case mind_events.Remembered(kind="reflection"):
                return "thought", f'{event.resident} reflects: "{event.text}"'
            case mind_events.FellBack():
                return "fallback", (
                    f"No usable '{event.purpose}' reply for {event.resident}; a fallback was used."
                )
        return tell_of_goals(event)

    def _of_a_meeting(self, entry: events.Entry, event: MeetingEvent) -> str:
        match event:
            case Announced(meeting=it):
                when = f"{self._calendar.when(it.start, entry.tick)} at {it.place}"
                return f'A town meeting is called for {when}: "{it.question}"'
            case NotHeld():
                return "The meeting is not held."
            case Adjourned():
                return f"The debate ends, with {len(event.present)} present."
            case Voted():
                return f"{event.resident} votes: {event.choice}." + f' "{event.reason}"' * bool(
                    event.reason
                )
            case Counted():
                return f"The votes are counted: {event.in_words}."

    def _is_new(self, resident: str, what: str, address: str) -> bool:
        new = self._doing.get(resident) != (what, address)
        self._doing[resident] = (what, address)
        return new

    def _change_of_mind(self, number: int, event: Believed) -> str:
        """Not the everyday believing of what one is told."""
        belief, is_held = event.belief or number, event.degree >= BELIEVED
        was_held, self._held[belief] = self._held.get(belief), is_held
        if was_held is None:
            return "" if is_held else "does not agree" if event.is_view else "does not believe it"
        return "" if was_held == is_held else "now believes" if is_held else "no longer believes"

    def _has_turned(self, tie: Related) -> bool:
        """From how the author left them."""
        felt = [(it >= FELT) - (it <= -FELT) for it in (tie.liking, tie.trust)]
        pair = (tie.resident, tie.other)
        before, self._felt[pair] = self._felt.get(pair), felt
        return any(felt) and felt != before and (before is not None or tie.familiarity < WELL_KNOWN)

    def _is_first_hiding(self, decided: mind_events.Decided) -> bool:
        pair = (decided.resident, decided.about)
        is_first = pair not in self._hidings
        self._hidings.add(pair)
        return is_first

    def _new_hearers(self, spoke: events.Spoke) -> str:
        noted = self._hearers.setdefault(spoke.conversation, set())
        new = [name for name in spoke.overheard_by if name not in noted]
        noted.update(new)
        return f" (overheard by {', '.join(new)})" if new else ""


def _spot(address: str) -> str:
    place = place_name(address)
    return f"at {place}" if address == place else f"at {place} ({leaf(address)})"
