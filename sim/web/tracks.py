"""All that moves on a page, as tracks: lists of a tick and then what holds from that tick on."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from sim.art import effects
from sim.art.people import Look
from sim.art.poses import Pose, foot_of, strike_poses
from sim.art.stage import Stage, effect_on, is_lit, props_of
from sim.record.events import Spoke, Whispered
from sim.views.cards import Explain
from sim.views.feed import bubble_heading
from sim.views.recording import Recording
from sim.views.town import whats_up
from sim.web.cards import link_data
from sim.web.scenery import effect_frames, prop_data
from sim.web.sprites import Sprites

Track = list[list[Any]]


class Tracks:
    """Call `note` at each of the recording's moments, in order."""

    def __init__(
        self, recording: Recording, stage: Stage, sprites: Sprites, look_of: Callable[[str], Look]
    ) -> None:
        self._recording, self._stage, self._sprites, self._look_of = (
            recording,
            stage,
            sprites,
            look_of,
        )
        self.poses: dict[str, Track] = defaultdict(list)
        self.doings: dict[str, Track] = defaultdict(list)
        self.places: dict[str, Track] = defaultdict(list)
        self.things: dict[str, Track] = defaultdict(list)
        self.speech: Track = []
        self.quiet: Track = []
        self.effects = {"snores": effect_frames("snores", sprites)}

    def note(self) -> None:
        recording, state = self._recording, self._recording.state
        self._note_people()
        awake = self._stage.awake_in(state)
        roofed = self._stage.roofed(state, awake)
        for name, place in recording.town.places.items():
            self._hold(self.places[name], name in roofed, is_lit(place, state.tick, awake))
        self._note_things()
        self._hold(self.speech, [self._bubble(it.event, Explain(it)) for it in recording.speech()])
        self._hold(self.quiet, recording.quiet_until())

    def _note_people(self) -> None:
        recording, state = self._recording, self._recording.state
        walkers = [it for it in state.bodies.values() if it.path]
        poses = strike_poses(recording.town, state, state.bodies.values(), 0, self._look_of)
        midway = strike_poses(recording.town, state, walkers, 0.5, self._look_of)
        for name, pose in poses.items():
            self._hold(self.poses[name], self._pose(pose, midway.get(name)))
            self._hold(self.doings[name], whats_up(recording, name))
        for name in self.poses.keys() - poses.keys():  # a visitor who has left
            self._hold(self.poses[name], None)

    def _pose(self, pose: Pose, midway: Pose | None) -> list[Any]:
        props = [prop_data(it, self._sprites) for it in props_of(pose)]
        if midway is None:
            return [props, pose.sleeping]
        step = foot_of(pose.body.path[0]) - foot_of(pose.body.tile)
        return [props, False, [round(step.x), round(step.y), self._sprites.number(midway.sprite)]]

    def _note_things(self) -> None:
        state, things = self._recording.state, self._recording.town.things
        for address in state.objects if self.things else things:
            thing, now = things[address], state.objects.get(address)
            if (effect := effect_on(thing, state)) and effect not in self.effects:
                self.effects[effect] = effect_frames(effect, self._sprites)
            x, y = foot_of(thing.tile) + (0, effects.SIZE[1] - effects.FOOT.y)
            label = f"{thing.name}: {now.words}" if now and now.unusual else ""
            self._hold(
                self.things[address],
                effect and [effect, x, y, label, thing.address.partition("/")[0]],
            )

    def _bubble(self, event: object, link: Explain) -> dict[str, Any]:
        assert isinstance(event, Spoke | Whispered)
        return {
            "who": event.resident,
            "heading": bubble_heading(self._recording, event),
            "text": event.text,
            "isThought": isinstance(event, Whispered),
            "link": link_data(self._recording, link),
        }

    def _hold(self, track: Track, *values: object) -> None:
        if not track or track[-1][1:] != list(values):
            track.append([self._recording.state.tick, *values])
