"""A resident's steps, notes and skills. It is a fold of their events, as the viewer needs."""

from dataclasses import dataclass, field

from sim.record import events, mind_events

NO_PROGRESS = ("look", "read", "recall", "finish")  # doing these again at once gives the same


@dataclass
class LoggedStep:
    id: int
    tick: int
    called: mind_events.Called
    observed: mind_events.Observed | None = None  # None while it is under way


@dataclass
class Page:
    """Of one goal."""

    steps: list[LoggedStep] = field(default_factory=list)
    notes: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the latest, by label

    @property
    def steps_taken(self) -> int:
        return sum(not it.called.by_code for it in self.steps)

    @property
    def observations(self) -> list[mind_events.Observed]:
        return [it.observed for it in self.steps if it.observed and not it.called.by_code]

    def futile(self) -> set[str]:
        """The calls that have changed nothing, since the last that did."""
        tried = set()
        for step in reversed(self.steps):
            if not step.observed or (step.observed.ok and step.called.tool not in NO_PROGRESS):
                break
            tried.add(step.called.wording)
        return tried


class Logbook:
    def __init__(self) -> None:
        self.skills: dict[str, str] = {}  # the source of those learned in this run
        self._pages: dict[int, Page] = {}
        self._under_way: dict[int, LoggedStep] = {}

    def page(self, goal: int) -> Page:
        return self._pages.setdefault(goal, Page())

    def apply(self, entry: events.Entry) -> None:
        match event := entry.event:
            case mind_events.Called():
                step = self._under_way[entry.id] = LoggedStep(entry.id, entry.tick, event)
                self.page(event.goal).steps.append(step)
            case mind_events.Observed() if event.step in self._under_way:
                self._under_way.pop(event.step).observed = event
            case mind_events.Noted():
                self.page(event.goal).notes[event.label] = event.lines
            case mind_events.Mastered():
                self.skills[event.name] = event.source
