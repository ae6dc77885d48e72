"""The commands, and how errors become messages and exit codes."""

import io
import logging
import sys

import typer

from sim.cli.audit import audit
from sim.cli.check import check
from sim.cli.doctor import doctor
from sim.cli.export import export
from sim.cli.fork import fork
from sim.cli.info import info
from sim.cli.interview import interview
from sim.cli.output import Notices, complain
from sim.cli.replay import replay
from sim.cli.report import report
from sim.cli.resume import resume
from sim.cli.run import run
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
    *(run, resume, fork, sweep, check, doctor),
    *(info, verify, replay, interview, survey, audit, trace, report, export),
):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has every script
    logging.getLogger("townsfolk").addHandler(Notices())
    try:
        app(prog_name="townsfolk")
    except TownsfolkError as error:
        complain(str(error))
        sys.exit(error.exit_code)
