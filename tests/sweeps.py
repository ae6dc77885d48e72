"""A small experiment on the lively morning, and ways to run it as a user does."""

import csv
import signal
import subprocess
import time
from contextlib import chdir, contextmanager

import yaml
from typer.testing import CliRunner

from sim.cli.app import app
from sim.errors import TownsfolkError
from tests.commands import COMMAND, on
from tests.runs import MORNING
from tests.towns import save

VARIANTS = {"as written": None, "short": {"duration": "30m"}}


def experiment(folder, written=MORNING, **keys):
    keys = {"scenario": save(folder, written).name, "seeds": [0], "variants": VARIANTS} | keys
    path = folder / "trial.yaml"
    path.write_text(yaml.safe_dump(keys, sort_keys=False), encoding="utf-8")
    return path


def arguments(server, *flags):
    return ["sweep", "trial.yaml", "-o", "out", *on(server), "--retry-for", "0", *map(str, flags)]


def sweep(folder, server, *flags):
    """In this process, so that the sweeps of all the tests import their workers' code once."""
    handler = signal.getsignal(signal.SIGTERM)
    with chdir(folder):
        done = CliRunner().invoke(app, arguments(server, *flags))
    signal.signal(signal.SIGTERM, handler)
    error = done.exception
    assert error is None or isinstance(error, TownsfolkError), done.exc_info
    code, said = (error.exit_code, str(error)) if error else (0, "")
    return subprocess.CompletedProcess([], code, done.stdout, done.stderr + said)


@contextmanager
def sweeping(folder, server, *flags, **how):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*COMMAND, *arguments(server, *flags)]
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **pipes, **how) as process:
        try:
            yield process
        finally:
            process.kill()


def table(folder):
    with (folder / "out/sweep.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    raise AssertionError("it never happened")
