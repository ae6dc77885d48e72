"""Who agreed to a gathering, who was there, and what kept each of the others away."""

from typing import Any

from sim.record import events, mind_events
from sim.scenario.events import Gathering
from sim.study.history import History
from sim.study.spread import Spread
from sim.world.clock import DAY, HOUR, MINUTE, clock_time, next_occurrence
from sim.world.town import place_name, whereabouts

LONG_ENOUGH = 10 * MINUTE  # less is passing through


def attendance(history: History, gathering: Gathering, spread: Spread | None) -> dict[str, Any]:
    """With no `spread`, it goes by the appointments' places and hours alone."""
    place, scenario = place_name(gathering.place), history.scenario
    start, end = scenario.tick_of(gathering.start), scenario.tick_of(gathering.end)
    end = end if end > start else next_occurrence(end % DAY, start + 1)
    made = {entry.id: it for entry, it in history.all(mind_events.Appointment) if entry.tick < end}
    appointments = list(made.values())
    # One that came of the news counts even with the wrong place or hour, unless a right one exists.
    news = spread.memories if spread else ()
    decisions = {it.resident: it for it in appointments if it.source in news and it.open_to_all}
    decisions |= {it.resident: it for it in appointments if _is_for(it, place, start, end)}
    for change in appointments:  # each as it last stood
        if change.replaces and made.get(change.replaces) is decisions.get(change.resident):
            decisions[change.resident] = change
    seen_until = min(end, history.last_tick)
    needed = max(1, min(LONG_ENOUGH, (seen_until - start) // 2))
    attended = [
        name
        for name in history.personas
        if _time_at(history, name, place, start, seen_until) >= needed
    ]
    absent = [name for name in history.personas if name not in attended]
    return {
        "gathering": {
            "place": place,
            "from": history.calendar.stamp(start),
            "to": history.calendar.stamp(end),
            "began": start < history.last_tick,
        },
        "agreed": [
            name for name in history.personas if name in decisions and decisions[name].accepted
        ],
        "attended": attended,
        "why_not": {
            name: _why_not(history, name, decisions.get(name), spread, place, start, seen_until)
            for name in absent
        },
    }


def _is_for(appointment: mind_events.Appointment, place: str, start: int, end: int) -> bool:
    if appointment.start is None or appointment.end is None:
        return False
    return appointment.place == place and appointment.start < end and start < appointment.end


def _time_at(history: History, name: str, place: str, start: int, end: int) -> int:
    there = (it for it in history.stays[name] if it.place == place and not it.asleep)
    return sum(max(0, min(it.end, end) - max(it.start, start)) for it in there)


def _why_not(
    history: History,
    name: str,
    decision: mind_events.Appointment | None,
    spread: Spread | None,
    place: str,
    start: int,
    end: int,
) -> str:
    if decision is None:
        if spread is None:
            return "Made no plan to go."
        if name not in spread.known_by(history.last_tick):
            return "Never heard of it."
        heard = spread.knows_since[name]
        if heard >= start:
            return f"Did not hear of it until {clock_time(heard)}."
        return f"Heard of it at {clock_time(heard)}, but made no plan to go."
    if decision.called_off:
        return "Took it to be called off."
    if not decision.accepted:
        fell_back = decision.grounds.fallback
        return (
            "The model gave no usable decision, which counts as no." if fell_back else "Declined."
        )
    if end <= start:
        return "The run ended before it began."
    if not _is_for(decision, place, start, end):
        return f"Agreed, but had it down as the {decision.in_words(history.calendar, start)}."
    doing = None
    for entry in history.life(name):
        match event := entry.event:
            case events.TurnedAway() if start - HOUR <= entry.tick < end:
                if place_name(event.address) == place:
                    return f"Agreed, but was kept out at {clock_time(entry.tick)}: {event.barrier}."
            case events.SetOut() if entry.tick <= (start + end) // 2:
                doing = event
    if doing is None or place_name(doing.target) == place:
        return "Agreed, but did not get there in time."
    return f"Agreed, but was {doing.activity} {whereabouts(doing.target)}."
