"""Run the program as a user does."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "sim"]


def townsfolk(folder, *arguments, typed=""):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, input=typed, capture_output=True, encoding="utf-8")


def on(server):
    return ["--model", "stand-in", "--base-url", server.url, "--embedder", "words"]
