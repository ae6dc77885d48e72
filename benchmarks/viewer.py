"""How fast the viewer draws and seeks, in a two-day run of 25 residents on a stand-in model.

python benchmarks/viewer.py [--run RUN] [--json]

With a display, the frames go to a real window. A run that is named is made only if it is missing.
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))  # for the stand-in

from sim.record.reader import RunReader
from sim.viewer.recording import Recording
from sim.viewer.viewer import USUAL_SIZE, Viewer
from sim.viewer.watch import Watch
from sim.viewer.window import has_display
from sim.world.clock import DAY, HOUR
from tests.towns import play

RESIDENTS = 25
FRAMES = 300
SEEKS = 200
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
        if "\nPlan " not in request.last:
            return None
        rng = random.Random(request.prompt)
        day = {key: f"pottering at {rng.choice([*SHOPS, 'Green'])}" for key in request.keys}
        return day | {"lunch": "eating at Inn"}

    with tempfile.TemporaryDirectory() as folder:
        made = play(Path(folder), written | {"residents": residents}, script)
        path.write_bytes(made.path.read_bytes())


def measure(path: Path) -> dict[str, object]:
    import pygame

    windowed = has_display()
    surface = pygame.display.set_mode(USUAL_SIZE) if windowed else pygame.Surface(USUAL_SIZE)

    def milliseconds(viewer: Viewer, tick: int | None = None) -> float:
        began = time.perf_counter()
        if tick is not None:
            viewer.watch.go_to(tick)
        viewer.frame(surface, 1 / 60)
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
        names, lunch = list(watch.recording.personas), DAY + 12 * HOUR + HOUR // 6
        scenes = {
            "whole town, by day": (lunch, None, 30),
            "whole town, at night": (DAY + 22 * HOUR, None, 30),
            "whole town, a day a minute": (DAY + 8 * HOUR, None, 1440),
            "a crowd, close, with the inspector": (lunch, names[0], 30),
            "close at night, a day a minute": (DAY + 19 * HOUR, names[0], 1440),
        }
        watch.player.skips_quiet, watch.tab, rates = False, "Why", {}
        for scene, (tick, resident, watch.player.speed) in scenes.items():
            watch.meet(resident) if resident else watch.show_town()
            milliseconds(viewer, tick)
            times = sorted(milliseconds(viewer) for _ in range(FRAMES))
            rates[scene] = {
                "frames_a_second": round(1000 / statistics.mean(times)),
                "p95_ms": round(times[FRAMES * 95 // 100], 1),
            }
        rng, seeks, inspections = random.Random(1), [], []
        for _ in range(SEEKS):
            watch.meet(rng.choice(names))
            watch.tab = rng.choice(("Plan", "Memory", "Reflections", "Why"))
            inspections.append(milliseconds(viewer))
            seeks.append(milliseconds(viewer, rng.randint(run.scenario.first_tick, run.last_tick)))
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
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run_file = arguments.run or Path(scratch) / "town.run"
        if not run_file.exists():
            make_run(run_file)
        figures = measure(run_file)
    plain = "\n".join(f"{name}: {value}" for name, value in figures.items())
    print(json.dumps(figures, indent=2) if arguments.json else plain)
