"""A user at the window: real input events in, and what is drawn out."""

import time

import pygame

from sim.viewer.ui import fonts
from sim.viewer.ui.canvas import BODY, TEXT, Canvas
from sim.viewer.window import Window

SIZE = (1280, 720)
FRAME = 1 / 30


class User:
    def __init__(self, viewer, monkeypatch):
        self.viewer, self.watch = viewer, viewer.watch
        self.texts = []  # every piece of text in the last frame, with where it is
        draw_text = Canvas.text

        def noting(canvas, text, at, face=BODY, colour=TEXT, room=None):
            area = draw_text(canvas, text, at, face, colour, room)
            if area.colliderect(canvas.clip):
                shown = text if room is None else fonts.shorten(text, face, room)
                self.texts.append((shown, area))
            return area

        monkeypatch.setattr(Canvas, "text", noting)
        self.window = Window(viewer, SIZE)
        self.wait(0)

    def wait(self, seconds):
        for length in [FRAME] * round(seconds / FRAME) or [0]:
            self.texts.clear()
            assert self.window.turn(length)

    def wait_for(self, text, where="screen"):
        self.wait_until(lambda: text in getattr(self, where))

    def wait_until(self, condition):
        """For what depends on another thread. The limit only keeps a failure from hanging."""
        give_up = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < give_up, f"still showing: {self.screen}"
            self.wait(FRAME)
            time.sleep(0.002)

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))
        self.wait(0)

    def move(self, point):
        self.send(pygame.MOUSEMOTION, pos=tuple(point), rel=(0, 0), buttons=(0, 0, 0))

    def drag(self, start, end):
        self.move(start)
        self.send(pygame.MOUSEBUTTONDOWN, pos=tuple(start), button=1)
        self.move(end)
        self.send(pygame.MOUSEBUTTONUP, pos=tuple(end), button=1)

    def click(self, target, where="screen"):
        point = self.find(target, where).center if isinstance(target, str) else target
        self.drag(point, point)

    def wheel(self, point, notches):
        self.move(point)
        self.send(pygame.MOUSEWHEEL, x=0, y=notches)

    def press(self, key, seconds=0):
        self.send(pygame.KEYDOWN, key=key, mod=0, unicode="")
        self.wait(seconds)
        self.send(pygame.KEYUP, key=key, mod=0)

    def type(self, text):
        """A newline is the Return key."""
        for char in text:
            self.press(pygame.K_RETURN) if char == "\n" else self.send(pygame.TEXTINPUT, text=char)

    def scrub_to(self, tick):
        timeline = self.viewer.timeline
        self.click((timeline.x_of(tick), timeline.track.centery))
        self.send(pygame.WINDOWLEAVE)
        while self.watch.player.tick != tick:
            self.type("." if self.watch.player.tick < tick else ",")

    def find(self, text, where="screen"):
        within = [(shown, area) for shown, area in self.texts if self._is_in(area, where)]
        found = [area for shown, area in within if shown == text]
        found += [area for shown, area in within if text in shown]
        assert found, f"no {text!r} in {getattr(self, where)!r}"
        return found[0]

    def figure(self, name):
        return self.watch.camera.area_on_screen(self.watch.poses()[name].area)

    def pixels(self, area):
        return pygame.surfarray.array3d(pygame.display.get_surface().subsurface(area)).astype(int)

    @property
    def screen(self):
        return self._words("screen")

    @property
    def map(self):
        return self._words("map")

    @property
    def panel(self):
        return self._words("panel")

    def _words(self, where):
        return " ".join(text for text, area in self.texts if self._is_in(area, where))

    def _is_in(self, area, where):
        view = self.watch.camera.view
        part = "bar" if area.top >= view.bottom else "panel" if area.left >= view.right else "map"
        return where in ("screen", part)
