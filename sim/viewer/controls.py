"""The mouse and the keys."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Vector2

from sim.record.events import Entry
from sim.viewer.ui.canvas import Canvas, Point
from sim.viewer.viewer import Viewer

CLICK_SLACK = 5  # pixels that the mouse may move before a click becomes a drag
PAN_SPEED = 700  # pixels a second
SCROLL_STEP = 56
PAN_KEYS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), (-1, 0)),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), (1, 0)),
    **dict.fromkeys((pygame.K_UP, pygame.K_w), (0, -1)),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), (0, 1)),
}


class Controls:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._watch = watch = viewer.watch
        self._pressed: Point | None = None
        self._dragging = False
        self._was_typing = False
        self._held: set[int] = set()
        # By the character typed, so that they are found on any keyboard layout.
        self._characters: dict[str, Callable[[], object]] = {
            " ": watch.toggle_pause,
            ",": partial(watch.step, -1),
            ".": partial(watch.step, 1),
            "[": partial(watch.player.change_speed, -1),
            "]": partial(watch.player.change_speed, 1),
            "-": partial(watch.camera.zoom_by, -1),
            **dict.fromkeys("+=", partial(watch.camera.zoom_by, 1)),
            **dict.fromkeys("h?", viewer.toggle_help),
            "p": partial(self._to_conversation, -1),
            "n": partial(self._to_conversation, 1),
            "q": watch.toggle_skipping,
            "l": watch.toggle_lingering,
            "t": watch.show_town,
            "c": watch.toggle_directing,
            "r": watch.toggle_roofs,
            "k": watch.next_lens,
            "f": watch.toggle_follow,
            "b": viewer.panel.prompt_to_broadcast,
            "v": viewer.toggle_visit,
        }
        self._keys: dict[int, Callable[[], object]] = {
            pygame.K_HOME: partial(watch.go_to, watch.recording.first_tick),
            pygame.K_END: partial(watch.go_to, watch.recording.scenario.last_tick),
            pygame.K_TAB: self._inspect_next,
            pygame.K_ESCAPE: self._back_out,
            pygame.K_RETURN: viewer.panel.prompt,
            pygame.K_F1: viewer.toggle_help,
        }

    def handle(self, event: pygame.Event, shown: Canvas) -> None:
        """`shown` is the frame that the user was looking at."""
        viewer = self._viewer
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._was_typing = viewer.panel.field.focused
        if viewer.panel.field.handle(event):
            return
        match event.type:
            case pygame.TEXTINPUT if action := self._characters.get(event.text.lower()):
                action()
            case pygame.KEYDOWN if event.key in PAN_KEYS:
                self._held.add(event.key)
            case pygame.KEYDOWN if action := self._keys.get(event.key):
                action()
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.WINDOWLEAVE:
                viewer.mouse = None
            case pygame.MOUSEWHEEL:
                self._wheel(event.y)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._press(event.pos)
            case pygame.MOUSEMOTION:
                self._move(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._release(shown)

    def pan_by_keys(self, seconds: float) -> bool:
        """True if any is held."""
        for key in self._held:
            self._watch.let_go()
            self._watch.camera.pan(Vector2(PAN_KEYS[key]) * PAN_SPEED * seconds)
        return bool(self._held)

    def _press(self, point: Point) -> None:
        viewer = self._viewer
        self._pressed = viewer.mouse = point
        if not viewer.helping and (doubted := viewer.timeline.finding_at(point)):
            self._watch.explain(doubted)
        elif not viewer.helping and viewer.timeline.track.inflate(16, 12).collidepoint(point):
            viewer.scrubbing = True
            self._watch.go_to(viewer.timeline.tick_at(point[0]))

    def _move(self, point: Point) -> None:
        viewer, watch = self._viewer, self._watch
        before, viewer.mouse = viewer.mouse or point, point
        if viewer.scrubbing:
            watch.player.go_to(viewer.timeline.tick_at(point[0]), watch.recording.last_tick)
        elif self._pressed and watch.camera.view.collidepoint(self._pressed):
            self._dragging |= Vector2(point).distance_to(self._pressed) > CLICK_SLACK
            if self._dragging:
                watch.let_go()
                watch.camera.pan(Vector2(before) - point)

    def _release(self, shown: Canvas) -> None:
        viewer, camera = self._viewer, self._watch.camera
        point = None if self._dragging or viewer.scrubbing else self._pressed
        self._pressed, self._dragging, viewer.scrubbing = None, False, False
        if point is None:
            return
        if hotspot := shown.hotspot_at(point):
            if hotspot.action:
                hotspot.action()
        elif self._was_typing:
            return  # the click only took the cursor out of the line
        elif viewer.live and viewer.live.visitor:
            viewer.live.walk_to(camera.tile_at(point))
        else:
            self._watch.close_inspector()

    def _wheel(self, notches: int) -> None:
        mouse, watch = self._viewer.mouse, self._watch
        if mouse and watch.camera.view.collidepoint(mouse):
            watch.camera.zoom_by(notches, None if watch.following else mouse)
        elif mouse and mouse[1] < watch.camera.view.bottom:
            self._viewer.panel.cards.scroll(-notches * SCROLL_STEP)

    def _back_out(self) -> None:
        self._viewer.toggle_help() if self._viewer.helping else self._watch.close_inspector()

    def _inspect_next(self) -> None:
        watch, names = self._watch, list(self._watch.recording.personas)
        name = names[(names.index(watch.resident) + 1) % len(names) if watch.resident else 0]
        watch.meet(name)

    def _to_conversation(self, direction: int) -> None:
        now = self._watch.player.tick
        ahead: list[Entry] = [
            it for it in self._watch.recording.conversations if (it.tick - now) * direction > 0
        ]
        # Going back, one that has only just begun does not count.
        ahead = [it for it in ahead if direction > 0 or now - it.tick > 3]
        if ahead:
            self._watch.show(min(ahead, key=lambda it: abs(it.tick - now)))
