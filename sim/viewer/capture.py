"""Screenshots and videos, drawn with no window."""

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
from sim.viewer.viewer import Viewer
from sim.views.recording import Recording
from sim.views.storyboard import Shot, storyboard
from sim.world.clock import TICK_SECONDS

USUAL_SECONDS = {".mp4": 120, ".gif": 30}  # at most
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
    viewer: Viewer, size: tuple[int, int], path: Path, start: int, end: int, speed: float | None
) -> float:
    """At a steady `speed`, or else by a storyboard. Returns its length."""
    kind, watch = path.suffix.lower(), viewer.watch
    rate, followed = FRAME_RATES[kind], watch.following
    if speed is None:
        shots = storyboard(watch.recording, start, end, USUAL_SECONDS[kind], rate, followed)
    elif (seconds := (end - start) * TICK_SECONDS / speed) > LONGEST[kind]:
        raise BadInput(
            f"{path} would last {seconds:,.0f} s, and the limit is {LONGEST[kind]:,}. "
            "Raise --speed, or show less with --for."
        )
    else:
        pace = speed / TICK_SECONDS / rate
        shots = [Shot(start + it * pace) for it in range(max(1, round(seconds * rate)))]

    def frames() -> Iterator[Surface]:
        surface, speaker, watch.player.paused = Surface(size), None, True
        with steps("Drawing", len(shots)) as advance:
            for shot in shots:
                watch.player.go_to(shot.position, end)
                watch.recording.seek(watch.player.tick)
                if not followed and shot.speaker != speaker:
                    watch.follow(shot.speaker) if shot.speaker else watch.show_town()
                    watch.aim_camera(watch.poses(), seconds=speaker is None)
                speaker = shot.speaker
                viewer.frame(surface, 1 / rate)
                yield surface
                advance(1)

    try:
        with _written(path) as partial:
            (_write_gif if kind == ".gif" else _write_mp4)(frames(), partial, rate)
    except ImportError:
        raise TownsfolkError("--video needs the 'video' extra: pip install '.[video]'") from None
    return len(shots) / rate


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
