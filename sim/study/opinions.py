"""Put each tracked opinion to everyone at intervals, and find which memories moved it."""

from collections.abc import Sequence
from functools import partial

from sim.memory.stream import Memory
from sim.minds.core.choose import Leaning
from sim.minds.core.context import Context
from sim.minds.core.opinion import bearing_on, opinion_of, value_of
from sim.record.notes import Opinion
from sim.study.context import StudyContext
from sim.study.off_record import mind_of, think
from sim.study.together import do_all

SHIFT = 0.5  # of the scale from 1 to 5


async def measure_opinions(study: StudyContext) -> None:
    """It goes on from what the run holds."""
    for tracked in study.history.scenario.opinions.values():
        kept, ticks = study.run.opinions(tracked.opinion), study.run.moments_of(tracked)
        pollsters = (_Pollster(study, tracked.opinion, it) for it in study.history.personas)
        work = (partial(it.follow, ticks, kept) for it in pollsters)
        await do_all(f"Asking about: {tracked.opinion[:40]}", work)


class _Pollster:
    """Of one resident."""

    def __init__(self, study: StudyContext, statement: str, name: str) -> None:
        self._study, self._statement, self._name = study, statement, name
        self._answers: dict[tuple[str, ...], Leaning | None] = {}  # by what was in mind

    async def follow(self, ticks: Sequence[int], kept: dict[tuple[str, int], Opinion]) -> None:
        before = None
        for tick in ticks:
            now = kept.get((self._name, tick)) or await self._ask(tick, before)
            before = before if now.value is None else now

    async def _ask(self, tick: int, before: Opinion | None) -> Opinion:
        study = self._study
        me = mind_of(study, self._name, tick)
        memories = await think(study, bearing_on(me, self._statement))
        opinion = Opinion(
            statement=self._statement, resident=self._name, tick=tick, model=study.judge.model
        )
        if leaning := await self._lean(me, memories):
            found = {"value": value_of(leaning), "odds": tuple(leaning.odds.values())}
            found |= {"sway": leaning.sway, "memories": tuple(it.id for it in memories)}
            opinion = opinion.model_copy(update=found)
            if before and before.value and abs(value_of(leaning) - before.value) >= SHIFT:
                effects = await self._effects(me, memories, before)
                opinion = opinion.model_copy(update={"effects": effects})
        if study.notebook:
            study.notebook.keep_opinion(opinion)
        return opinion

    async def _effects(self, me: Context, shown: list[Memory], before: Opinion) -> dict[int, float]:
        """Ask again without the new memories, and then as each is put back in its turn."""
        new = [it for it in shown if it.id not in before.memories]
        effects, last = {}, await self._lean(me, [it for it in shown if it not in new])
        for count, memory in enumerate(new, 1):
            now = await self._lean(me, [it for it in shown if it not in new[count:]])
            if last and now:
                effects[memory.id] = round(value_of(now) - value_of(last), 2)
            last = now
        return effects

    async def _lean(self, me: Context, memories: Sequence[Memory]) -> Leaning | None:
        if (key := tuple(map(me.dated, memories))) not in self._answers:
            self._answers[key] = await think(self._study, opinion_of(me, self._statement, memories))
        return self._answers[key]
