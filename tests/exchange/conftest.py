"""A tiny town of our own, in the files of the original Generative Agents."""

import json
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

PLAN = [
    "################",
    "#..............#",
    "#.#####..#####.#",
    "#.#bhh#..#oss#.#",
    "#.#hhh#..#sss#.#",
    "#.##h##..##s##.#",
    "#..............#",
    "################",
]
MIDNIGHT = datetime(2024, 5, 6)
CHAT = [["Ada Lark", "The mill has shut."], ["Ben Moss", "The mayor has bought a zeppelin."]]
WALK = [(4, 4), (4, 5), *((x, 6) for x in range(4, 12)), (11, 5), (11, 4)]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def write_maze(folder):
    write(folder / "maze_meta_info.json", {"maze_width": len(PLAN[0]), "maze_height": len(PLAN)})
    layers = {
        "collision": ({"#": 9}, ""),
        "sector": ({"b": 1, "h": 1, "o": 2, "s": 2}, "1, the Vale, Lark house \n2, the vale, Shop"),
        "arena": (
            {"b": 3, "h": 3, "o": 4, "s": 4},
            "3, the Vale, Lark house, den\n4, the Vale, Shop, store",
        ),
        "game_object": ({"b": 5, "o": 6}, "5, Vale, <all>, bed\n6, Vale, <all>, shelf"),
    }
    for kind, (numbers, names) in layers.items():
        cells = (str(numbers.get(sign, 0)) for sign in "".join(PLAN))
        write(folder / "maze" / f"{kind}_maze.csv", ", ".join(cells))
        write(folder / "special_blocks" / f"{kind}_blocks.csv", names)


def write_people(folder, nodes):
    for name, known in (("Ada Lark", ["Lark house", "Shop"]), ("Ben Moss", ["Shop"])):
        own = folder / "personas" / name / "bootstrap_memory"
        scratch = {
            "age": 30,
            "innate": "calm, wry",
            "learned": f"{name} keeps bees.",
            "currently": f"{name} is saving for a boat.",
            "lifestyle": f"{name} goes to bed around 11pm, awakes up around 6am.",
            "living_area": "the Vale:Lark house:den",
        }
        write(own / "scratch.json", scratch)
        write(own / "spatial_memory.json", {"the Vale": dict.fromkeys(known, None)})
        numbered = [(f"node_{n}", it | {"node_count": n}) for n, it in enumerate(nodes[name], 1)]
        write(own / "associative_memory/nodes.json", dict(reversed(numbered)))


def meta(step):
    return {
        "start_date": "May 6, 2024",
        "curr_time": f"{MIDNIGHT + timedelta(seconds=10 * step):%B %d, %Y, %H:%M:%S}",
        "maze_name": "the_vale",
        "persona_names": ["Ada Lark", "Ben Moss"],
        "step": step,
    }


def node(kind, step, description, filling=None):
    created = str(MIDNIGHT + timedelta(seconds=10 * step))
    return {"type": kind, "created": created, "description": description, "filling": filling}


def changes():
    shopping = "buying jam @ the Vale:Shop:store:shelf"
    steps = {step: {} for step in range(60)}
    steps[0] = {
        "Ada Lark": {"movement": WALK[0], "description": "sleeping @ the Vale:Lark house:den:bed"},
        "Ben Moss": {"movement": (12, 4), "description": "dusting @ the Vale:Shop:store"},
    }
    for step, tile in enumerate(WALK, 5):
        steps[step]["Ada Lark"] = {"movement": tile, "description": shopping}
    for step, chat in ((20, CHAT), (30, None)):
        for name, tile in (("Ada Lark", WALK[-1]), ("Ben Moss", (12, 4))):
            steps[step][name] = {"movement": tile, "description": shopping, "chat": chat}
    return steps


@pytest.fixture
def original(tmp_path):
    """Laid out as its repository is."""
    root = tmp_path / "frontend_server"
    assets, base = root / "static_dirs/assets/the_vale", root / "storage/base_vale"
    write_maze(assets / "matrix")
    history = assets / "agent_history_init_n2.csv"
    write(
        history,
        "Name,Whisper\nAda Lark,You like tea, and jam; Ben Moss is your lodger\n"
        "Ben Moss,You and Ada Lark are friends",
    )
    write(base / "reverie/meta.json", meta(0))
    write(base / "environment/0.json", {"Ada Lark": {"x": 4, "y": 4}, "Ben Moss": {"x": 7, "y": 1}})
    write_people(base, {"Ada Lark": [], "Ben Moss": []})
    nodes = {
        "Ada Lark": [
            node("thought", 0, "The mill has shut."),
            node("chat", 20, "talk of the mill", CHAT),
            node("thought", 31, "The mayor has bought a zeppelin.", "node_2"),
        ],
        "Ben Moss": [node("event", 18, "Ada Lark is buying jam", [])],
    }
    compressed, raw = root / "compressed_storage/day", root / "storage/day"
    write(compressed / "meta.json", meta(60))
    write(compressed / "master_movement.json", changes())
    write(raw / "reverie/meta.json", meta(60))
    everyone = {}
    for step, changed in changes().items():
        write(raw / f"movement/{step}.json", {"persona": (everyone := everyone | changed)})
    for folder in (compressed, raw):
        write_people(folder, nodes)
    names = {"assets": assets, "history": history, "base": base}
    return SimpleNamespace(**names, compressed=compressed, raw=raw, plan=PLAN, walk=WALK)
