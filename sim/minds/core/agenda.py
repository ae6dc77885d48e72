"""A resident's plan as data: blocks that do not overlap, and the steps that refine them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TypeVar

from sim.record.mind_events import Block, Planned, Refined, Step
from sim.world.town import place_name

Span = TypeVar("Span", bound=Step)

_RANK = {"planned": 0, "sleep": 0, "appointment": 1, "reaction": 2}


class Agenda:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.steps: list[Step] = []
        self._laid: list[Block] = []  # whole, so that what a withdrawn one covered comes back
        self.planned_until: int | None = None

    def add_blocks(self, event: Planned) -> None:
        for block in event.blocks:
            self._laid.append(block)
            self._lay(block)
            # After a reaction, what is left of the interrupted block is thought through again.
            resumed = self.block_at(block.end) if block.kind == "reaction" else None
            end = resumed.end if resumed else block.end
            self.steps = [piece for step in self.steps for piece in _cut(step, block.start, end)]
        if event.reason == "day":
            self.planned_until = event.blocks[-1].end

    def withdraw(self, is_off: Callable[[Block], bool]) -> None:
        if any(map(is_off, self._laid)):
            self._laid, self.blocks = [it for it in self._laid if not is_off(it)], []
            for block in self._laid:
                self._lay(block)

    def _lay(self, block: Block) -> None:
        stronger = [old for old in self.blocks if _RANK[old.kind] > _RANK[block.kind]]
        self.blocks = _splice(self.blocks, [block, *stronger])

    def add_steps(self, event: Refined) -> None:
        self.steps = _splice(self.steps, event.steps)

    def block_at(self, tick: int) -> Block | None:
        return _at(self.blocks, tick)

    def step_at(self, tick: int) -> Step | None:
        """The finest thing planned for a moment: a step, or else its block."""
        block, step = self.block_at(tick), _at(self.steps, tick)
        refines = block and step and place_name(step.target) == place_name(block.target)
        return step if refines and block and block.kind == "planned" else block

    def next_appointment(self, now: int) -> Block | None:
        return next((b for b in self.blocks if b.kind == "appointment" and b.start > now), None)

    def next_change(self, now: int) -> int | None:
        coming = (_unfinished(self.blocks, now), _unfinished(self.steps, now))
        return min((it.start if it.start > now else it.end for it in coming if it), default=None)

    def forget_before(self, tick: int) -> None:
        self._laid = [block for block in self._laid if block.end > tick]
        self.blocks = [block for block in self.blocks if block.end > tick]
        self.steps = [step for step in self.steps if step.end > tick]


def _at(spans: list[Span], tick: int) -> Span | None:
    span = _unfinished(spans, tick)
    return span if span and span.start <= tick else None


def _unfinished(spans: list[Span], tick: int) -> Span | None:
    """The first that is under way or still to come."""
    index = bisect_right(spans, tick, key=attrgetter("end"))
    return spans[index] if index < len(spans) else None


def _splice(spans: list[Span], new: Iterable[Span]) -> list[Span]:
    for span in new:
        spans = [piece for old in spans for piece in _cut(old, span.start, span.end)] + [span]
    return sorted(spans, key=attrgetter("start", "end"))


def _cut(span: Span, start: int, end: int) -> list[Span]:
    """What is left of a span outside `start` to `end`."""
    if span.end <= start or span.start >= end:
        return [span]
    before = [span.model_copy(update={"end": start})] if span.start < start else []
    after = [span.model_copy(update={"start": end})] if span.end > end else []
    return before + after
