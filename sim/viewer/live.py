"""The window's hold on a run that is still going: its pace, its troubles, and interventions."""

import time
from concurrent.futures import Future

from sim.engine.remote import Remote
from sim.errors import TownsfolkError
from sim.record.events import Spoke
from sim.text import find_name
from sim.viewer.watch import Watch
from sim.views.cards import Card, remark
from sim.views.feed import chat_cards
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
from sim.world.town import Tile, distance

LEAD_SECONDS = 0.15  # how far the town may run ahead of the picture
NOTICE_SECONDS = 6


class Live:
    def __init__(self, watch: Watch, remote: Remote, outcome: Future[None]) -> None:
        self._watch = watch
        self._remote = remote
        self._outcome = outcome
        self._notice = ("", 0.0)
        self._checked = 0.0
        self._last_moved = time.monotonic()
        self._answered = 0  # the last line to the visitor that has been put to the user
        self.visitor: str | None = None
        self.thinking: dict[str, str] = {}
        self.rejected: list[tuple[str, str, str]] = []

    @property
    def is_running(self) -> bool:
        return not self._outcome.done()

    @property
    def failure(self) -> str | None:
        error = self._outcome.exception() if self._outcome.done() else None
        if error and not isinstance(error, TownsfolkError):
            raise error
        return str(error) if error else None

    @property
    def is_behind(self) -> bool:
        """The picture shows the town's past."""
        player = self._watch.player
        return self._watch.recording.last_tick - player.position > 6 + player.rate

    @property
    def waited(self) -> float:
        """Seconds for which the picture has been held up by the model."""
        held_up = self.thinking and self._watch.player.position >= self._watch.recording.last_tick
        return time.monotonic() - self._last_moved if held_up else 0

    @property
    def notice(self) -> str:
        if time.monotonic() < self._notice[1]:
            return self._notice[0]
        match self._remote.pending() if self.is_running else []:
            case [*_, Tell() as tell]:
                return f'Waiting to say to {tell.other}: "{tell.text}"'
            case [*_, Whisper() as whisper]:
                return f'Waiting to whisper to {whisper.resident}: "{whisper.text}"'
            case [_, *_]:
                return "That will happen on the next tick."
        return ""

    @property
    def request(self) -> tuple[str, str] | None:
        """A resident, and the call of theirs that the town is waiting to have approved."""
        return self._remote.request if self.is_running else None

    def rule(self, approved: bool, feedback: str = "") -> None:
        self._remote.rule(approved, feedback)

    def update(self) -> None:
        recording, player, now = self._watch.recording, self._watch.player, time.monotonic()
        assert self._remote.tick is not None
        if self._remote.tick > recording.last_tick or not player.rate:
            self._last_moved = now
        recording.read_on(self._remote.tick)
        ahead = player.tick + 1 + round(player.rate * LEAD_SECONDS)
        self._remote.allow(ahead, player.tick if player.skipping else None)
        self.visitor = self.visitor if self.is_running else None
        self.thinking = self._remote.thinking() if self.is_running else {}
        if refusal := self._remote.take_refusal():
            self._tell_user(refusal)
        if now - self._checked > 1:
            self._checked, self.rejected = now, recording.run.rejected_replies()

    def catch_up(self) -> None:
        self._watch.go_to(max(self._watch.recording.last_tick, self._watch.player.position))
        self._watch.player.paused = False

    def whisper(self, resident: str, text: str) -> None:
        self._submit(Whisper(resident=resident, text=text))

    def dictate(self, resident: str, text: str) -> None:
        self._submit(Dictate(resident=resident, line=text))

    def broadcast(self, source: str, place: str, names: tuple[str, ...], text: str) -> None:
        source = find_name(source, self._watch.recording.personas) or source
        self._submit(Broadcast(message=text, source=source, place=place, names=names))

    def set_state(self, address: str, state: str) -> None:
        self._submit(SetState(object=address, state=state))

    def walk_in(self, name: str) -> None:
        """Beside the resident being inspected, or else in the middle of the picture."""
        watch, town = self._watch, self._watch.recording.town
        if resident := watch.recording.run.scenario.namesake_of(name):
            self._tell_user(f"{resident} lives here. Visit under another first name.")
            return
        self.catch_up()
        if host := watch.recording.state.bodies.get(watch.resident or ""):
            tile = spot_near(town, host.tile)
        else:
            middle = watch.camera.tile_at(watch.camera.view.center)
            tile = min(town.walkable, key=lambda it: (distance(it, middle), it))
        self.visitor = name.replace('"', "'")  # a memory marks what was said with these
        self._submit(Visit(visitor=self.visitor, tile=tile))
        watch.follow(self.visitor)

    def walk_to(self, tile: Tile) -> None:
        if self.visitor:
            self._submit(Visit(visitor=self.visitor, tile=tile))

    def say(self, resident: str, text: str) -> None:
        if self.visitor:
            self._submit(Tell(visitor=self.visitor, other=resident, text=text))

    def chat_with(self, resident: str) -> list[Card]:
        recording, short = self._watch.recording, self._watch.recording.short_name(resident)
        cards = chat_cards(recording, self.visitor or "", resident)
        unsaid = (
            it for it in self._remote.pending() if isinstance(it, Tell) and it.other == resident
        )
        cards += [Card(it.text, "Not yet said", dim=True) for it in unsaid]
        cards += [remark(f"{short} is thinking…")] if resident in self.thinking else []
        return cards or [remark(f"Type below, and you will walk up to {short} and say it.")]

    def explain_extra(self, name: str) -> None:
        self._tell_user(
            f"{name} is an extra, who follows a schedule and has no model to talk with."
        )

    def leave(self) -> None:
        if self.visitor:
            self._submit(Depart(visitor=self.visitor))
            self.visitor = None

    def take_turn(self) -> str | None:
        """Who has just spoken to the visitor and awaits a reply. Each line is given once."""
        state = self._watch.recording.state
        for entry in self._watch.recording.speech():
            line = entry.event
            to_visitor = isinstance(line, Spoke) and line.listener == self.visitor
            if isinstance(line, Spoke) and to_visitor and entry.id > self._answered:
                self._answered = entry.id
                return line.resident if line.conversation in state.conversations else None
        return None

    def _submit(self, intent: Intervention) -> None:
        if self.is_running:
            self._notice = ("", 0)
            self.catch_up()
            self._remote.submit(intent)
        else:
            self._tell_user("The run has ended, so the town can no longer be changed.")

    def _tell_user(self, message: str) -> None:
        self._notice = (message, time.monotonic() + NOTICE_SECONDS)
