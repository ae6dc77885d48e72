"""The whole window: move the clock on, then draw the map, the panel and the timeline."""

import math

from pygame import Rect, Surface

from sim.art.stage import Stage, area_of
from sim.viewer import overlays, timeline
from sim.viewer.live import Live
from sim.viewer.map.labels import Labels
from sim.viewer.map.scene import Moment, Scene
from sim.viewer.panel.ask import Questions
from sim.viewer.panel.panel import Panel
from sim.viewer.timeline import Timeline
from sim.viewer.ui.canvas import Canvas, Point
from sim.viewer.watch import Watch

USUAL_SIZE = (1280, 720)
SMALLEST = (960, 540)
PANEL_WIDTH = 360
PATIENCE = 0.004  # seconds of a frame in which to start on new scenery


def scale_for(size: Point) -> float:
    """Everything grows with the window, in quarters."""
    return max(1, math.floor(4 * min(size[0] / USUAL_SIZE[0], size[1] / USUAL_SIZE[1])) / 4)


class Viewer:
    def __init__(
        self,
        watch: Watch,
        size: Point,
        questions: Questions | None = None,
        live: Live | None = None,
        bare: bool = False,  # with no buttons, for a video
    ) -> None:
        self.watch = watch
        self.live = live
        self.panel = Panel(watch, questions, live)
        self.timeline = Timeline(watch)
        self._bare = bare
        self._bar_height = timeline.BARE_HEIGHT if bare else timeline.HEIGHT
        self.helping = False
        self.scrubbing = False
        self.hurried = False  # a prompt frame matters more than a whole one
        self.mouse: Point | None = None
        recording, drawn = watch.recording, watch.recording.scenario.world.map
        stage = Stage(recording.town, drawn.picture if drawn else "")
        self._scene = Scene(stage, watch.camera, watch.look_of)
        self._labels = Labels(watch, self._scene)
        self._clock = 0.0
        self._fit(size)

    def frame(self, surface: Surface, seconds: float) -> Canvas:
        """Draw what is to be seen `seconds` after the last frame."""
        self._fit(surface.size)
        self._advance(seconds)
        watch, view = self.watch, self.watch.camera.view
        watch.aim_camera(watch.poses(everyone=False), seconds)
        poses = watch.poses(everyone=not watch.camera.is_far)
        moment = Moment(watch.recording.state, poses, watch.player.position, self._clock)
        patience = PATIENCE if self.hurried and seconds else math.inf

        canvas = Canvas(
            surface, None if self.helping else self.mouse, scale_for(surface.size), not self._bare
        )
        with canvas.clipped(view):
            with canvas.picture(view) as picture:
                self._scene.draw(picture, moment, self._unroofed(), patience)
            covered = overlays.draw_status(canvas, watch, self.live, self.panel.field.focused)
            covered += [overlays.draw_legend(canvas, watch, watch.lens)] if watch.lens else []
            thinking = self.live.thinking if self.live and not self.live.is_behind else {}
            self._labels.draw(canvas, moment, thinking, covered)
            if self.live:
                overlays.draw_request(canvas, view, self.live, self.panel.prompt_to_advise)
        self.panel.draw(canvas, Rect(view.right, 0, PANEL_WIDTH, view.height), seconds)
        self._draw_bar(canvas, Rect(0, view.bottom, canvas.area.width, self._bar_height))
        canvas.draw_tip()
        if self.helping:
            overlays.draw_help(canvas, self.toggle_help)
        return canvas

    def toggle_help(self) -> None:
        self.helping = not self.helping

    def toggle_visit(self) -> None:
        if self.live and self.live.is_running:
            self.live.leave() if self.live.visitor else self.panel.prompt_to_visit()

    def _fit(self, size: Point) -> None:
        width, height = (math.ceil(it / scale_for(size)) for it in size)
        self.watch.camera.set_view(Rect(0, 0, width - PANEL_WIDTH, height - self._bar_height))

    def _advance(self, seconds: float) -> None:
        recording, player = self.watch.recording, self.watch.player
        self._clock += seconds
        if self.live:
            self.live.update()
            if speaker := self.live.take_turn():
                self.panel.prompt_to_talk(speaker)
        elif int(self._clock) != int(self._clock - seconds):
            recording.read_on(recording.run.last_tick)  # another program may be writing it
        if player.paused or self.scrubbing or self.helping or self.panel.field.focused:
            player.hold()
        else:
            visiting = self.live is not None and self.live.visitor is not None
            quiet_until = None if visiting else recording.quiet_until()
            player.advance(seconds, recording.last_tick, quiet_until, self._labels.shows_speech)
        recording.seek(player.tick)

    def _unroofed(self) -> list[str]:
        watch, places = self.watch, self._scene.places_in_view
        if not watch.roofs:
            return list(watch.recording.town.places)
        chosen = [watch.recording.town.place_of(watch.thing).name] if watch.thing else []
        if self.mouse is None or not watch.camera.view.collidepoint(self.mouse):
            return chosen
        pointer = watch.camera.to_town(self.mouse)
        return chosen + [place.name for place in places if area_of(place).collidepoint(pointer)]

    def _draw_bar(self, canvas: Canvas, area: Rect) -> None:
        watch, live, top = self.watch, self.live, area.bottom - 37
        self.timeline.draw(canvas, area)
        if self._bare:
            return
        left = self.timeline.draw_transport(canvas, (area.x + 16, top))
        tip = "Let the camera go to whoever is talking (C)"
        left = canvas.button(
            "Auto camera", (left, top), watch.toggle_directing, watch.directing, tip
        ).right
        left = canvas.button("Town", (left + 4, top), watch.show_town, tip="See it all (T)").right
        if watch.recording.scenario.track and not (live and live.is_running):
            tip = (
                watch.lens.name
                if watch.lens
                else "Colour the town by a tracked matter, once it is judged (K)"
            )
            canvas.button("Lens", (left + 4, top), watch.next_lens, bool(watch.lens), tip)
        if live and live.is_running:
            label = "Leave town" if live.visitor else "Walk in"
            left = canvas.button(
                label, (left + 14, top), self.toggle_visit, tip="As a visitor (V)"
            ).right
            if live.is_behind:
                canvas.button("Go live", (left + 4, top), live.catch_up, tip="The town waits (End)")
            else:
                tip = "To everyone, or to the resident or the place being inspected (B)"
                canvas.button("Broadcast", (left + 4, top), self.panel.prompt_to_broadcast, tip=tip)
        canvas.button("Help", (area.right - 66, top), self.toggle_help, tip="Keys and mouse (H)")
