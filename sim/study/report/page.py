"""The report as one HTML page, with no script and nothing to fetch."""

from collections import Counter, defaultdict
from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import urlencode

from sim.study.report import charts
from sim.study.report.drawing import Series, opinion_chart
from sim.study.report.jinja import JINJA
from sim.study.spread import HOW_IN_WORDS

MOST_IN_A_RING = 10  # residents; with more, the lines hide each other
MOST_IN_A_GRID = 60


def render_page(figures: dict[str, Any], picture: str = "", replay: str = "") -> str:
    """`picture` and `replay` are addresses."""
    names = list(figures["days"])
    claims_in, repeats, talks = defaultdict(list), defaultdict(list), defaultdict(list)
    for claim in figures["audit"]["claims"] if figures["audit"] else ():
        claims_in[claim["id"].partition(".")[0]].append(claim)
        if claim["origin"]:
            repeats[claim["origin"]["claim"]].append(claim)
    for conversation in figures["conversations"]:
        for name in conversation["between"]:
            talks[name].append(conversation)
    by_id = {claim["id"]: claim for claims in claims_in.values() for claim in claims}
    return JINJA.get_template("page.html").render(
        figures,
        findings=[by_id[it] for it in (figures["audit"]["findings"] if figures["audit"] else ())],
        axis=charts.Axis(*map(datetime.fromisoformat, (figures["from"], figures["to"]))),
        steps=charts.steps,
        ring=charts.ring(names, 100) if len(names) <= MOST_IN_A_RING else None,
        grid=_grid(figures) if MOST_IN_A_RING < len(names) <= MOST_IN_A_GRID else None,
        picture=picture,
        replay=replay,
        watch=partial(_link_into, replay),
        keys=_keys(figures),
        names=names,
        claims_in=claims_in,
        repeats=repeats,
        talks=talks,
        opinion_chart=partial(_opinion_chart, figures),
        how_in_words=HOW_IN_WORDS,
    )


def render_comparison(figures: dict[str, Any]) -> str:
    runs = figures["runs"]
    ends = (min(it["from"] for it in runs), max(it["to"] for it in runs))
    return JINJA.get_template("compare.html").render(
        figures,
        axis=charts.Axis(*map(datetime.fromisoformat, ends)),
        steps=charts.steps,
        keys=_keys(*runs),
        opinion_chart=_opinion_chart,
        names=list(dict.fromkeys(name for run in runs for name in run["days"])),
        how_in_words=HOW_IN_WORDS,
    )


def _opinion_chart(figures: dict[str, Any], name: str) -> str:
    tracked, points = figures["track"][name], defaultdict(list)
    for it in (it for it in tracked["opinions"] if it["value"]):
        points[it["resident"]].append((it["time"], it["value"]))
    town = Series("The town", [(it["time"], it["mean"]) for it in tracked["town"]], is_mean=True)
    marks = [(it["time"], "broadcast") for it in figures["broadcasts"]]
    marks += [(it["time"], "meeting") for it in figures["meetings"] if it["came"]]
    return opinion_chart(tracked["opinion"], [*(Series(*it) for it in points.items()), town], marks)


def _link_into(replay: str, time: str, who: str | None, event: int) -> str:
    return f"{replay}#{urlencode({'at': time, 'who': who or '', 'tab': 'Why', 'event': event})}"


def _grid(figures: dict[str, Any]) -> dict[tuple[str, ...], dict[str, Any]]:
    pairs = figures["network"]["pairs"]
    return {tuple(it["between"][::way]): it for it in pairs for way in (1, -1)}


def _keys(*runs: dict[str, Any]) -> dict[str, charts.Key]:
    homes = {it for run in runs for it in run["homes"]}
    stays = (stay for run in runs for day in run["days"].values() for stay in day)
    visits = Counter(stay["place"] for stay in stays if stay["place"])
    return charts.keys([place for place, _ in visits.most_common()], homes)
