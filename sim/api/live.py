"""A town that is running: step it, look at it and intervene."""

import weakref
from collections.abc import Sequence
from datetime import datetime
from typing import Self

from sim.api.arguments import as_list
from sim.api.launch import Launch
from sim.api.model_thread import wait_for
from sim.api.playing import Playing
from sim.api.recorded import Run
from sim.api.results import Line, Resident, lines_of, residents_of
from sim.engine.talks import LONGEST_SILENCE
from sim.errors import BadArgument, BadInput
from sim.record.events import Spoke
from sim.record.reader import RunReader
from sim.scenario.directory import address_key, by_key
from sim.scenario.events import UNNAMED_SOURCE
from sim.scenario.fields import LONGEST_SENTENCE
from sim.study.asking import find_resident, refuse_extra, visitor_name
from sim.study.moments import span_in_ticks
from sim.study.transcript import Narrator
from sim.text import find_name, one_line, suggest
from sim.world.actions import (
    Broadcast,
    Depart,
    Dictate,
    Intervention,
    SetState,
    Tell,
    Visit,
    Whisper,
)
from sim.world.paths import spot_near


class LiveTown:
    """Its clock stands still between calls. Close it, or use `with`, to let go of the model."""

    def __init__(self, launch: Launch) -> None:
        launch.path = launch.path.absolute()  # the program may change its working folder
        self._playing = Playing(launch.path, launch.choice, launch.play)
        self._close = weakref.finalize(self, self._playing.close)  # also at exit
        self._remote, self._until = self._playing.remote, launch.until
        self.run = Run(launch.path)
        with RunReader(launch.path) as run:
            self._scenario, self._map = run.scenario, run.town
        self._narrator = Narrator(self._scenario.calendar, self._scenario.extras)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<LiveTown {self._scenario.name!r} at {self.now}>"

    @property
    def now(self) -> datetime:
        return self._scenario.calendar.datetime_of(self._tick)

    @property
    def finished(self) -> bool:
        return self._tick >= self._until

    def residents(self) -> dict[str, Resident]:
        with RunReader(self.run.path) as run:
            return residents_of(run.state_at(self._tick), self._map)

    def step(self, span: str = "10s") -> list[Line]:
        """Let this much time pass, or what is left, and give what happened."""
        began = self._tick
        self._go_to(began + span_in_ticks(span, "span"))
        return self._lines_after(began)

    def finish(self) -> Run:
        self._go_to(self._until)
        self.close()
        return self.run

    def close(self) -> None:
        """The run is kept as far as it has got, and `resume` goes on from there."""
        self._close()

    def whisper(self, resident: str, text: str) -> list[Line]:
        """Speak as a resident's inner voice. It takes one tick."""
        return self._submit(
            Whisper(resident=self._resident_who_thinks(resident), text=_checked(text, "text"))
        )

    def broadcast(
        self, text: str, *, source: str = UNNAMED_SOURCE, to: str | Sequence[str] = ()
    ) -> list[Line]:
        """To everyone, or `to` a place or some residents. It takes one tick."""
        place = find_name(to, self._map.places) if isinstance(to, str) else None
        wanted = [] if place or to == "everyone" else as_list(to)
        source = _checked(source, "source")
        return self._submit(
            Broadcast(
                message=_checked(text, "text"),
                source=find_name(source, (it.name for it in self._scenario.residents)) or source,
                place=place or "",
                names=tuple(map(self._resident_who_thinks, wanted)),
            )
        )

    def script(self, resident: str, text: str) -> list[Line]:
        """Have a resident say these very words, to whoever is in the room. It takes one tick."""
        return self._submit(
            Dictate(resident=self._resident_who_thinks(resident), line=_checked(text, "text"))
        )

    def set_state(self, address: str, state: str) -> list[Line]:
        """Put an object, such as `Cafe/kitchen/stove`, in a state. It takes one tick."""
        if (found := by_key(self._map.things).get(address_key(address))) is None:
            hint = suggest(address, self._map.things)
            raise BadInput(f"'{address}' is not an object in this town. {hint}")
        return self._submit(SetState(object=found, state=_checked(state, "state")))

    def say(self, resident: str, text: str, *, visitor: str = "Stranger") -> list[Line]:
        """A visitor walks up to a resident, says this, waits for a reply, and leaves the town."""
        name, text, began = self._resident_who_thinks(resident), _checked(text, "text"), self._tick
        visitor = _checked(visitor_name(visitor), "visitor").replace('"', "'")
        if namesake := self._scenario.namesake_of(visitor):
            raise BadArgument("visitor", f"{namesake} lives here. Visit under another first name.")
        spot = spot_near(self._map, self.residents()[name].tile)
        self._submit(Visit(visitor=visitor, tile=spot))
        if not self.finished:
            self._submit(Tell(visitor=visitor, other=name, text=text))
        while self._remote.pending() and not self.finished:
            self._go_to(self._tick + 1)
        refusal, said = self._remote.take_refusal(), self._tick
        while not (refusal or self._is_over(visitor, said)):
            self._go_to(self._tick + 1)
        if not self.finished:
            self._submit(Depart(visitor=visitor))
        if refusal:
            raise BadInput(refusal)
        return self._lines_after(began)

    @property
    def _tick(self) -> int:
        return self._until if self._remote.tick is None else self._remote.tick

    def _is_over(self, visitor: str, said: int) -> bool:
        with RunReader(self.run.path) as run:
            lines = [it.event for it in run.entries(Spoke, since=said, until=self._tick)]
        answered = any(isinstance(it, Spoke) and it.listener == visitor for it in lines)
        return answered or self.finished or self._tick > said + LONGEST_SILENCE

    def _go_to(self, tick: int) -> None:
        if self.finished:
            return
        self._check_is_open()
        self._remote.allow(tick)
        try:
            # At the end, wait for the file to be closed too.
            wait_for(self._playing.outcome, lambda: tick <= self._tick < self._until)
        finally:
            self._remote.allow(0)  # after Ctrl-C, the town does not run on unwatched

    def _submit(self, intent: Intervention) -> list[Line]:
        if self.finished:
            raise BadInput(
                f"{self.run.path} has ended. To extend it: sim.resume(path, duration='1h')."
            )
        self._check_is_open()
        began = self._tick
        self._remote.submit(intent)
        wait_for(self._playing.outcome, lambda: began < self._tick < self._until)
        return self._lines_after(began)

    def _check_is_open(self) -> None:
        if self._playing.outcome.done():
            wait_for(self._playing.outcome)  # raises whatever stopped it
            raise BadInput(f"{self.run.path} has been closed. To go on: sim.resume(path).")

    def _lines_after(self, tick: int) -> list[Line]:
        with RunReader(self.run.path) as run:
            entries = run.entries(since=tick + 1, until=self._tick)
            return lines_of(entries, self._narrator, self._scenario.calendar)

    def _resident_who_thinks(self, wanted: str) -> str:
        with RunReader(self.run.path) as run:
            refuse_extra(run, name := find_resident(run, wanted))
        return name


def _checked(text: str, argument: str) -> str:
    if not 0 < len(text := one_line(text)) <= LONGEST_SENTENCE:
        raise BadArgument(argument, f"give 1 to {LONGEST_SENTENCE} characters.")
    return text
