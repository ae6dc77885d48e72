"""What `run`, `resume` and `fork` share: show a run as it goes, and say how it ended."""

import math
from contextlib import suppress
from typing import Any

from sim.api.launch import Launch
from sim.api.model_thread import ModelThread
from sim.api.recorded import Run
from sim.cli.approving import always, at_the_terminal
from sim.cli.options import PlayFlags
from sim.cli.output import messages, print_goals, print_json, results, warn
from sim.cli.progress import Progress
from sim.cli.shell import command
from sim.cli.signals import stop_when_terminated
from sim.engine.remote import Remote
from sim.errors import BadInput, Stopped, TownsfolkError
from sim.models.budget import OverBudget
from sim.models.choice import LOCAL
from sim.models.connect import Models
from sim.text import one_line
from sim.world.clock import HOUR, MINUTE, clock_time


def play(launch: Launch, flags: PlayFlags) -> None:
    async def go(models: Models, remote: Remote | None = None) -> None:
        _announce(launch, models)
        with Progress(messages if flags.as_json else results, launch.until) as progress:
            asking = remote.put_to_user if remote else at_the_terminal(progress.hushed)
            launch.approver = asking if flags.approve == "ask" else always(flags.approve == "all")
            await launch.play(models, remote, progress.on_tick)
        figures = _figures(launch)
        warn(*figures["troubles"])
        print_json(figures) if flags.as_json else _say_what_next(launch, figures)

    try:
        if flags.watch and _can_watch(launch):
            from sim.viewer.launch import watch_live

            watch_live(launch.path, launch.choice, go)
        else:
            stop_when_terminated()
            with ModelThread(launch.choice) as thread:
                thread.finish(go)
    except (KeyboardInterrupt, OSError, TownsfolkError) as error:
        _stop(launch, flags, error)


def _figures(launch: Launch) -> dict[str, Any]:
    return {"run": str(launch.path), **Run(launch.path).info()}


def _stop(launch: Launch, flags: PlayFlags, error: BaseException) -> None:
    reason = f"{error.strerror}." if isinstance(error, OSError) else str(error) or "Interrupted."
    if isinstance(error, BadInput) or type(error) is TownsfolkError or not launch.path.exists():
        raise error if isinstance(error, TownsfolkError) else TownsfolkError(reason) from None
    figures = None
    with suppress(BadInput):  # on a full disk, even reading can fail
        figures = _figures(launch)
    if isinstance(error, KeyboardInterrupt) and figures and figures["status"] == "finished":
        return  # it only closed the window
    if flags.as_json and figures:
        with suppress(OSError):
            print_json(figures)
    again, limits = _resume_command(launch, figures), launch.limits
    for flag, limit in (("--max-tokens", limits.tokens), ("--max-cost", limits.dollars)):
        if limit is not None:
            again += [flag, "MORE" if isinstance(error, OverBudget) else str(limit)]
    for model, price in limits.prices.items():
        again += ["--price", f"{model}={price.prompt:g},{price.completion:g}"]
    again += [] if flags.approve == "ask" else ["--approve", flags.approve]
    kept = f"The run so far is kept in {launch.path}."
    raise Stopped(f"{reason}\n{kept} To go on: {command(*again)}") from None


def _announce(launch: Launch, models: Models) -> None:
    scenario, tick = launch.scenario, launch.since
    since = f" from {scenario.calendar.weekday(tick)} {clock_time(tick)}"
    routes = "".join(f", with {it.model} for {purpose}" for purpose, it in models.routes.items())
    using = f" on {models.gateway.model}{routes}" if scenario.thinkers else ", which needs no model"
    on = f"{since if tick > scenario.first_tick else ''}{using}"
    messages.print(one_line(f"Running '{scenario.name}'{on}."))


def _can_watch(launch: Launch) -> bool:
    from sim.viewer.window import HOW_TO_GET_A_DISPLAY, has_display

    if not (found := has_display()):
        messages.print(
            f"There is no display, so the town is shown as text. {HOW_TO_GET_A_DISPLAY}\n"
            f"Or copy {one_line(str(launch.path))} to a desktop afterwards, for 'townsfolk replay'."
        )
    return found


def _resume_command(launch: Launch, figures: dict[str, Any] | None) -> list[str]:
    """With the flags that a run does not keep."""
    choice, scenario = launch.choice, launch.scenario
    urls = ["URL" if "@" in url or "?" in url else url for url in choice.urls]  # it may hold a key
    flags = {
        "--model": choice.model,
        "--base-url": ",".join(urls) if choice.base_url else None,
        "--concurrency": choice.concurrency,
        "--timeout": choice.timeout,
        "--retry-for": choice.retry_for,
    }
    if figures:
        if choice.model == LOCAL and choice.name_of(LOCAL) == figures["model"]:
            del flags["--model"]
        reached = scenario.first_tick + round(figures["simulated_hours"] * HOUR)
        if reached < launch.until < scenario.last_tick:
            flags["--for"] = f"{math.ceil((launch.until - reached) / MINUTE)}m"
    given = (pair for pair in flags.items() if pair[1] is not None)
    return ["resume", str(launch.path), *(str(part) for pair in given for part in pair)]


def _say_what_next(launch: Launch, figures: dict[str, Any]) -> None:
    scenario, name = launch.scenario, str(launch.path)
    questions = (it.question for it in scenario.track.values() if it.question)
    asked = next(questions, "How was your day?")
    messages.print(
        f"\nRecorded in {one_line(name)}. Conversations: {figures['conversations']}, "
        f"memories: {figures['memories']}, model calls: {figures['calls']}, "
        f"fallbacks: {figures['fallbacks']}."
    )
    print_goals(messages, figures["goals"])
    is_finished = figures["status"] == "finished"
    messages.print("Try next:", style="bold")
    for suggestion in (
        _resume_command(launch, figures) + (["--for", "5m"] if is_finished else []),
        *(["interview", name, it.name, asked] for it in scenario.thinkers[-1:]),
        ["replay", name],
        ["replay", name, "--screenshot", str(launch.path.with_suffix(".png"))],
        *([it, name] for it in ("audit", "report", "info")),
    ):
        messages.print(f"  {command(*suggestion)}")
