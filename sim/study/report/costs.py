"""Calls, tokens and dollars, by purpose."""

from dataclasses import asdict
from typing import Any

from sim.models.prices import Prices, total_dollars
from sim.record.reader import RunReader


def cost_figures(run: RunReader, prices: Prices) -> list[dict[str, Any]]:
    return [
        {"part": part, "purpose": key[0], "model": key[1], **asdict(usage)}
        | {"dollars": total_dollars({key: usage}, prices)}
        for part, bill in (("run", run.usage()), ("study", run.study_usage()))
        for key, usage in bill.items()
    ]
