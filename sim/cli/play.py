"""What `run`, `resume` and `fork` share: play a run on, and say how it ended."""

import math
import os
import re
import shlex
import shutil
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.cli.output import HOW_TO_GET_A_DISPLAY, messages, print_goals, print_json, results, warn
from sim.cli.signals import as_ctrl_c
from sim.errors import BadInput, ModelUnavailable, Stopped, TownsfolkError
from sim.text import one_line

if TYPE_CHECKING:
    from sim.models.budget import Limits
    from sim.models.choice import ModelChoice
    from sim.models.connect import Models


def play(
    path: Path,
    choice: "ModelChoice",
    limits: "Limits",
    *,
    create: "Callable[[Models], Awaitable[None]] | None" = None,
    until: int | None = None,
    watch: bool = False,
    approve: str = "ask",
    as_json: bool = False,
) -> None:
    """`create` makes the file, once the models have loaded."""
    import asyncio

    from sim.cli.approving import always, at_the_terminal
    from sim.cli.progress import Progress
    from sim.engine.remote import Remote
    from sim.engine.run import Sitting, carry_on
    from sim.models.connect import Models, connect

    made = False

    async def go(models: Models, remote: Remote | None = None) -> None:
        nonlocal made
        if create:
            await create(models)
            made = True
        _announce(path, models)
        with Progress(messages if as_json else results, until) as progress:
            asking = remote.put_to_user if remote else at_the_terminal(progress.hushed)
            approver = asking if approve == "ask" else always(approve == "all")
            sitting = Sitting(models, limits, progress.on_tick, remote=remote, approver=approver)
            await carry_on(path, sitting, until)
        figures = figures_of(path)
        warn(*figures["troubles"])
        print_json(figures) if as_json else _say_what_next(path, choice, figures)

    async def connect_and_go() -> None:
        async with connect(choice) as models:
            await go(models)

    try:
        if watch and _can_watch(path):
            from sim.viewer.launch import watch_live

            watch_live(path, choice, go)
        else:
            signal.signal(signal.SIGTERM, as_ctrl_c)  # a window takes it as its close button
            asyncio.run(connect_and_go())
    except (KeyboardInterrupt, OSError, TownsfolkError) as error:
        if create and not made:
            raise error if isinstance(error, TownsfolkError) else _plainly(error) from None
        again = _resume_command(path, choice, until) + _limit_flags(limits, error)
        again += [] if approve == "ask" else ["--approve", approve]
        _stop(path, error, made, command(*again), as_json)


def figures_of(path: Path) -> dict[str, Any]:
    from sim.record.reader import RunReader
    from sim.study.info import summarise_run

    with RunReader(path) as recorded:
        return {"run": str(path), **summarise_run(recorded)}


def _plainly(error: BaseException) -> TownsfolkError:
    return TownsfolkError(f"{error.strerror}." if isinstance(error, OSError) else "Interrupted.")


def _stop(path: Path, error: BaseException, made: bool, resume: str, as_json: bool) -> None:
    figures = None
    with suppress(BadInput):  # on a full disk, even reading can fail
        figures = figures_of(path)
    if isinstance(error, KeyboardInterrupt) and figures and figures["status"] == "finished":
        return  # it only closed the window
    a_mistake = isinstance(error, BadInput) or type(error) is ModelUnavailable
    if made and a_mistake and figures and not figures["calls"]:
        path.unlink()  # made a moment ago, and holds nothing that was paid for
        raise error
    if isinstance(error, BadInput) or type(error) is TownsfolkError:
        raise error
    if as_json and figures:
        with suppress(OSError):
            print_json(figures)
    reason = error if isinstance(error, TownsfolkError) else _plainly(error)
    raise Stopped(f"{reason}\nThe run so far is kept in {path}. To go on: {resume}") from None


