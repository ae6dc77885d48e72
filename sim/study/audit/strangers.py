"""People and places that are named, but are neither in the town nor in what its author wrote."""

from sim.models.shapes import Fields, Items, Text
from sim.record import events
from sim.study.history import History
from sim.study.judge import Judge
from sim.text import mentions, words

MOST_NAMES = 4


class Strangers:
    def __init__(self, history: History, judge: Judge) -> None:
        self._judge = judge
        written = [history.scenario.model_dump_json(exclude={"track", "prompts"})]
        written += [it.resident for _, it in history.all(events.Appeared)]
        written += [it.text for _, it in history.all(events.Whispered)]
        written += [f"{it.source} {it.text}" for _, it in history.all(events.Broadcasted)]
        written += [it.text for _, it in history.all(events.Spoke) if it.scripted]
        written += [it.state for _, it in history.all(events.ObjectChanged) if not it.resident]
        self._written = "\n".join(written)

    async def named_in(self, claim: str) -> tuple[str, ...]:
        shape = Fields({"names": Items(Text(80), MOST_NAMES)})
        names = (await self._judge.fill("names", shape, claim=claim))["names"]
        return tuple(
            name
            for name in dict.fromkeys(names)
            if mentions(claim, name)
            and not any(mentions(self._written, it) for it in (name, *words(name)[-1:]))
        )
