"""What lies over the map: the clock, the state of a live run, and the help."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from sim.viewer.live import Live
from sim.viewer.ui import fonts
from sim.viewer.ui.canvas import (
    BODY,
    INK,
    PANEL,
    SMALL,
    SMALL_STRONG,
    STRONG,
    TEXT,
    TITLE,
    Action,
    Canvas,
)
from sim.viewer.watch import Watch
from sim.views.cards import GOLD, GREEN, MUTED, RED
from sim.views.lenses import Lens
from sim.world.clock import clock_time

STATUS_WIDTH, LEGEND_WIDTH = 400, 220
REQUEST_WIDTH, REQUEST_LINES = 470, 16
HELP = {
    "Look": (
        ("Drag, arrows, WASD", "pan"),
        ("Wheel, + and -", "zoom"),
        ("T", "the whole town"),
        ("C", "let the camera find the talk"),
        ("R", "lift every roof"),
        ("K", "the next lens"),
        ("F11", "full screen"),
        ("Click", "inspect a resident or an object"),
        ("Click a bubble", "see why it was said"),
        ("Tab", "the next resident"),
        ("F", "follow the resident"),
        ("Esc", "close the inspector"),
    ),
    "Time": (
        ("Space", "play or pause"),
        (", and .", "step one tick"),
        ("[ and ]", "slower, faster"),
        ("P and N", "previous, next conversation"),
        ("Home, End", "the start, the latest moment"),
        ("Q", "skip the quiet hours"),
        ("L", "linger over speech"),
    ),
    "In a live run": (
        ("Whisper, Script, Talk", "in a resident's inspector"),
        ("B", "broadcast a message"),
        ("Click an object", "type its new state"),
        ("V", "walk in as a visitor, or leave"),
        ("Click the ground", "walk there"),
    ),
}
LEGEND = (
    "On the timeline: white for conversations, gold for events, red for fallbacks.",
    "After an audit: pink where something was made up, teal where it was repeated. Click one.",
)


def draw_status(canvas: Canvas, watch: Watch, live: Live | None, typing: bool) -> list[Rect]:
    """Returns the areas it covers."""
    tick, view = watch.player.tick, watch.camera.view
    date = watch.recording.scenario.calendar.long_date(tick)
    state, colour = _state(watch, live, typing) if canvas.has_buttons else ("", GOLD)
    width = max(fonts.width(date, SMALL), fonts.width(state, SMALL_STRONG))
    areas = [clock := Rect(view.x + 10, view.y + 10, width + 92, 44)]
    canvas.box(clock, INK, 8, 225)
    canvas.centred(clock_time(tick), (clock.x + 38, clock.centery), TITLE, TEXT)
    canvas.text(state, (clock.x + 78, clock.y + 6), SMALL_STRONG, colour)
    canvas.text(date, (clock.x + 78, clock.y + 22), SMALL, MUTED)
    for message, colour in _news(watch, live) if live else ():
        lines = fonts.wrap(message, SMALL, STATUS_WIDTH)[:5]
        size = (max(fonts.width(it, SMALL) for it in lines) + 20, len(lines) * SMALL.height + 10)
        areas.append(area := Rect((clock.x, areas[-1].bottom + 4), size))
        canvas.box(area, INK, 8, 225)
        for number, line in enumerate(lines):
            canvas.text(line, (area.x + 10, area.y + 5 + number * SMALL.height), SMALL, colour)
    return areas


def draw_legend(canvas: Canvas, watch: Watch, lens: Lens) -> Rect:
    tick, view, thinkers = watch.player.tick, watch.camera.view, watch.recording.scenario.thinkers
    counts = Counter(lens.standing(it.name, tick) for it in thinkers)
    lines = fonts.wrap(lens.matter, SMALL_STRONG, LEGEND_WIDTH - 20)[:3]
    area = Rect(0, 0, LEGEND_WIDTH, (len(lines) + len(lens.legend)) * SMALL.height + 14)
    area.bottomleft = (view.x + 10, view.bottom - 10)
    canvas.box(area, INK, 8, 225)
    top = area.y + 6
    for line in lines:
        top = canvas.text(line, (area.x + 10, top), SMALL_STRONG).bottom
    for standing, (words, colour) in enumerate(lens.legend):
        canvas.box(Rect(area.x + 10, top + 3, 10, 10), colour, 5)
        top = canvas.text(f"{words}: {counts[standing]}", (area.x + 26, top), SMALL).bottom
    return area


def draw_request(canvas: Canvas, view: Rect, live: Live, advise: Callable[[bool], None]) -> None:
    if not (request := live.request):
        return
    name, call = request
    lines = fonts.wrap(call, BODY, REQUEST_WIDTH - 32)
    lines = lines if len(lines) <= REQUEST_LINES else (*lines[: REQUEST_LINES - 1], "(and more)")
    area = Rect(0, 0, REQUEST_WIDTH, 86 + len(lines) * BODY.height)
    area.midbottom = (view.centerx, view.bottom - 14)
    canvas.box(area, PANEL, 10)
    canvas.hotspot(area, None)
    left = area.x + 16
    canvas.text(f"{name} asks for your approval to", (left, area.y + 12), STRONG, GOLD, area.w - 32)
    for number, line in enumerate(lines):
        canvas.text(line, (left, area.y + 34 + number * BODY.height), BODY, TEXT)
    buttons = {
        "Approve": partial(live.rule, True),
        "Deny": partial(live.rule, False),
        "Approve with advice": partial(advise, True),
        "Deny with advice": partial(advise, False),
    }
    for label, action in buttons.items():
        left = canvas.button(label, (left, area.bottom - 40), action, label == "Approve").right + 6


def _state(watch: Watch, live: Live | None, typing: bool) -> tuple[str, str]:
    player, recording = watch.player, watch.recording
    running = live is not None and live.is_running
    if typing:
        return "HELD WHILE YOU TYPE", GOLD
    if player.paused:
        return "PAUSED", GOLD
    if player.tick >= recording.last_tick and not running:
        finished = recording.last_tick >= recording.scenario.last_tick
        return "THE END" if finished else "NOTHING MORE IS RECORDED YET", GOLD
    if live and live.request:
        return "WAITING FOR YOU", GOLD
    if live and live.waited > 1:
        return f"WAITING FOR THE MODEL, {live.waited:.0f} s", GREEN
    if player.skipping:
        return "SKIPPING QUIET TIME", GREEN
    return "LIVE" if live and running and not live.is_behind else "REPLAY", GREEN


def _news(watch: Watch, live: Live) -> Iterator[tuple[str, str]]:
    short = watch.recording.short_name
    if live.failure:
        yield f"The run has stopped. {live.failure}", RED
    if live.thinking:
        named = [f"{short(name)} ({purpose})" for name, purpose in live.thinking.items()]
        more = f" and {len(named) - 4} more" if len(named) > 4 else ""
        yield f"Thinking: {', '.join(named[:4])}{more}", TEXT
    if live.rejected:
        name, purpose, error = live.rejected[-1]
        yield (
            f"Rejected replies: {len(live.rejected)}. Last, {short(name)} ({purpose}): {error}",
            RED,
        )
    if live.notice:
        yield live.notice, GOLD


def draw_help(canvas: Canvas, close: Action) -> None:
    screen = canvas.area
    canvas.box(screen, INK, 0, 170)
    canvas.hotspot(screen, close)
    sheet = Rect(0, 0, 820, 490).move_to(center=screen.center)
    canvas.box(sheet, PANEL, 12)
    canvas.text("Keys and mouse", (sheet.x + 28, sheet.y + 20), TITLE, TEXT)
    left, top = sheet.x + 28, sheet.y + 64
    for number, (title, keys) in enumerate(HELP.items()):
        if number == 1:
            left, top = sheet.centerx + 16, sheet.y + 64
        canvas.text(title.upper(), (left, top), SMALL_STRONG, MUTED)
        for key, effect in keys:
            top += 24
            canvas.text(key, (left, top), STRONG, GOLD)
            canvas.text(effect, (left + 155, top), BODY, TEXT)
        top += 40
    for row, line in enumerate(LEGEND):
        canvas.text(line, (sheet.x + 28, sheet.bottom - 52 + row * BODY.height), BODY, MUTED)
