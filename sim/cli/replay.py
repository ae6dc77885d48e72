"""`townsfolk replay`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import sim
from sim.cli.options import AsJson, At, ModelFlags, RunOrScenario, option
from sim.cli.output import Transcript, print_json, print_paths, results
from sim.errors import BadArgument, BadInput


def replay(
    path: RunOrScenario,
    at: At = None,
    text: Annotated[bool, option("Print the run as a transcript.", None, "--text")] = False,
    html: Annotated[Path | None, option("Save the run as one web page.", "F.html")] = None,
    screenshot: Annotated[Path | None, option("Save one moment as a picture.", "F.png")] = None,
    video: Annotated[Path | None, option("Save the run as an MP4 or a GIF.", "F.mp4")] = None,
    duration: Annotated[
        str | None, option("How much a video or a transcript covers.", "SPAN", "--for")
    ] = None,
    follow: Annotated[
        str | None, option("Keep close to a resident, and inspect them.", "NAME")
    ] = None,
    speed: Annotated[int | None, option("Simulated seconds to a real one.", "N")] = None,
    size: Annotated[
        str | None, option("In pixels. For a file, 1280x720 by default.", "WxH")
    ] = None,
    fullscreen: Annotated[bool, option("Fill the screen.", None, "--fullscreen")] = False,
    as_json: AsJson = False,
    *,
    flags: ModelFlags,
) -> None:
    """Watch a run in a window, or save it as a web page, text, a picture or a video.

    A model is needed only to ask a resident a question.
    """
    if sum(map(bool, (text, html, screenshot, video))) > 1:
        raise BadInput("Choose one of --text, --html, --screenshot and --video.")
    framing: Any = {"at": at, "follow": follow} | ({"size": _pixels(size)} if size else {})
    if html:
        if at or duration or follow or speed:
            raise BadInput(
                "A page holds the whole run. Link to a moment in it: FILE.html#at=18:00&who=NAME"
            )
        facts = sim.write_replay(path, html)
    elif screenshot:
        facts = sim.screenshot(path, screenshot, **framing)
    elif video:
        facts = sim.video(path, video, duration=duration, speed=speed, **framing)
    elif text or as_json:
        from sim.api.preview import run_or_preview

        with run_or_preview(path) as run:
            return _print_transcript(sim.Run(run).transcript(at, duration), as_json)
    else:
        return sim.watch(path, speed=speed, fullscreen=fullscreen, **framing, **flags.using())
    return print_json(facts) if as_json else print_paths(facts["file"])


def _pixels(size: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d{1,5})\s*[x×*,]\s*(\d{1,5})\s*", size, re.IGNORECASE):
        return int(match[1]), int(match[2])
    raise BadArgument("size", f"'{size}' is not a size, such as 1280x720.")


def _print_transcript(lines: "list[sim.Line]", as_json: bool) -> None:
    if as_json:
        print_json([asdict(it) | {"time": f"{it.time:%Y-%m-%dT%H:%M}"} for it in lines])
    else:
        Transcript(results).print(lines)
