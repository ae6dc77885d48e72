"""The web replay of a run: its size, how soon Chromium shows the town, and its frames a second.

Frames are counted over the hour with most talk, close up and of the whole town.
"""

import argparse
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import show
from playwright.sync_api import sync_playwright

import sim

SIZES = {"desktop": (1280, 720, 1), "phone": (390, 844, 3)}
COUNT_FRAMES = """seconds => new Promise(done => {
    let [frames, began] = [0, performance.now()];
    const count = now => now - began > 1000 * seconds
        ? done(frames / seconds) : (frames++, requestAnimationFrame(count));
    requestAnimationFrame(count);
})"""


def measure(path, seconds, page_file):
    run, began = sim.open_run(path), time.perf_counter()
    figures = {"megabytes": round(sim.write_replay(run, page_file)["bytes"] / 1e6, 2)}
    figures["seconds_to_make"] = round(time.perf_counter() - began, 1)
    hours = Counter(f"{it.time:%Y-%m-%dT%H}:00" for it in run.transcript() if it.kind == "speech")
    with sync_playwright() as driver:
        for name, (width, height, density) in SIZES.items():
            with driver.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                size = {"width": width, "height": height}
                page = browser.new_page(viewport=size, device_scale_factor=density)
                began = time.perf_counter()
                page.goto(f"{page_file.as_uri()}#at={hours.most_common(1)[0][0]}")
                page.wait_for_selector("#time:not(:empty)")
                found = figures[name] = {"seconds_to_show": round(time.perf_counter() - began, 2)}
                for view, key in (("close", " "), ("whole_town", "t")):
                    page.keyboard.press(key)
                    found[f"frames_{view}"] = round(page.evaluate(COUNT_FRAMES, seconds), 1)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", help="a run file, or a shipped one")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        show(measure(arguments.run, arguments.seconds, Path(folder, "a.html")), arguments.json)
