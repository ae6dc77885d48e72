"""`townsfolk replay`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli.options import (
    AsJson,
    At,
    BaseUrl,
    Embedder,
    Model,
    RunPath,
)
from sim.cli.output import HOW_TO_GET_A_DISPLAY, messages, print_json, print_line, results
from sim.errors import BadInput
from sim.text import one_line

if TYPE_CHECKING:
    from sim.record.reader import RunReader
    from sim.viewer.watch import Watch

LARGEST = (3840, 2160)


def replay(
    path: RunPath,
    at: At = None,
    text: Annotated[bool, typer.Option("--text", help="Print the run as a transcript.")] = False,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="F.png", help="Save one moment as a picture.")
    ] = None,
    video: Annotated[
        Path | None, typer.Option(metavar="F.mp4", help="Save the run as an MP4 or a GIF.")
    ] = None,
    duration: Annotated[
        str | None,
        typer.Option("--for", metavar="SPAN", help="How much a video or a transcript covers."),
    ] = None,
    follow: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep close to a resident, and inspect them.")
    ] = None,
    speed: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Simulated seconds to a real one.")
    ] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1280x720",
    model: Model = "local",
    base_url: BaseUrl = None,
    embedder: Embedder = "local",
    as_json: AsJson = False,
) -> None:
    """Watch a run in a window, or save it as text, a picture or a video.

    A model is needed only to ask a resident a question.
    """
    from sim.record.reader import RunReader
    from sim.study.moments import moment_in_run, span_in_ticks
    from sim.study.outputs import check_is_no_input

    if sum(map(bool, (text, screenshot, video))) > 1:
        raise BadInput("Choose one of --text, --screenshot and --video.")
    _check_suffix(screenshot, "--screenshot", (".png", ".jpg", ".jpeg"))
    _check_suffix(video, "--video", (".mp4", ".gif"))
    with RunReader(path) as run:
        if output := screenshot or video:
            check_is_no_input(output, run)
        start = moment_in_run(run, at) if at else run.scenario.first_tick
        end = min(run.last_tick, start + span_in_ticks(duration)) if duration else run.last_tick
        if text or (as_json and not (screenshot or video)):
            _print_transcript(run, start, end, as_json)
            return

        from sim.viewer import capture

        pixels, watch = _parse_size(size), _watch(run)
        watch.go_to(capture.liveliest_moment(watch.recording) if screenshot and not at else start)
        watch.player.speed = speed or watch.player.speed
        if output:
            _capture(watch, pixels, follow, output, end - start if video else None, speed, as_json)
            return

        from sim.models.choice import ModelChoice
        from sim.viewer.launch import watch_replay
        from sim.viewer.window import has_display

        _aim(watch, follow)
        if not has_display():
            raise BadInput(
                f"There is no display for a window. {HOW_TO_GET_A_DISPLAY}\n"
                "Or add --text, --screenshot FILE.png or --video FILE.mp4, which need none."
            )
        watch_replay(watch, pixels, ModelChoice(model, base_url, None, embedder))


def _check_suffix(path: Path | None, flag: str, suffixes: tuple[str, ...]) -> None:
    if path and path.suffix.lower() not in suffixes:
        raise BadInput(f"{flag}: the name {path} must end in {' or '.join(suffixes)}.")


def _parse_size(size: str) -> tuple[int, int]:
    from sim.viewer.viewer import SMALLEST

    if match := re.fullmatch(r"\s*(\d{1,5})\s*[x×*,]\s*(\d{1,5})\s*", size, re.IGNORECASE):
        width, height = int(match[1]), int(match[2])
        if SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]:
            return width, height
    least, most = ("{}x{}".format(*it) for it in (SMALLEST, LARGEST))
    raise BadInput(f"--size: '{size}' is not a size from {least} to {most}.")


def _watch(run: "RunReader") -> "Watch":
    from sim.viewer.recording import Recording
    from sim.viewer.watch import Watch

    recording = Recording(run)
    if not recording.state.bodies:
        raise BadInput(f"{run.path} stopped before its first tick, so there is nothing to see.")
    return Watch(recording)


def _aim(watch: "Watch", follow: str | None) -> None:
    from sim.study.interview import find_resident

    if follow:
        watch.meet(find_resident(watch.recording.run, follow))
        watch.tab = "Why"
        watch.aim_camera(watch.poses(), seconds=1)
    else:
        watch.find_the_action()


def _capture(
    watch: "Watch",
    size: tuple[int, int],
    follow: str | None,
    output: Path,
    ticks: int | None,
    speed: int | None,
    as_json: bool,
) -> None:
    from rich.progress import track

    from sim.viewer import capture
    from sim.viewer.viewer import Viewer

    viewer = Viewer(watch, size)
    _aim(watch, follow) if follow else watch.show_town()
    facts: dict[str, object] = {"file": str(output), "width": size[0], "height": size[1]}
    facts["time"] = watch.recording.scenario.calendar.stamp(watch.player.tick)
    if ticks is None:
        capture.save_screenshot(viewer, size, output)
    else:
        facts["seconds"] = capture.save_video(
            viewer, size, output, ticks, speed, lambda it: track(it, "Drawing", console=messages)
        )
    print_json(facts) if as_json else results.print(one_line(str(output)))


def _print_transcript(run: "RunReader", start: int, end: int, as_json: bool) -> None:
    from sim.study.transcript import Narrator

    calendar = run.scenario.calendar
    narrator = Narrator(calendar, run.scenario.extras)
    lines = [line for it in run.entries(since=start, until=end) for line in narrator.narrate(it)]
    if not as_json:
        for line in lines:
            print_line(results, line)
        return
    print_json(
        [
            {
                "event": line.event,
                "time": calendar.stamp(line.tick),
                "kind": line.tone,
                "resident": line.resident,
                "text": line.text,
            }
            for line in lines
            if line.tone != "day"
        ]
    )
