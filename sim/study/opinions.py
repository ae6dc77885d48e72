"""Put each tracked opinion to everyone at intervals, and find which memories moved it."""

from collections.abc import Sequence
from functools import partial

from sim.memory.stream import Memory
from sim.minds.core.context import Context
from sim.minds.core.opinion import Standpoint, bearing_on, opinion_of
from sim.record.notes import Opinion
from sim.study.context import StudyContext
from sim.study.off_record import mind_of, think
from sim.study.together import do_all

SHIFT, SLIGHT = 0.5, 0.25  # of the scale from 1 to 5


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
        self._answers: dict[tuple[str, ...], Standpoint | None] = {}  # by what was in mind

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
        if view := await self._view(me, memories):
            leaning = view.leaning
            found = {"value": view.value, "words": view.words, "odds": tuple(leaning.odds.values())}
            found |= {"sway": leaning.sway, "memories": tuple(it.id for it in memories)}
            opinion = opinion.model_copy(update=found)
            if before and before.value and abs(view.value - before.value) >= SHIFT:
                new = [it for it in memories if it.id not in before.memories]
                effects = await self._effects(me, memories, _by_origin(new))
                opinion = opinion.model_copy(update={"effects": effects})
        if study.notebook:
            study.notebook.keep_opinion(opinion)
        return opinion

    async def _effects(
        self, me: Context, shown: list[Memory], new: list[tuple[int, list[Memory]]]
    ) -> dict[int, float]:
        """Ask with and without the new memories, and then of each half that moves the answer."""
        taken_out = [it for _, memories in new for it in memories]
        without = await self._view(me, [it for it in shown if it not in taken_out])
        with_them = await self._view(me, shown)
        if not (without and with_them) or abs(effect := with_them.value - without.value) < SLIGHT:
            return {}
        if len(new) == 1:
            return {new[0][0]: round(effect, 2)}
        earlier, later = new[: len(new) // 2], new[len(new) // 2 :]
        until_then = [it for it in shown if all(it not in memories for _, memories in later)]
        return await self._effects(me, until_then, earlier) | await self._effects(me, shown, later)

    async def _view(self, me: Context, memories: Sequence[Memory]) -> Standpoint | None:
        if (key := tuple(map(me.dated, memories))) not in self._answers:
            self._answers[key] = await think(self._study, opinion_of(me, self._statement, memories))
        return self._answers[key]


def _by_origin(memories: Sequence[Memory]) -> list[tuple[int, list[Memory]]]:
    """A change of mind goes with the words that brought it about."""
    grouped: dict[int, list[Memory]] = {}
    for it in memories:
        grouped.setdefault(it.source.cites[0] if it.kind == "belief" else it.id, []).append(it)
    return sorted(grouped.items())
