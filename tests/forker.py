"""For each line of input, fork the Python command that it describes, and print its exit code."""

import gc
import json
import os
import runpy
import sys
from importlib import import_module
from pathlib import Path

SLOW = ("api.running", "api.interviews", "api.outputs", "viewer.launch")


def become(folder, arguments, environment, streams):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        sys.path.insert(0, str(Path(arguments[0]).parent))
        runpy.run_path(arguments[0], run_name="__main__")
    sys.exit()


if __name__ == "__main__":
    del sys.path[0]  # the tests' folders would hide packages of the same names
    for module in ("typer", "rich.console", *(f"sim.{it}" for it in SLOW)):
        import_module(module)
    gc.freeze()
    for line in sys.stdin:
        if not (child := os.fork()):
            become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
