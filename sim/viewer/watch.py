"""What the user is looking at, and the moves that every part of the window can make."""

from collections.abc import Mapping
from functools import cache

from pygame import Rect, Vector2

from sim.art.people import colour_of, looks_of
from sim.art.poses import Pose, foot_of, strike_poses
from sim.record import events
from sim.viewer.map.camera import CLOSE, Camera
from sim.viewer.player import Player
from sim.views.cards import Explain, GoTo, Link, Meet, Show
from sim.views.lenses import Lens, lenses_of
from sim.views.pace import LINGERS_UP_TO
from sim.views.recording import Recording
from sim.world.town import distance

HEADROOM = Vector2(0, -24)  # for speech bubbles


class Watch:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.player = Player(recording.first_tick)
        self.camera = Camera((len(recording.town.rows[0]), len(recording.town.rows)))
        self.resident: str | None = None
        self.thing: str | None = None
        self.tab = "Plan"
        self.explained: int | None = None  # the event to explain, if not the latest
        self.following: str | None = None
        self.directing = True  # the camera goes to whoever speaks
        self.roofs = True
        self.jumps = 0
        self.lens: Lens | None = None
        self.look_of = looks_of(recording.personas.values())
        self.colour_of = cache(self._colour_of)

    def go_to(self, tick: float) -> None:
        self.player.go_to(tick, self.recording.last_tick)
        self.recording.seek(self.player.tick)
        self.explained = None
        self.jumps += 1

    def step(self, ticks: int) -> None:
        self.player.paused = True
        self.go_to(self.player.tick + ticks)

    def toggle_pause(self) -> None:
        self.player.paused = not self.player.paused
        self.explained = None

    def toggle_skipping(self) -> None:
        self.player.skips_quiet = not self.player.skips_quiet

    def toggle_lingering(self) -> None:
        self.player.lingers = not self.player.lingers

    def toggle_roofs(self) -> None:
        self.roofs = not self.roofs

    def next_lens(self) -> None:
        """After the last, none. They are read afresh, as a run is judged when it ends."""
        lenses = [None, *lenses_of(self.recording.run)]
        place = lenses.index(self.lens) if self.lens in lenses else 0
        self.lens = lenses[(place + 1) % len(lenses)]

    def show(self, entry: events.Entry) -> None:
        """Go to the time and the place of an event."""
        self.go_to(entry.tick)
        name = getattr(entry.event, "resident", None)
        if name in self.recording.state.bodies:
            self.following = name
        elif isinstance(entry.event, events.ObjectChanged):
            self.let_go()
            self.camera.look_at(foot_of(self.recording.town.things[entry.event.object].tile))

    def explain(self, entry: events.Entry) -> None:
        """Stop at something a resident said or did, and show why."""
        self.show(entry)
        self.player.paused = True
        if name := self.recording.explains(entry):
            self.inspect(name)
            self.tab, self.explained = "Why", entry.id

    def inspect(self, name: str | None) -> None:
        if name in self.recording.personas:
            self.resident, self.thing, self.explained = name, None, None

    def meet(self, name: str) -> None:
        self.inspect(name)
        self.follow(name)

    def inspect_thing(self, address: str) -> None:
        self.resident, self.thing = None, address

    def close_inspector(self) -> None:
        self.resident = self.thing = None

    def follow(self, name: str | None) -> None:
        self.following, self.directing = name, False
        if name:
            self.camera.set_zoom(max(self.camera.zoom, CLOSE))

    def is_following(self, name: str | None) -> bool:
        return name is not None and self.following == name and not self.directing

    def toggle_follow(self) -> None:
        self.follow(None if self.is_following(self.resident) else self.resident)

    def toggle_directing(self) -> None:
        directing = not self.directing
        self.follow(self._liveliest() if directing else None)
        self.directing = directing

    def let_go(self) -> None:
        self.follow(None)

    def show_town(self) -> None:
        self.let_go()
        self.camera.show_all()

    def look_closely(self, point: Vector2) -> None:
        self.let_go()
        self.camera.set_zoom(CLOSE)
        self.camera.look_at(point)

    def find_the_action(self) -> None:
        self.following = self._liveliest()
        self.aim_camera(self.poses(), seconds=1)

    def _liveliest(self) -> str:
        """Someone talking, or else someone awake in the most company."""
        extras, everyone = self.recording.extras, self.recording.state.bodies.values()
        bodies = sorted(everyone, key=lambda it: (not it.conversation, it.name in extras))[:50]
        return max(
            bodies,
            key=lambda body: (
                bool(body.conversation),
                body.name not in extras,
                not body.asleep,
                sum(distance(body.tile, other.tile) < 8 for other in bodies),
            ),
        ).name

    def poses(self, everyone: bool = True) -> dict[str, Pose]:
        """Of those who stand out, wherever they are, and perhaps of everyone else in view."""
        recording, state = self.recording, self.recording.state
        notable = {*recording.cast, self.resident, self.following}
        left, top = self.camera.tile_at(self.camera.view.topleft)
        right, bottom = self.camera.tile_at(self.camera.view.bottomright)
        in_view = Rect(left, top, right - left, bottom - top).inflate(6, 6).collidepoint
        bodies = [
            body
            for name, body in state.bodies.items()
            if name in notable
            or body.conversation
            or body.visitor
            or (everyone and in_view(body.tile))
        ]
        fraction = self.player.position % 1
        return strike_poses(recording.town, state, bodies, fraction, self.look_of)

    def aim_camera(self, poses: Mapping[str, Pose], seconds: float) -> None:
        followed = self.recording.state.bodies.get(self.following or "")
        free_to_choose = self.directing and not self.resident and not self.player.paused
        if free_to_choose and not (followed and followed.conversation):
            talks = self.recording.state.conversations.values()
            if talks and self.player.speed <= LINGERS_UP_TO:
                self.following = next(iter(talks)).members[0]
        if pose := poses.get(self.following or ""):
            self.camera.glide_to(pose.foot + HEADROOM, seconds)

    def open(self, link: Link) -> None:
        match link:
            case Show(entry):
                self.show(entry)
            case Explain(entry):
                self.explain(entry)
            case Meet(name):
                self.meet(name)
            case GoTo(tick):
                self.go_to(tick)
                self.player.paused = True

    def _colour_of(self, name: str, lighter: float) -> str:
        return colour_of(self.look_of(name), lighter)
