"""The commands, and how errors become messages and exit codes."""

import io
import logging
import sys
from typing import Annotated

import typer

from sim.cli.audit import audit
from sim.cli.check import check
from sim.cli.doctor import doctor
from sim.cli.export import export
from sim.cli.fork import fork
from sim.cli.importing import import_
from sim.cli.info import info
from sim.cli.interview import interview
from sim.cli.map import map_
from sim.cli.new import new
from sim.cli.output import Notices, complain
from sim.cli.replay import replay
from sim.cli.report import report
from sim.cli.resume import resume
from sim.cli.run import run
from sim.cli.signals import stop_when_the_terminal_closes
from sim.cli.skills import skills
from sim.cli.survey import survey
from sim.cli.sweep import sweep
from sim.cli.trace import trace
from sim.cli.verify import verify
from sim.errors import TownsfolkError

app = typer.Typer(
    help="A town of language-model residents, in which every belief can be traced to its source.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    *(run, resume, fork, sweep, new, check, map_, import_, doctor),
    *(info, verify, replay, interview, survey, audit, trace, report, export, skills),
):
    app.command(command.__name__.rstrip("_"))(command)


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
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has every script
    logging.getLogger("townsfolk").addHandler(Notices())
    stop_when_the_terminal_closes()
    try:
        app(prog_name="townsfolk")
    except TownsfolkError as error:
        complain(str(error))
        sys.exit(error.exit_code)
