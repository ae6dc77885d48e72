"""Whether one remark tells a fact, denies it, only asks, or is about something else."""

import asyncio
from dataclasses import dataclass

from sim.models.shapes import YES_OR_NO, Choice, Fields, Text
from sim.record.notes import Stance
from sim.study.judge import Judge
from sim.text import words

PLAIN, LIKELY, POSSIBLE = 0.95, 0.5, 0.2  # the judge's odds
HOSTED = Fields[str](
    {"names": Choice(["a host", "a guest", "neither"]), "gathering": Text(), "place": Text()}
)
AT_ISSUE = Fields[str]({"question": Text(), "answer": YES_OR_NO})


@dataclass(frozen=True)
class Remark:
    who: str
    text: str
    earlier: "Remark | None" = None  # what it replies to


async def gist_of(judge: Judge, fact: str) -> str:
    """People tell of a gathering without its host or its hour, and have still told of it."""
    held = await judge.fill("gist", HOSTED, fact=fact)
    if held["names"] != "a host" or any(words(it) == ["none"] for it in held.values()):
        return fact
    return f"There is {held['gathering']} at {held['place']}."


class Stances:
    def __init__(self, judge: Judge, fact: str) -> None:
        self._judge, self._fact = judge, fact
        self._at_issue: dict[str, str] = {}
        self._wording = asyncio.Lock()

    async def of(self, remark: Remark) -> Stance:
        """Offered "denies" beside the other words, a small model all but never takes it."""
        shown = {"fact": self._fact, "remark": remark}
        odds = await self._judge.odds("stance", ("yes", "no", "asks"), **shown)
        if odds["yes"] >= PLAIN:
            return "tells"
        again = await self._second_look(remark) if odds["yes"] >= POSSIBLE else None
        if again and (again["tells"] >= PLAIN or min(odds["yes"], again["tells"]) > LIKELY):
            return "tells"
        if odds["asks"] > odds["no"]:
            return "asks"
        odds = await self._judge.odds("denial", ("denies", "else"), "stance", **shown)
        if odds["denies"] <= LIKELY:
            return "other"
        again = again or await self._second_look(remark)
        return "denies" if again["denies"] > LIKELY else "other"

    async def _second_look(self, remark: Remark) -> dict[Stance, float]:
        """Shown the fact, a small model finds it in a suspicion. So it is shown only a question."""
        async with self._wording:
            if not self._at_issue:
                self._at_issue = await self._judge.fill("at_issue", AT_ISSUE, fact=self._fact)
        asked = {"remark": remark, "question": self._at_issue["question"]}
        odds = await self._judge.odds("settles", ("yes", "no", "unknown"), **asked)
        same, opposite = ("yes", "no") if self._at_issue["answer"] == "yes" else ("no", "yes")
        return {"tells": odds[same], "denies": odds[opposite]}
