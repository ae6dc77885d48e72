"""A small experiment on the lively morning, and ways to run it as a user does."""

import csv
import subprocess
import time
from contextlib import contextmanager

import yaml

from tests.commands import COMMAND, on, townsfolk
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
    return townsfolk(folder, *arguments(server, *flags))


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
    with (folder / "out/sweep.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    raise AssertionError("it never happened")
