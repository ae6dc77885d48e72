"""The report as one HTML page, with no script and nothing to fetch."""

from collections import Counter, defaultdict
from datetime import datetime
from functools import partial
from typing import Any

from sim.study.report import charts
from sim.study.report.drawing import Series, opinion_chart
from sim.study.report.jinja import JINJA
from sim.study.spread import HOW_IN_WORDS

MOST_IN_A_RING = 40  # residents; with more, the lines hide each other


def render_page(figures: dict[str, Any]) -> str:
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
        hues=_hues(figures),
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
        hues=_hues(*runs),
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


def _hues(*runs: dict[str, Any]) -> dict[str, int]:
    stays = (stay for run in runs for day in run["days"].values() for stay in day)
    visits = Counter(stay["place"] for stay in stays if stay["place"])
    return charts.hues([place for place, _ in visits.most_common()])
