"""All that the report holds, as plain data. Keys may be added, but never changed or removed."""

from typing import Any

from sim.models.prices import Prices, total_dollars
from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.study.audit.auditor import utterances
from sim.study.audit.findings import audit_figures, evidence_figures
from sim.study.history import History, Stay
from sim.study.info import summarise_run
from sim.study.report.costs import cost_figures
from sim.study.report.meetings import meeting_figures, vote_figures
from sim.study.report.network import network_figures
from sim.study.report.opinions import opinion_figures
from sim.study.report.tracked import tracked_figures
from sim.world.town import place_name


def report_figures(run: RunReader, prices: Prices | None = None) -> dict[str, Any]:
    prices = {**run.prices, **(prices or {})}
    history, interviews = History(run), run.interviews()
    calendar, judge = history.calendar, run.meta("judge")
    said = len(utterances(history, interviews))
    return {
        "run": summarise_run(run) | {"dollars": total_dollars(run.usage(), prices)},
        "from": calendar.stamp(history.first_tick),
        "to": calendar.stamp(history.last_tick),
        "track": {
            name: tracked_figures(run, history, it) if it.fact else opinion_figures(run, it)
            for name, it in run.scenario.track.items()
        },
        "meetings": (meetings := meeting_figures(history)),
        "votes": vote_figures(meetings),
        "broadcasts": [
            {"id": entry.id, "time": calendar.stamp(entry.tick)} | it.model_dump(mode="json")
            for entry, it in history.all(events.Broadcasted)
        ],
        "network": network_figures(history),
        "days": {name: _day(history, name) for name in history.personas},
        "homes": [name for name, it in run.town.places.items() if it.private],
        "audit": audit_figures(calendar, judge, run.verdicts(), said) if judge else None,
        "cost": cost_figures(run, prices),
        "conversations": _conversations(history),
        "reflections": [
            {
                "id": entry.id,
                "time": calendar.stamp(entry.tick),
                "resident": it.resident,
                "text": it.text,
            }
            for entry, it in history.all(mind_events.Remembered)
            if it.kind == "reflection"
        ],
        "notices": [
            {"id": entry.id, "time": calendar.stamp(entry.tick)}
            | it.model_dump(include={"resident", "board", "text"})
            for entry, it in history.all(events.Posted)
        ],
        "interviews": [
            {"id": number, "time": calendar.stamp(it.tick), "caveats": it.caveats}
            | it.model_dump(exclude={"tick", "earlier"})
            | {"evidence": [evidence_figures(calendar, found) for found in it.evidence]}
            for number, it in interviews.items()
        ],
    }


def _day(history: History, name: str) -> list[dict[str, Any]]:
    arrivals = [
        (it.tick, it.event) for it in history.life(name) if isinstance(it.event, events.Arrived)
    ]

    def activities(stay: Stay) -> list[str]:
        return list(
            dict.fromkeys(it.activity for tick, it in arrivals if stay.start <= tick < stay.end)
        )

    return [
        {
            "from": history.calendar.stamp(stay.start),
            "to": history.calendar.stamp(min(stay.end, history.last_tick)),
            "place": stay.place or None,
            "asleep": stay.asleep,
            "activities": activities(stay),
        }
        for stay in history.stays[name]
    ]


def _conversations(history: History) -> list[dict[str, Any]]:
    conversations: dict[int, dict[str, Any]] = {}
    for entry, line in history.all(events.Spoke):
        time = history.calendar.stamp(entry.tick)
        first = {
            "id": line.conversation,
            "time": time,
            "place": place_name(line.address) or None,
            "between": [],
            "lines": [],
        }
        talk = conversations.setdefault(line.conversation, first)
        talk["between"] = list(dict.fromkeys((*talk["between"], line.resident, *line.audience)))
        talk["lines"].append(
            {
                "id": entry.id,
                "time": time,
                "speaker": line.resident,
                "text": line.text,
                "overheard_by": list(line.overheard_by),
                "scripted": line.scripted,
            }
        )
    return list(conversations.values())
