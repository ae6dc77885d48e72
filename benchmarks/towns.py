"""Towns of any size for the benchmarks, with the same places for every 25 residents."""

from pathlib import Path

import yaml

from sim.scenario.load import load_scenario
from sim.scenario.schema import Scenario

FOR_EACH_25 = {
    "Cafe": {"open": "7:00-22:00", "objects": ["counter", "table", "table", "table"]},
    "Inn": {"open": "9:00-23:00", "objects": ["bar", "table", "table", "fireplace"]},
    "Shop": {"open": "8:00-19:00", "objects": ["counter", "shelves"]},
    "Workshop": {"open": "7:00-19:00", "objects": ["workbench", "workbench", "tool rack"]},
    "Office": {"open": "8:00-19:00", "objects": ["desk", "desk", "cabinet"]},
    "Park": {"outdoor": True, "objects": ["bench", "flower bed"]},
}
WORK = {"cook": "Cafe", "porter": "Inn", "grocer": "Shop", "joiner": "Workshop", "clerk": "Office"}


def town_of(residents: int, duration: str, folder: Path) -> Scenario:
    """Everyone has a generative mind. One in 25 has a party to tell of."""
    copies = max(1, residents // 25)
    people = {
        "household": "1-4",
        "traits": ["brisk", "cheerful", "dreamy", "gruff", "patient", "shy"],
        "work": WORK,
        "wakes": "6:30-7:30",
        "sleeps": "22:00-23:00",
    }
    hosts = {"count": copies, "memories": ["I am giving a party at home today at 7pm."]}
    others = {"count": residents - copies, "memories": ["I grew up here.", "I keep bees."]}
    written = {
        "start": "2025-06-13 05:00",
        "duration": duration,
        "world": {"places": {name: it | {"count": copies} for name, it in FOR_EACH_25.items()}},
        "population": [people | hosts, people | others],
    }
    path = folder / "town.yaml"
    path.write_text(yaml.safe_dump(written), encoding="utf-8")
    return load_scenario(path)
