"""The command in a real X window, driven from outside by mouse and keys."""

import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

from sim.record import events
from sim.record.reader import RunReader
from tests.runs import difference
from tests.standin import StandIn
from tests.towns import save, village, villagers

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)
PANEL, BUBBLE, GOLD = (33, 31, 45), (255, 250, 240), (242, 193, 78)


@pytest.fixture
def display(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        yield
        server.terminate()


def start(folder, *arguments):
    command = [sys.executable, "-m", "sim", *map(str, arguments)]
    process = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
    until(lambda: process.poll() is not None or pixels_of(PANEL) > 10_000)
    return process


def xdotool(line):
    return subprocess.check_output(["xdotool", *line.split()], text=True)


def click_on_the_map():
    """There is no window manager to give the window the keyboard."""
    window = xdotool("mousemove 300 300 getmouselocation").rpartition("window:")[2]
    xdotool(f"windowfocus {window} sleep 0.1 click 1")


def pixels_of(colour):
    screen = np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))
    return int((screen == colour).all(axis=2).sum())


def until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def visit_as(name):
    def is_asked_for_a_name():
        click_on_the_map()
        xdotool("key v sleep 0.5")
        return is_typing() or time.sleep(1) or is_typing()  # a busy machine draws late

    until(is_asked_for_a_name)  # a window that has only just opened may miss a key
    xdotool(f"key {' '.join(name)} Return")


def is_typing():
    """The line at the foot of the panel has a gold edge."""
    screen = np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))
    return (screen[:, -300:] == GOLD).all(axis=2).sum(axis=1).max() > 200


def close(process):
    process.terminate()  # SDL takes this as it takes the close button
    return process.communicate(timeout=60)[1]


def test_a_replay(display, day, tmp_path):
    process = start(tmp_path, "replay", day.path, "--at", "23:00")
    try:
        click_on_the_map()
        xdotool("key space key Home")
        until(lambda: pixels_of(BUBBLE) < 2000)
        xdotool("key" + " period" * 8)
        until(lambda: pixels_of(BUBBLE) > 5000)
    finally:
        complaints = close(process)
    assert process.returncode == 0, complaints


def test_a_live_run(display, tmp_path):
    def visitors():
        with RunReader(tmp_path / "village.run") as run:
            return [it.event.resident for it in run.entries(events.Appeared) if it.event.visitor]

    with StandIn(villagers()) as server:
        model = ["--model", "stand-in", "--base-url", server.url, "--embedder", "words"]
        process = start(tmp_path, "run", save(tmp_path, village(duration="9d")), "--watch", *model)
        try:
            visit_as("Sam")
            until(lambda: visitors() == ["Sam"])
        finally:
            message = close(process)
    assert process.returncode == 3 and "The window was closed." in message
    with StandIn(villagers()) as server:
        model[3] = server.url
        process = start(tmp_path, "resume", "village.run", "--watch", *model)
        try:
            visit_as("Eve")
            until(lambda: visitors() == ["Sam", "Eve"])
        finally:
            close(process)
    assert difference(tmp_path / "village.run") is None
    assert sorted(path.name for path in tmp_path.iterdir()) == ["village.run", "village.yaml"]
