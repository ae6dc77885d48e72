"""The commands, and how errors become messages and exit codes."""

import io
import logging
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from sim import progress
from sim.cli.audit import audit
from sim.cli.doctor import doctor
from sim.cli.files import export, report, skills
from sim.cli.info import info, verify
from sim.cli.interview import interview
from sim.cli.output import NOTICES, complain, show_steps
from sim.cli.replay import replay
from sim.cli.running import fork, resume, run
from sim.cli.scenarios import check, import_, map_, new
from sim.cli.signals import stop_when_the_terminal_closes
from sim.cli.survey import survey
from sim.cli.sweep import sweep
from sim.cli.trace import trace
from sim.errors import BadArgument, BadInput, ModelUnavailable, Stopped, TownsfolkError

_FLAGS = {"duration": "for", "visitor": "as", "tables": "table"}  # the rest are named alike


def _as_command(function: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so each dataclass in a signature is spread into its own."""
    written = signature(function).parameters.values()
    groups: Any = {it.name: it.annotation for it in written if is_dataclass(it.annotation)}
    spread = [
        part.replace(kind=Parameter.KEYWORD_ONLY)
        for it in written
        for part in (signature(it.annotation).parameters.values() if it.name in groups else [it])
    ]

    def command(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{it.name: given.pop(it.name) for it in fields(group)})
        try:
            function(**given)
        except BadArgument as error:
            argument, problem = error.args
            flag = _FLAGS.get(argument, argument.replace("_", "-"))
            raise BadInput(f"--{flag}: {problem}") from None
        except (KeyboardInterrupt, ModelUnavailable) as error:
            if what_is_kept := getattr(error, "__notes__", None):
                raise Stopped("\n".join([str(error) or "Interrupted.", *what_is_kept])) from None
            raise

    command.__annotations__ = {it.name: it.annotation for it in spread}
    vars(command)["__signature__"], command.__doc__ = Signature(spread), function.__doc__
    return command


app = typer.Typer(
    help="A town of language-model residents, in which every belief can be traced to its source.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for function in (
    *(run, resume, fork, sweep, new, check, map_, import_, doctor),
    *(info, verify, replay, interview, survey, audit, trace, report, export, skills),
):
    app.command(function.__name__.rstrip("_"))(_as_command(function))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"townsfolk {version('townsfolk')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    log = logging.getLogger("townsfolk")
    log.addHandler(NOTICES)
    log.setLevel(logging.INFO)
    progress.display = show_steps


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has every script
    stop_when_the_terminal_closes()
    try:
        app(prog_name="townsfolk")
    except TownsfolkError as error:
        complain(str(error))
        sys.exit(error.exit_code)
