"""The bar along the bottom: the timeline, and the buttons that move through it."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from sim.art.light import sky_at
from sim.record.events import Entry
from sim.viewer.ui import fonts
from sim.viewer.ui.canvas import BODY, INK, PAPER, SMALL, TEXT, Canvas
from sim.viewer.watch import Watch
from sim.views.cards import FINDINGS, GOLD, MUTED, RED
from sim.views.pace import SPEEDS
from sim.views.recording import FeedItem
from sim.world.clock import DAY, HOUR, MINUTE, clock_time

HEIGHT, BARE_HEIGHT = 92, 54
MARK_RADIUS, MARK_DOWN = 5, 17
TALK = "#f7f3ea"
LABEL_ROOM = 64  # pixels
INTERVALS = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, DAY, 7 * DAY, 60 * DAY)


class Timeline:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._first = watch.recording.first_tick
        self._strip: tuple[object, Surface] = (None, Surface((0, 0)))
        self.track = Rect(0, 0, 1, 1)

    def tick_at(self, x: int) -> int:
        share = pygame.math.clamp((x - self.track.x) / self.track.width, 0, 1)
        return self._first + round(share * self._watch.recording.scenario.duration)

    def x_of(self, tick: float) -> int:
        share = (tick - self._first) / self._watch.recording.scenario.duration
        return self.track.x + round(share * self.track.width)

    def finding_at(self, point: tuple[int, int]) -> Entry | None:
        """What was said at the audit's mark that is under a point."""
        recording, y = self._watch.recording, self.track.y + MARK_DOWN
        marked = (it.entry for it in recording.feed if it.entry.id in recording.findings)
        near = [(math.dist(point, (self.x_of(it.tick), y)), it) for it in marked]
        away, entry = min(near, key=lambda it: it[0], default=(math.inf, None))
        return entry if away <= MARK_RADIUS else None

    def draw(self, canvas: Canvas, area: Rect) -> None:
        watch, recording = self._watch, self._watch.recording
        canvas.fill(area, INK)
        canvas.hotspot(area, None)
        self.track = track = Rect(area.x + 16, area.y + 24, area.width - 32, 22)
        if self._strip[0] != (
            key := (track.width, len(recording.feed), len(recording.conversations))
        ):
            self._strip = (key, self._draw_strip())
        canvas.sprite(self._strip[1], track.topleft)
        if (reached := self.x_of(recording.last_tick)) < track.right:
            unreached = (reached, track.y, track.right - reached, track.height)
            canvas.fill(unreached, (95, 95, 105), pygame.BLEND_RGB_MULT)
        self._draw_scale(canvas)
        x = self.x_of(watch.player.position)
        canvas.box(Rect(x - 3, track.y - 4, 6, track.height + 8), INK, 3)
        canvas.box(Rect(x - 2, track.y - 3, 4, track.height + 6), PAPER, 2)
        canvas.hotspot(
            track.inflate(16, 12), None, self._tip(canvas.mouse[0]) if canvas.mouse else ""
        )

    def draw_transport(self, canvas: Canvas, at: tuple[int, int]) -> int:
        """Returns where the buttons end."""
        watch, player = self._watch, self._watch.player
        left, top = at

        def button(label: str, action: Callable[[], object], tip: str, on: bool = False) -> int:
            return canvas.button(label, (left, top), action, on, tip).right + 4

        left = button("back", partial(watch.step, -1), "Back one tick (comma)")
        left = button(
            "play" if player.paused else "pause", watch.toggle_pause, "Play or pause (Space)"
        )
        left = button("forward", partial(watch.step, 1), "On one tick (full stop)") + 10
        left = button("–", partial(player.change_speed, -1), "Slower ([)")
        speed = SPEEDS.get(int(player.speed), f"{player.speed:.0f}×")
        canvas.centred(speed, (left + 48, top + 14), BODY, TEXT)
        left += 100
        left = button("+", partial(player.change_speed, 1), "Faster (])") + 10
        tip = "Race on while no one is walking or talking (Q)"
        left = button("Skip quiet", watch.toggle_skipping, tip, player.skips_quiet)
        tip = "Slow down to read what is said on screen (L)"
        return button("Linger", watch.toggle_lingering, tip, player.lingers) + 10

    def _draw_strip(self) -> Surface:
        recording, track = self._watch.recording, self.track
        strip = Surface(track.size)
        for x in range(0, track.width, 3):
            sky = sky_at(self.tick_at(track.x + x))
            strip.fill(sky.lerp("#10233f", 0.66), (x, 0, 3, track.height))
        for entry in recording.conversations:
            strip.fill(TALK, (self.x_of(entry.tick) - track.x - 1, 13, 2, 9))
        for item in self._events():
            x, colour = (
                self.x_of(item.entry.tick) - track.x,
                RED if item.line.tone == "fallback" else GOLD,
            )
            pygame.draw.polygon(strip, colour, [(x, 1), (x + 4, 6), (x, 11), (x - 4, 6)])
        for item in recording.feed:
            if doubted := recording.findings.get(item.entry.id):
                kind = min(claim.finding or "" for claim in doubted)  # invented before repeated
                centre = (self.x_of(item.entry.tick) - track.x, MARK_DOWN)
                pygame.draw.circle(strip, INK, centre, MARK_RADIUS)
                pygame.draw.circle(strip, FINDINGS[kind], centre, MARK_RADIUS - 1)
        return strip

    def _draw_scale(self, canvas: Canvas) -> None:
        scenario, track = self._watch.recording.scenario, self.track
        roomy = (it for it in INTERVALS if it * track.width >= LABEL_ROOM * scenario.duration)
        interval = next(roomy, INTERVALS[-1])
        marks = range(self._first - self._first % interval + interval, scenario.last_tick, interval)
        clear_from = 0
        for tick in (self._first, *marks):
            x, new_day = self.x_of(tick), tick % DAY == 0 or tick == self._first
            day = f"{scenario.calendar.weekday(tick)[:3]} {scenario.calendar.date_of(tick).day}"
            label = day if new_day else clock_time(tick)
            if new_day:
                canvas.fill((x, track.y - 16, 1, track.height + 16), GOLD)
            if clear_from <= x <= track.right - fonts.width(label, SMALL):
                canvas.fill((x, track.y - 5, 1, 5), GOLD if new_day else MUTED)
                at = (x + 4, track.y - 18)
                clear_from = canvas.text(label, at, SMALL, GOLD if new_day else MUTED).right + 6

    def _events(self) -> list[FeedItem]:
        return [
            item
            for item in self._watch.recording.feed
            if item.line.tone in ("event", "doing", "fallback")
        ]

    def _tip(self, x: int) -> str:
        recording, tick = self._watch.recording, self.tick_at(x)
        near = recording.feed[
            recording.told_by(self.tick_at(x - 4) - 1) : recording.told_by(self.tick_at(x + 4))
        ]
        if doubted := [claim for it in near for claim in recording.findings.get(it.entry.id, ())]:
            found = (doubted[0].finding or "").capitalize()
            return f"{self._watch.recording.time_of(tick)}  {found}: “{doubted[0].text}”"
        item = min(
            near, key=lambda it: (it.line.tone == "speech", abs(it.entry.tick - tick)), default=None
        )
        return f"{self._watch.recording.time_of(tick)}  {item.line.text if item else ''}"
