"""A finished simulation as a run: its steps become the world's events."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from sim.engine.simulation import SNAPSHOT_EVERY
from sim.errors import BadInput
from sim.exchange.smallville.maze import plain_name
from sim.exchange.smallville.memories import MemoryImporter
from sim.exchange.smallville.storage import Doing, Storage
from sim.models.choice import LOCAL
from sim.record import events, playback
from sim.record.amendments import Amendments, Restart
from sim.record.writer import RunWriter, create_run
from sim.scenario.build import build_town
from sim.scenario.directory import address_key, by_key
from sim.scenario.schema import Persona, Scenario
from sim.text import words
from sim.world.clock import TICK_SECONDS
from sim.world.state import Body, WorldState
from sim.world.town import Rect, Tile, Town, place_name


@dataclass
class Chat:
    lines: list[tuple[str, str]]
    began: int
    ends: int
    said: int = 0


def record(storage: Storage, scenario: Scenario, path: Path, notes: list[str]) -> None:
    town = build_town(scenario)
    # A resumed run goes on from the memories, as there are no replies to re-execute it from.
    amendments = Amendments(restarts=(Restart(tick=scenario.last_tick, calls=0),))
    meta = {
        "townsfolk": version("townsfolk"),
        "scenario": scenario.model_dump_json(by_alias=True),
        "town": town.model_dump_json(),
        "course": amendments.model_dump_json(),
        "sources": json.dumps(scenario.sources),
        "imported": "Smallville",
        "model": "unrecorded",
        "served": "server",
        "embedder": LOCAL,
    }
    create_run(path, meta)
    replay = _Replay(storage, scenario, town, notes)
    with RunWriter(path) as writer:
        for entries in replay.ticks():
            at_the_end = replay.state.tick == scenario.last_tick
            snapshot = at_the_end or replay.state.tick % SNAPSHOT_EVERY == 0
            writer.save_tick(entries, replay.state, snapshot, finished=at_the_end)


class _Replay:
    def __init__(self, storage: Storage, scenario: Scenario, town: Town, notes: list[str]) -> None:
        self._town, self._first, self._last = town, scenario.first_tick, scenario.last_tick
        self._addresses = by_key([*town.places, *town.rooms, *town.things])
        steps = {it.name: _steps_of(storage, town, it, notes) for it in scenario.residents}
        self._lives = {name: _by_tick(storage, scenario, it) for name, it in steps.items()}
        self.state = WorldState(tick=self._first - 1)
        self._entries: list[events.Entry] = []
        self._last_id = 0
        self._described: dict[str, str] = {}
        self._chats: dict[int, Chat] = {}
        self._minds = {
            it.name: MemoryImporter(
                it, storage.nodes(it.name), scenario.calendar, self.state, self._note
            )
            for it in scenario.residents
        }

    def ticks(self) -> Iterator[list[events.Entry]]:
        while self.state.tick < self._last:
            self.state.advance()
            for name in self._lives if self.state.tick == self._first else ():
                tile = self._doing(name).movement
                address = self._town.address_at(tile)
                self._note(events.Appeared(resident=name, tile=tile, address=address))
            for number, chat in list(self._chats.items()):
                self._go_on_with(number, chat)
            for body in self.state.bodies.values():
                self._begin_chat(body)
                self._act(body)
            for mind in self._minds.values():
                mind.catch_up(at_the_end=self.state.tick == self._last)
            yield self._entries
            self._entries = []

    def _act(self, body: Body) -> None:
        doing, name = self._doing(body.name), body.name
        if not doing.chat and doing.description != self._described.get(name):
            self._described[name] = doing.description
            activity, _, written = doing.description.rpartition(" @ ")
            activity, path = activity or written, self._walk_ahead(name)
            end = self._town.address_at(path[-1] if path else body.tile)
            asleep = words(activity)[:1] in (["sleeping"], ["asleep"])
            target = self._address(written) or end
            self._note(
                events.SetOut(
                    resident=name, activity=activity, target=target, path=path, asleep=asleep
                )
            )
        elif not body.path and (path := self._walk_ahead(name)):
            self._note(events.Rerouted(resident=name, path=path))
        is_there = place_name(self._town.address_at(body.tile)) == place_name(body.target)
        if body.target and is_there and not (body.arrived or body.path or doing.chat):
            self._note(events.Arrived(resident=name, activity=body.activity, target=body.target))

    def _walk_ahead(self, name: str) -> tuple[Tile, ...]:
        """Until they stand still, or take up something else."""
        now, path, ahead = self._doing(name), [], 1
        while (then := self._doing(name, ahead)).movement != self._doing(name, ahead - 1).movement:
            path.append(then.movement)
            ahead += 1
            if then.description != now.description:
                break
        return tuple(path)

    def _begin_chat(self, body: Body) -> None:
        name, lines = body.name, self._doing(body.name).chat
        if not lines or body.conversation or self._minds[name].has_had(lines):
            return
        others = (it for it in self.state.bodies.values() if it is not body and not it.conversation)
        other = next((it.name for it in others if self._doing(it.name).chat == lines), None)
        if other is None or lines[0][0] == other:
            return
        now, length = self.state.tick, 1
        while now + length < self._last and self._doing(name, length).chat == lines:
            length += 1
        address = self._town.address_at(body.tile)
        met = self._note(events.Met(resident=name, other=other, address=address))
        self._chats[met] = Chat(lines, now, now + length)

    def _go_on_with(self, number: int, chat: Chat) -> None:
        """The original has a whole chat at once. Its lines are spread over the time it took."""
        members = self.state.conversations[number].members
        share = (self.state.tick - chat.began) / (chat.ends - chat.began)
        while chat.said < len(chat.lines) and chat.said <= share * len(chat.lines):
            named, text = chat.lines[chat.said]
            speaker = named if named in members else members[chat.said % 2]
            line = events.Spoke(
                resident=speaker,
                listener=members[speaker == members[0]],
                text=text,
                conversation=number,
                address=self._town.address_at(self.state.bodies[speaker].tile),
            )
            spoken, chat.said = self._note(line), chat.said + 1
            for name in members:
                self._minds[name].hear(spoken, line, chat.lines)
        if self.state.tick >= chat.ends:
            self._note(events.Parted(conversation=number))
            del self._chats[number]

    def _address(self, written: str) -> str:
        """As much of `world:sector:arena:object` as is on the map."""
        parts = [plain_name(it) for it in written.split(":")[1:]]
        keys = (address_key("/".join(parts[:depth])) for depth in (3, 2, 1))
        return next((self._addresses[it] for it in keys if it in self._addresses), "")

    def _doing(self, name: str, ahead: int = 0) -> Doing:
        return self._lives[name][min(self.state.tick + ahead, self._last) - self._first]

    def _note(self, event: events.Event) -> int:
        self._last_id += 1
        self._entries.append(entry := events.Entry(self._last_id, self.state.tick, event))
        playback.apply(self.state, entry)
        return entry.id


def _steps_of(
    storage: Storage, town: Town, persona: Persona, notes: list[str]
) -> list[tuple[int, Doing]]:
    name, whole = persona.name, Rect(0, 0, len(town.rows[0]), len(town.rows))
    own = [(step, people[name]) for step, people in storage.steps.items() if name in people]
    lost = sum(not whole.holds(it.movement) for _, it in own)
    if 2 * lost > len(own):
        raise BadInput(f"{storage.folder}: most of {name}'s steps leave the map. Check --map.")
    if lost:
        notes.append(f"{lost} of {name}'s steps leave the map, so they stand still for those.")
    tile, steps = persona.starts_on or town.place_of(persona.home).doorstep, []
    for step, doing in own:
        tile = doing.movement if whole.holds(doing.movement) else tile
        steps.append((step, doing.model_copy(update={"movement": tile}) if lost else doing))
    if not own:
        notes.append(f"{name} has no steps, and so stands still in the run.")
    return steps or [(0, Doing(movement=tile, description="standing"))]


def _by_tick(storage: Storage, scenario: Scenario, changes: list[tuple[int, Doing]]) -> list[Doing]:
    meta, life, index = storage.meta, [], 0
    offset = (scenario.start - meta.start_date).total_seconds()
    for tick in range(scenario.duration + 1):
        step = (offset + tick * TICK_SECONDS) // meta.sec_per_step
        while index + 1 < len(changes) and changes[index + 1][0] <= step:
            index += 1
        life.append(changes[index][1])
    return life