def _announce(path: Path, models: "Models") -> None:
    from sim.record.reader import RunReader
    from sim.world.clock import clock_time

    with RunReader(path) as run:
        scenario, tick = run.scenario, run.saved_tick + 1
    since = f" from {scenario.calendar.weekday(tick)} {clock_time(tick)}"
    routes = "".join(f", with {it.model} for {purpose}" for purpose, it in models.routes.items())
    using = f" on {models.gateway.model}{routes}" if scenario.thinkers else ", which needs no model"
    on = f"{since if tick > scenario.first_tick else ''}{using}"
    messages.print(one_line(f"Running '{scenario.name}'{on}."))


def _can_watch(path: Path) -> bool:
    from sim.viewer.window import has_display

    if not (found := has_display()):
        messages.print(
            f"There is no display, so the town is shown as text. {HOW_TO_GET_A_DISPLAY}\n"
            f"Or copy {one_line(str(path))} to a desktop afterwards, for 'townsfolk replay'."
        )
    return found


def _resume_command(path: Path, choice: "ModelChoice", until: int | None = None) -> list[str]:
    """With the flags that a run does not keep."""
    from sim.record.reader import RunReader
    from sim.world.clock import MINUTE

    urls = ["URL" if "@" in url or "?" in url else url for url in choice.urls]  # it may hold a key
    flags = {
        "--model": choice.model,
        "--base-url": ",".join(urls) if choice.base_url else None,
        "--concurrency": choice.concurrency,
        "--timeout": choice.timeout,
        "--retry-for": choice.retry_for,
    }
    with suppress(BadInput), RunReader(path) as run:
        if choice.model == "local" and choice.name_of("local") == run.meta("model"):
            del flags["--model"]
        if until is not None and run.last_tick < until < run.scenario.last_tick:
            flags["--for"] = f"{math.ceil((until - run.last_tick) / MINUTE)}m"
    given = (pair for pair in flags.items() if pair[1] is not None)
    return ["resume", str(path), *(str(part) for pair in given for part in pair)]


def _limit_flags(limits: "Limits", error: BaseException) -> list[str]:
    from sim.models.budget import OverBudget

    flags = []
    for flag, limit in (("--max-tokens", limits.tokens), ("--max-cost", limits.dollars)):
        if limit is not None:
            flags += [flag, "MORE" if isinstance(error, OverBudget) else str(limit)]
    for model, price in limits.prices.items():
        flags += ["--price", f"{model}={price.prompt:g},{price.completion:g}"]
    return flags


def _say_what_next(path: Path, choice: "ModelChoice", figures: dict[str, Any]) -> None:
    from sim.record.reader import RunReader

    with RunReader(path) as run:
        scenario = run.scenario
    name = str(path)
    asked = next(
        (it.question for it in scenario.track.values() if it.question), "How was your day?"
    )
    messages.print(
        f"\nRecorded in {one_line(name)}. Conversations: {figures['conversations']}, "
        f"memories: {figures['memories']}, model calls: {figures['calls']}, "
        f"fallbacks: {figures['fallbacks']}."
    )
    print_goals(messages, figures["goals"])
    messages.print("Try next:", style="bold")
    for suggestion in (
        *([command(*_resume_command(path, choice))] if figures["status"] != "finished" else ()),
        *(command("interview", name, it.name, asked) for it in scenario.thinkers[-1:]),
        command("replay", name),
        command("replay", name, "--screenshot", str(path.with_suffix(".png"))),
        command("audit", name),
        command("report", name),
        command("info", name),
    ):
        messages.print(f"  {suggestion}")


def command(*arguments: str) -> str:
    """As it is typed from where the user stands: `make run` leaves this program off the PATH."""
    script = Path(sys.argv[0])
    if shutil.which("townsfolk") or script.stem != "townsfolk":
        program = "townsfolk"
    elif script.resolve().is_relative_to(Path.cwd()):
        program = os.path.relpath(script)
    else:
        program = str(script)
    return one_line(for_the_shell([program, *arguments]))


def for_the_shell(words: Sequence[str], windows: bool = os.name == "nt") -> str:
    """On Windows, as both cmd and PowerShell read it."""
    if not windows:
        return shlex.join(words)
    return " ".join(
        it if re.fullmatch(r"[\w.:/\\=-]+", it) else '"' + it.replace('"', '""') + '"'
        for it in words
    )
