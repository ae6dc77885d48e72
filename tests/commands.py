"""Run the program as a user does."""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

COMMAND = [sys.executable, "-m", "sim"]


def townsfolk(folder, *arguments, typed=""):
    return python(folder, "-m", "sim", *arguments, typed=typed)


def python(folder, *arguments, typed=""):
    """In a process of its own: where that can be, a fork of one that has done the slow imports."""
    arguments = list(map(str, arguments))
    if sys.platform != "linux":
        how = {"cwd": folder, "input": typed, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run([sys.executable, *arguments], **how)
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, it) for it in ("in", "out", "err")]
        streams[0].write_text(typed, encoding="utf-8")
        order = [str(Path(folder).resolve()), arguments, dict(os.environ), list(map(str, streams))]
        print(json.dumps(order), file=_forker().stdin, flush=True)
        code = int(_forker().stdout.readline())
        out, err = (it.read_text(encoding="utf-8") for it in streams[1:])
    return subprocess.CompletedProcess(arguments, code, out, err)


@cache
def _forker():
    command = [sys.executable, Path(__file__).with_name("forker.py")]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process


def on(server):
    return ["--model", "stand-in", "--base-url", server.url, "--embedder", "words"]
