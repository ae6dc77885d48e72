"""A small Tiled map, with a tileset of plain colours."""

import json

import pygame

from tests.towns import save

SIDE = 16
COLOURS = {".": (40, 160, 60), "_": (200, 170, 120), "#": (120, 20, 140)}
GIDS = {sign: number for number, sign in enumerate(COLOURS, 1)}
PLAN = [
    "................",
    ".#########..####",
    ".#___#___#..#__#",
    ".#_______#..#__#",
    ".#___#___#..#__#",
    ".##_######..#_##",
    "................",
    "................",
]


def box(name, x, y, width=1, height=1, **properties):
    pixels = {"x": x * SIDE, "y": y * SIDE, "width": width * SIDE, "height": height * SIDE}
    listed = [{"name": key, "value": value} for key, value in properties.items()]
    return {"name": name, **pixels, "properties": listed}


def drawn(plan=PLAN):
    size = {"width": len(plan[0]), "height": len(plan)}
    cells = [GIDS[sign] for row in plan for sign in row]
    walls = [it if it == GIDS["#"] else 0 for it in cells]
    shapes = {
        "places": [
            box("Inn", 1, 1, 9, 5, open="8:00-22:00"),
            box("Hut", 12, 1, 4, 5),
            box("Green", 6, 7, 4, 1, outdoor=True),
        ],
        "rooms": [box("bar", 2, 2, 3, 3), box("cellar", 6, 2, 3, 3, capacity=2)],
        "objects": [box("counter", 2, 2), box("barrel", 8, 2), box("bed", 14, 2)],
    }
    tile = {"tilewidth": SIDE, "tileheight": SIDE}
    return {
        **size,
        **tile,
        "tilesets": [{"firstgid": 1, "name": "plain", "image": "plain.png", **tile}],
        "layers": [
            {"type": "tilelayer", "name": "ground", **size, "data": cells},
            {"type": "tilelayer", "name": "walls", **size, "data": walls},
            *({"type": "objectgroup", "name": key, "objects": it} for key, it in shapes.items()),
        ],
    }


def layer(tiled, name):
    return next(it for it in tiled["layers"] if it["name"] == name)


def scenario_on(folder, tiled=None, world="town.tmj", **keys):
    """Write the map, its tileset and a scenario. Returns the last."""
    image = pygame.Surface((SIDE * len(COLOURS), SIDE))
    for number, colour in enumerate(COLOURS.values()):
        image.fill(colour, (number * SIDE, 0, SIDE, SIDE))
    pygame.image.save(image, folder / "plain.png")
    (folder / "town.tmj").write_text(json.dumps(tiled or drawn()))
    ann = {"name": "Ann Ash", "home": "Hut", "wakes": "7:00", "sleeps": "22:00"}
    written = {"start": "2025-03-03 12:00", "duration": "30m", "world": world, "residents": [ann]}
    return save(folder, written | keys)
