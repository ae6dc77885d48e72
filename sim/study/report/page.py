"""The report as one HTML page, with no script and nothing to fetch."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

import jinja2

from sim.models.prices import money
from sim.study.report import charts
from sim.study.spread import HOW_IN_WORDS

MOST_IN_A_RING = 40  # residents; with more, the lines hide each other

JINJA = jinja2.Environment(
    loader=jinja2.PackageLoader("sim.study.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
JINJA.filters |= {"thousands": "{:,}".format, "money": money}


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
        names=list(dict.fromkeys(name for run in runs for name in run["days"])),
        how_in_words=HOW_IN_WORDS,
    )


def _hues(*runs: dict[str, Any]) -> dict[str, int]:
    stays = (stay for run in runs for day in run["days"].values() for stay in day)
    visits = Counter(stay["place"] for stay in stays if stay["place"])
    return charts.hues([place for place, _ in visits.most_common()])
