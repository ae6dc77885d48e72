"""Put a viewer together: for a window, a picture or a video. `sim` exports the first three."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Unpack

from sim.api.arguments import FilePath, Moment, span_at
from sim.api.live import LiveTown
from sim.api.model_process import ModelProcess
from sim.api.models import Using, choice_of
from sim.api.playing import Play, Playing
from sim.api.preview import run_or_preview
from sim.errors import BadArgument, BadInput, Stopped
from sim.models.choice import ModelChoice
from sim.record.files import make_one_file
from sim.record.reader import RunReader
from sim.study.asking import find_resident
from sim.study.outputs import check_is_no_input
from sim.viewer import capture
from sim.viewer.live import Live
from sim.viewer.panel.ask import Questions
from sim.viewer.viewer import SMALLEST, USUAL_SIZE, Viewer
from sim.viewer.watch import Watch
from sim.viewer.window import HOW_TO_GET_A_DISPLAY, has_display, keep_open, size_for_the_display
from sim.views.recording import Recording

Size = tuple[int, int]

LARGEST = (3840, 2160)


def watch(
    run: LiveTown | FilePath,
    *,
    at: Moment | None = None,
    follow: str | None = None,
    speed: int | None = None,
    size: Size | None = None,
    fullscreen: bool = False,
    **using: Unpack[Using],
) -> None:
    """Until the window is closed. A town that is live goes on in it, and has its own model."""
    if not has_display():
        raise BadInput(
            f"There is no display for a window. {HOW_TO_GET_A_DISPLAY}\n"
            "Or add --html F.html, --text, --screenshot F.png or --video F.mp4, which need none."
        )
    size = size or size_for_the_display()
    if isinstance(run, LiveTown):
        return _watch_playing(run._playing, size, fullscreen)
    with _opened(run, at, size, speed) as it, closing(ModelProcess(choice_of(**using))) as model:
        _follow(it, follow) if follow else it.find_the_action()
        return keep_open(Viewer(it, size, Questions(it, model)), size, fullscreen)


def screenshot(
    run: FilePath,
    output: FilePath,
    *,
    at: Moment | None = None,
    follow: str | None = None,
    size: Size = USUAL_SIZE,
) -> dict[str, Any]:
    """By default, of the liveliest moment."""
    path = _with_suffix(output, ".png", ".jpg", ".jpeg")
    with _opened(run, at, size) as it:
        if not at:
            it.go_to(capture.liveliest_moment(it.recording))
        viewer, facts = _framed(it, size, follow, path)
        capture.save_screenshot(viewer, size, path)
        return facts


def video(
    run: FilePath,
    output: FilePath,
    *,
    at: Moment | None = None,
    duration: str | None = None,
    follow: str | None = None,
    speed: int | None = None,
    size: Size = USUAL_SIZE,
) -> dict[str, Any]:
    path = _with_suffix(output, ".mp4", ".gif")
    with _opened(run, at, size, speed) as it:
        start, end = span_at(it.recording.run, at, duration)
        viewer, facts = _framed(it, size, follow, path, bare=True)
        return facts | {"seconds": capture.save_video(viewer, size, path, start, end, speed)}


def watch_live(path: Path, choice: ModelChoice, play: Play) -> None:
    """Returns once the window is closed. If the run had not finished by then, raises why."""
    try:
        with closing(Playing(path, choice, play)) as playing:
            _watch_playing(playing, size_for_the_display())
    finally:
        if path.exists():
            make_one_file(path)  # the run could not, while the window had it open
    if playing.outcome.cancelled():
        raise Stopped("The window was closed.")
    playing.outcome.result()


def _watch_playing(playing: Playing, size: Size, fullscreen: bool = False) -> None:
    if playing.remote.tick is None:  # there was nothing left to play
        return
    with RunReader(playing.path) as run:
        it = Watch(Recording(run, until=playing.remote.tick))
        it.go_to(playing.remote.tick)
        it.find_the_action()
        live = Live(it, playing.remote, playing.outcome)
        try:
            keep_open(Viewer(it, size, Questions(it, playing.thread), live), size, fullscreen)
        finally:
            playing.remote.allow(0)


@contextmanager
def _opened(
    path: FilePath, at: Moment | None, size: Size, speed: int | None = None
) -> Iterator[Watch]:
    if not all(
        least <= it <= most for least, it, most in zip(SMALLEST, size, LARGEST, strict=True)
    ):
        given, least, most = ("{}x{}".format(*it) for it in (size, SMALLEST, LARGEST))
        raise BadArgument("size", f"'{given}' is not a size from {least} to {most}.")
    if speed is not None and speed < 1:
        raise BadArgument("speed", f"give a number from 1 up, and not {speed}.")
    with run_or_preview(path) as found, RunReader(found) as run:
        start, recording = span_at(run, at, None)[0], Recording(run)
        if not recording.state.bodies:
            raise BadInput(f"{run.path} stopped before its first tick, so there is nothing to see.")
        it = Watch(recording)
        it.go_to(start)
        it.player.speed = speed or it.player.speed
        yield it


def _framed(
    it: Watch, size: Size, follow: str | None, path: Path, bare: bool = False
) -> tuple[Viewer, dict[str, Any]]:
    check_is_no_input(path, it.recording.run.sources, [it.recording.run.path])
    viewer = Viewer(it, size, bare=bare)
    _follow(it, follow) if follow else it.show_town()
    time = it.recording.scenario.calendar.stamp(it.player.tick)
    return viewer, {"file": str(path), "width": size[0], "height": size[1], "time": time}


def _follow(it: Watch, name: str) -> None:
    it.meet(find_resident(it.recording.run, name))
    it.tab = "Why"
    it.aim_camera(it.poses(), seconds=1)


def _with_suffix(output: FilePath, *suffixes: str) -> Path:
    if (path := Path(output)).suffix.lower() not in suffixes:
        raise BadInput(f"{path}: its name must end in {' or '.join(suffixes)}.")
    return path
