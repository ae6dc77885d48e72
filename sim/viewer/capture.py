"""Screenshots and videos, drawn with no window."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame import Surface

from sim.errors import BadInput, TownsfolkError
from sim.progress import steps
from sim.record.events import Spoke
from sim.record.files import replacing
from sim.viewer.player import READING_SPEED
from sim.viewer.viewer import Viewer
from sim.views.recording import Recording
from sim.world.clock import TICK_SECONDS

USUAL_SECONDS = 30
FRAME_RATES = {".mp4": 30, ".gif": 10}
LONGEST = {".mp4": 3600, ".gif": 60}  # seconds; a GIF is put together in memory


def liveliest_moment(recording: Recording) -> int:
    """The line heard by most, in the longest conversation of those that tie."""
    spoken = [(it.entry.tick, it.entry.event) for it in recording.feed]
    lines = [(tick, event) for tick, event in spoken if isinstance(event, Spoke)]
    lengths = Counter(line.conversation for _, line in lines)
    if not lines:
        return (recording.first_tick + recording.last_tick) // 2
    return max(lines, key=lambda it: (len(it[1].overheard_by), lengths[it[1].conversation]))[0]


def save_screenshot(viewer: Viewer, size: tuple[int, int], path: Path) -> None:
    surface = Surface(size)
    viewer.watch.player.paused = True
    viewer.frame(surface, 0)
    with _written(path) as partial:
        pygame.image.save(surface, partial)


def save_video(
    viewer: Viewer,
    size: tuple[int, int],
    path: Path,
    ticks: int,
    speed: float | None,
) -> float:
    """At a steady speed: by default, one that fits it in half a minute. Returns its length."""
    kind, player = path.suffix.lower(), viewer.watch.player
    player.speed = speed or max(READING_SPEED, math.ceil(ticks * TICK_SECONDS / USUAL_SECONDS))
    player.skips_quiet = player.lingers = False
    seconds, rate = ticks * TICK_SECONDS / player.speed, FRAME_RATES[kind]
    if seconds > LONGEST[kind]:
        raise BadInput(
            f"{path} would last {seconds:,.0f} s, and the limit is {LONGEST[kind]:,}. "
            "Raise --speed, or show less with --for."
        )

    def frames() -> Iterator[Surface]:
        surface = Surface(size)
        with steps("Drawing", count := max(1, round(seconds * rate))) as advance:
            for number in range(count):
                viewer.frame(surface, 1 / rate if number else 0)
                yield surface
                advance(1)

    try:
        with _written(path) as partial:
            (_write_gif if kind == ".gif" else _write_mp4)(frames(), partial, rate)
    except ImportError:
        raise TownsfolkError("--video needs the 'video' extra: pip install '.[video]'") from None
    return seconds


def _write_mp4(frames: Iterator[Surface], path: Path, rate: int) -> None:
    import av

    with av.open(path, "w", options={"movflags": "faststart"}) as video:
        stream = video.add_stream("h264", rate, {"crf": "20", "preset": "veryfast"})
        for surface in frames:
            # H.264 takes only even sizes.
            even = surface.subsurface((0, 0, surface.width // 2 * 2, surface.height // 2 * 2))
            if not stream.codec_context.is_open:
                stream.width, stream.height = even.size
            pixels = pygame.image.tobytes(even, "RGBA")
            video.mux(stream.encode(av.VideoFrame.from_bytes(pixels, *even.size, "rgba")))
        video.mux(stream.encode())


def _write_gif(frames: Iterator[Surface], path: Path, rate: int) -> None:
    from PIL import Image

    def picture(surface: Surface) -> Image.Image:
        full = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        return full.quantize(255, Image.Quantize.FASTOCTREE)

    pictures = map(picture, frames)
    next(pictures).save(path, save_all=True, append_images=pictures, duration=1000 // rate, loop=0)


@contextmanager
def _written(path: Path) -> Iterator[Path]:
    try:
        with replacing(path) as partial:
            yield partial
    except (OSError, pygame.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"{path}: cannot be written ({reason}). Name another place.") from None
