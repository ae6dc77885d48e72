"""How fast the viewer draws and seeks, in a run on a stand-in model.

python benchmarks/viewer.py [--crowd] [--run RUN] [--json]

The run is two days of 25 residents or, with --crowd, a day of the 1,000 in `market-town`.
With a display, the frames go to a real window. A run that is named is made only if it is missing.
"""

import argparse
import json
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))  # for the stand-in

from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from sim.viewer.controls import PAN_SPEED
from sim.viewer.map.camera import CLOSE, DETAILED_FROM
from sim.viewer.viewer import USUAL_SIZE, Viewer
from sim.viewer.watch import Watch
from sim.viewer.window import LONGEST_FRAME, has_display
from sim.views.recording import Recording
from sim.world.clock import DAY, HOUR, MINUTE
from tests.towns import play, villagers

RESIDENTS = 25
FRAMES = 300
SEEKS = 100
PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss
SHOPS = {
    "Inn": ["table", "table", "table", "bar", "fireplace", "piano"],
    "Bakery": ["counter", "table", "oven", "bread rack"],
    "Library": ["desk", "desk", "bookshelf", "armchair"],
    "Workshop": ["workbench", "tool rack", "boat"],
}


def make_run(path: Path) -> None:
    places = {name: {"objects": objects} for name, objects in SHOPS.items()}
    places["Green"] = {"outdoor": True, "objects": ["bench", "fountain", "stall"]}
    rooms = {"kitchen": ["table", "stove", "sofa"], "east": ["bed"], "west": ["bed"]}
    places |= {f"House {number // 2}": {"rooms": rooms} for number in range(RESIDENTS)}
    residents = [
        {"name": f"Resident{number}", "home": f"House {number // 2}"} for number in range(RESIDENTS)
    ]
    written = {"start": "2025-06-02 06:00", "duration": "2d", "world": {"places": places}}

    def script(request):
        if request.purpose != "plan":
            return None
        rng = random.Random(request.prompt)
        day = {key: f"{rng.choice([*SHOPS, 'Green'])}: pottering" for key in request.keys}
        return day | {"lunch": "Inn: eating"}

    with tempfile.TemporaryDirectory() as folder:
        made = play(Path(folder), written | {"residents": residents}, script)
        path.write_bytes(made.path.read_bytes())


def make_crowd_run(path: Path) -> None:
    stalls = {it.name.split()[0]: it.keys[0] for it in load_scenario("market-town").thinkers}
    with tempfile.TemporaryDirectory() as folder:
        made = play(Path(folder), "market-town", villagers(stalls, talks="yes"))
        path.write_bytes(made.path.read_bytes())


@dataclass(frozen=True)
class Shot:
    time: int  # of the run's last day
    zoom: int | None = None  # by default, the whole town
    speed: int = 30
    follows: bool = False  # a resident, with the inspector open
    pans: bool = False


MORNING, LUNCH = 8 * HOUR + 25 * MINUTE, 12 * HOUR + 40 * MINUTE
SHOTS = {
    "whole town, by day": Shot(MORNING),
    "whole town, at night": Shot(21 * HOUR + 30 * MINUTE),
    "whole town, a day a minute": Shot(8 * HOUR, speed=1440),
    "the widest detailed view, at lunch": Shot(LUNCH, DETAILED_FROM),
    "the same at dusk, a day a minute": Shot(18 * HOUR + 50 * MINUTE, DETAILED_FROM, 1440),
    "panning over new ground": Shot(MORNING, 16, pans=True),
    "a crowd, close, with the inspector": Shot(LUNCH, CLOSE, follows=True),
    "close at night, a day a minute": Shot(19 * HOUR, CLOSE, 1440, follows=True),
}


def measure(path: Path, frames: int) -> dict[str, object]:
    import pygame

    windowed = has_display()
    if not windowed:
        os.environ["SDL_VIDEODRIVER"] = "dummy"  # the typing line needs some display
    surface = pygame.display.set_mode(USUAL_SIZE)

    def milliseconds(viewer: Viewer, tick: int | None = None, seconds: float = 0) -> float:
        began = time.perf_counter()
        if tick is not None:
            viewer.watch.go_to(tick)
        viewer.frame(surface, seconds)
        if windowed:
            pygame.display.flip()
            pygame.event.pump()
        return 1000 * (time.perf_counter() - began)

    with RunReader(path) as run:
        began = time.perf_counter()
        watch = Watch(Recording(run))
        viewer = Viewer(watch, USUAL_SIZE)
        watch.show_town()
        milliseconds(viewer)
        opening = time.perf_counter() - began
        names, last_day = list(watch.recording.personas), (run.last_tick - 12 * HOUR) // DAY * DAY
        watch.player.skips_quiet, watch.tab, rates, viewer.hurried = False, "Why", {}, True
        for scene, shot in SHOTS.items():
            watch.close_inspector()
            watch.show_town()
            watch.camera.set_zoom(shot.zoom or watch.camera.zoom)
            if shot.follows:
                watch.meet(names[0])
            watch.player.speed = shot.speed
            watch.go_to(last_day + shot.time)
            times = [1000 / 60]
            for frame in range(frames):
                # As in the window, a slow frame leaves the next one more to catch up on.
                seconds = max(1 / 60, min(times[-1] / 1000, LONGEST_FRAME))
                if shot.pans:
                    watch.camera.pan(pygame.Vector2(PAN_SPEED * seconds, 0).rotate(frame))
                times.append(milliseconds(viewer, seconds=seconds))
            times = sorted(times[1:])
            rates[scene] = {
                "frames_a_second": round(1000 / statistics.mean(times)),
                "p95_ms": round(times[frames * 95 // 100], 1),
                "worst_ms": round(times[-1], 1),
            }
        rng, seeks, inspections = random.Random(1), [], []
        for _ in range(min(SEEKS, frames)):
            watch.meet(rng.choice(rng.choice((names, watch.recording.cast or names))))
            watch.tab = rng.choice(("Plan", "Memory", "Reflections", "Why"))
            inspections.append(milliseconds(viewer, seconds=1 / 60))
            tick = rng.randint(run.scenario.first_tick, run.last_tick)
            seeks.append(milliseconds(viewer, tick, 1 / 60))
        return {
            "model": run.meta("model"),
            "residents": len(names),
            "real_window": windowed,
            "open_seconds": round(opening, 2),
            "scenes": rates,
            "slowest_frames_a_second": min(it["frames_a_second"] for it in rates.values()),
            "seek_median_ms": round(statistics.median(seeks), 1),
            "seek_worst_ms": round(max(seeks), 1),
            "inspect_worst_ms": round(max(inspections), 1),
            "peak_megabytes": round(
                resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / PER_MEGABYTE
            ),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowd", action="store_true")
    parser.add_argument("--run", type=Path)
    parser.add_argument("--frames", type=int, default=FRAMES, help="of each scene")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run_file = arguments.run or Path(scratch) / "town.run"
        if not run_file.exists():
            # In a process of its own, so that the memory measured is the viewer's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(make_crowd_run if arguments.crowd else make_run, run_file).result()
        figures = measure(run_file, arguments.frames)
    plain = "\n".join(f"{name}: {value}" for name, value in figures.items())
    print(json.dumps(figures, indent=2) if arguments.json else plain)
