"""The operating system's window: its events in, its frames out."""

import os
import sys
import time
from contextlib import closing

import pygame

from sim.art.people import portrait
from sim.text import one_line
from sim.viewer.controls import Controls
from sim.viewer.ui.canvas import Canvas
from sim.viewer.viewer import SMALLEST, USUAL_SIZE, Viewer, scale_for

FRAMES_A_SECOND = 60
FRAMES_AT_REST = 12  # an embedded model needs the cores more
ATTENTIVE_SECONDS = 1.0  # after any input
LONGEST_FRAME = 0.1
DESKTOP_SHARE = 0.85
HOW_TO_GET_A_DISPLAY = "Run this on a desktop, or connect with ssh -X."


def has_display() -> bool:
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, hints)):
        return False  # asking SDL would print Wayland's complaints
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def size_for_the_display() -> tuple[int, int]:
    pygame.display.init()
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = scale_for((round(DESKTOP_SHARE * width), round(DESKTOP_SHARE * height)))
    return round(USUAL_SIZE[0] * scale), round(USUAL_SIZE[1] * scale)


def keep_open(viewer: Viewer, size: tuple[int, int], fullscreen: bool = False) -> None:
    """Until the user closes it."""
    with closing(Window(viewer, size, fullscreen)) as window:
        viewer.hurried = True
        clock, seconds = pygame.Clock(), 0.0
        while window.turn(seconds):
            milliseconds = clock.tick(FRAMES_AT_REST if window.is_at_rest else FRAMES_A_SECOND)
            seconds = min(milliseconds / 1000, LONGEST_FRAME)


class Window:
    def __init__(self, viewer: Viewer, size: tuple[int, int], fullscreen: bool = False) -> None:
        self._viewer = viewer
        self._controls = Controls(viewer)
        self._last_input = 0.0
        self._size, self._fullscreen = size, fullscreen
        self._shown = self._open()

    @property
    def is_at_rest(self) -> bool:
        """The town and the user are both still, so few frames will do."""
        player, recording = self._viewer.watch.player, self._viewer.watch.recording
        still = not player.rate or player.position >= recording.last_tick
        return still and time.monotonic() - self._last_input > ATTENTIVE_SECONDS

    def turn(self, seconds: float) -> bool:
        """Take the input and draw a frame. False once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            self._last_input = time.monotonic()
            if event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self._toggle_fullscreen()
            if hasattr(event, "pos"):
                event.pos = tuple(int(it / self._shown.scale) for it in event.pos)
            self._controls.handle(event, self._shown)
        if self._controls.pan_by_keys(seconds):
            self._last_input = time.monotonic()

        screen = pygame.display.get_surface()
        assert screen
        # In a window that is too small, the picture is cut off rather than squeezed.
        size = (max(screen.width, SMALLEST[0]), max(screen.height, SMALLEST[1]))
        surface = screen if size == screen.size else pygame.Surface(size)
        self._shown = self._viewer.frame(surface, seconds)
        if surface is not screen:
            screen.blit(surface)
        pygame.display.flip()
        return True

    def close(self) -> None:
        pygame.display.quit()

    def _open(self) -> Canvas:
        watch = self._viewer.watch
        pygame.display.init()
        pygame.display.set_caption(one_line(f"{watch.recording.scenario.name} – Townsfolk"))
        pygame.display.set_icon(portrait(watch.look_of(next(iter(watch.recording.personas)))))
        mode = ((0, 0), pygame.FULLSCREEN) if self._fullscreen else (self._size, pygame.RESIZABLE)
        return Canvas(pygame.display.set_mode(*mode), None)

    def _toggle_fullscreen(self) -> None:
        """In a new window, as one that leaves the full screen keeps the screen's size."""
        self._size = self._size if self._fullscreen else pygame.display.get_window_size()
        self._fullscreen = not self._fullscreen
        self.close()
        self._shown = self._open()
