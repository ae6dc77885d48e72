"""Town meetings: who meant to come, who came, and how each voted."""

from typing import Any

from sim.record import events, mind_events
from sim.record.meetings import Adjourned, Announced, Counted, Voted
from sim.study.history import History


def meeting_figures(history: History) -> list[dict[str, Any]]:
    """What has not happened by the run's end is None."""
    return [_meeting(history, entry.id, it) for entry, it in history.all(Announced)]


def vote_figures(meetings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    keys = ("question", "time", "tally", "ballots")
    return [{key: it[key] for key in keys} for it in meetings if it["tally"] is not None]


def _meeting(history: History, number: int, announced: Announced) -> dict[str, Any]:
    meeting, stamp = announced.meeting, history.calendar.stamp
    debate = next((it for it in history.all(events.Met) if it[1].meeting == number), None)
    close = next((it for _, it in history.all(Adjourned) if it.meeting == number), None)
    came = [debate[1].resident, debate[1].other] if debate else []
    joined = (
        it for _, it in history.all(events.Joined) if debate and it.conversation == debate[0].id
    )
    came += [*(it.resident for it in joined), *(close.present if close else ())]
    going = {
        it.resident: it.accepted
        for entry, it in history.all(mind_events.Appointment)
        if (it.start, it.place) == (meeting.start, meeting.place) and entry.tick <= meeting.start
    }
    return {
        "id": number,
        "question": meeting.question,
        "place": meeting.place,
        "time": stamp(meeting.start),
        "chair": meeting.chair or None,
        "options": list(meeting.options),
        "conversation": debate[0].id if debate else None,
        "agreed": [name for name, is_going in going.items() if is_going],
        "came": list(dict.fromkeys(came)) if debate or close else None,
        "tally": next((it.tally for _, it in history.all(Counted) if it.meeting == number), None),
        "ballots": [
            {"resident": it.resident, "choice": it.choice, "odds": it.odds, "reason": it.reason}
            | {"id": entry.id, "call": it.grounds.call, "in_prompt": list(it.grounds.memories)}
            for entry, it in history.all(Voted)
            if it.meeting == number
        ],
    }
