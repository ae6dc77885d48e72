"""Every way in which Tiled lets a wall be drawn, on a map of four tiles by three."""

import json

import pytest

from sim.errors import BadInput
from sim.scenario.tiled.convention import read_sketch
from sim.world.town import Terrain

COLLIDES = '<properties><property name="collides" type="bool" value="{}"/></properties>'
BOX = '<objectgroup><object x="{}" y="{}" width="{}" height="{}"/></objectgroup>'
TOP, MIDDLE, NONE = "####/..../....", "..../####/....", "..../..../...."


def tiles(name, cells="1,1,1,1,0,0,0,0,0,0,0,0", more="", inside=""):
    data = f'<data encoding="csv">{cells}</data>'
    return f'<layer name="{name}" width="4" height="3" {more}>{inside}{data}</layer>'


def shape(layer, attributes, inside=""):
    return f'<objectgroup name="{layer}"><object {attributes}>{inside}</object></objectgroup>'


def line(points, kind="polyline"):
    return shape("collision", 'x="0" y="0"', f'<{kind} points="{points}"/>')


def walls_of(path):
    rows = (
        "".join("#" if it == Terrain.WALL else "." for it in row) for row in read_sketch(path).rows
    )
    return "/".join(rows)


def saved(folder, layers, tile="", size=(16, 16)):
    (path := folder / "map.tmx").write_text(
        '<map width="4" height="3" tilewidth="16" tileheight="16">'
        f'<tileset firstgid="1" tilewidth="{size[0]}" tileheight="{size[1]}">'
        f'<image source="elsewhere.png"/><tile id="0" {tile or ">"}</tile></tileset>{layers}</map>'
    )
    return path


@pytest.mark.parametrize(
    ("layers", "walls"),
    [
        (tiles("ground"), NONE),
        (f'<group name="Walls"><group name="old">{tiles("brick")}</group></group>', TOP),
        (tiles("Walls 2"), TOP),
        (tiles("brick", inside=COLLIDES.format("true")), TOP),
        (tiles("walls", more='offsety="16"'), MIDDLE),
        (line("0,8 64,8"), TOP),
        (line("0,16 32,16"), "..../##../...."),
        (line("0,17 64,17 64,19 0,19", "polygon"), MIDDLE),
        (shape("walls", 'x="0" y="16" width="64" height="3"'), MIDDLE),
        (shape("walls", 'x="20" y="0" width="48" height="3" rotation="90"'), ".#../.#../.#.."),
        (shape("walls", 'gid="1" x="0" y="16" width="64" height="16"'), TOP),
        (shape("decor", 'x="0" y="0" width="64" height="16"', COLLIDES.format("true")), TOP),
        (shape("decor", 'x="0" y="0" width="64" height="16"'), NONE),
    ],
)
def test_by_layer_or_shape(tmp_path, layers, walls):
    assert walls_of(saved(tmp_path, layers)) == walls


@pytest.mark.parametrize(
    "layers", [tiles("ground"), shape("decor", 'gid="1" x="0" y="16" width="64" height="16"')]
)
@pytest.mark.parametrize(
    ("tile", "walls"),
    [
        (f">{COLLIDES.format('true')}", TOP),
        ('type="Wall">', TOP),
        (f">{BOX.format(0, 0, 16, 16)}", TOP),
        (f">{BOX.format(0, 14, 16, 2)}", TOP),
        (f">{BOX.format(0, 0, 16, 16)}{COLLIDES.format('false')}", NONE),
    ],
)
def test_by_tile(tmp_path, layers, tile, walls):
    assert walls_of(saved(tmp_path, layers, tile)) == walls


@pytest.mark.parametrize(("gid", "walls"), [(1, "..../..../..#."), (1 | 1 << 31, "..../..../.#..")])
def test_a_large_tile_blocks_only_under_its_trunk(tmp_path, gid, walls):
    layers, trunk = tiles("trees", f"0,0,0,0,0,0,0,0,0,{gid},0,0"), BOX.format(20, 36, 8, 10)
    assert walls_of(saved(tmp_path, layers, f">{trunk}", (32, 48))) == walls


def test_tile_properties_as_old_json_has_them(tmp_path):
    size = {"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "image": "elsewhere.png", "tileproperties": {"0": {"collides": True}}}
    ground = {"type": "tilelayer", "data": [1] * 4 + [0] * 8}
    written = size | {"tilesets": [size | tileset], "layers": [size | ground]}
    (path := tmp_path / "map.json").write_text(json.dumps(written))
    assert walls_of(path) == TOP


def test_an_endless_line_is_refused(tmp_path):
    with pytest.raises(BadInput, match="cover over"):
        read_sketch(saved(tmp_path, line("0,0 99999999,0")))
