"""Read a map with its tilesets and templates, each of which may be JSON or XML."""

import json
import logging
import os
import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pydantic import ValidationError

from sim.errors import BadInput
from sim.scenario.document import read_text
from sim.scenario.tiled.format import TILE_BITS, Map

MAX_BYTES = 50_000_000
AGAIN = "Open it in Tiled, and save it again."
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer"}
_LISTS = {"tileset": "tilesets", "object": "objects", "tile": "tiles", "chunk": "chunks"}

log = logging.getLogger("townsfolk")


def read_map(path: Path) -> Map:
    try:
        written = _read(path)
        tilesets = [_tileset(it, path) for it in written.get("tilesets", ())]
        _fill_in_templates(written.get("layers", ()), path, tilesets, {})
        tiled = Map.model_validate(written | {"tilesets": tilesets})
    except ValidationError as error:
        first = error.errors()[0]
        where = "/".join(map(str, first["loc"]))
        raise BadInput(
            f"{path}: not a whole Tiled map ({where}: {first['msg']}). {AGAIN}"
        ) from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        raise BadInput(f"{path}: this is not laid out as a Tiled map is. {AGAIN}") from None
    if tiled.orientation != "orthogonal":
        raise BadInput(
            f"{path}: the map is {tiled.orientation}, and only an orthogonal one can be used. "
            "Change its orientation in Map Properties."
        )
    return tiled


def find_beside(folder: Path, name: str) -> Path | None:
    """A file that another names. One that was moved along with it is found by its name alone."""
    named = Path(name.replace("\\", "/").replace("\0", ""))
    return next(filter(os.path.isfile, (folder / named, folder / named.name)), None)


def _beside(folder: Path, name: str) -> Path:
    if not (found := find_beside(folder, name)):
        raise BadInput(
            f"{folder / name}: the map needs this file. Put it there, or beside the map."
        )
    return found


def _read(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_BYTES).strip()
    try:
        if not text.startswith("<"):
            return dict(json.loads(text))
        if re.search(r"<!ENTITY", text):  # they can expand without end
            raise BadInput(f"{path}: it defines XML entities, which Tiled never does. {AGAIN}")
        return _from_xml(ElementTree.fromstring(text))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}:{error.lineno}: not valid JSON ({error.msg}). {AGAIN}") from None
    except ElementTree.ParseError as error:
        raise BadInput(f"{path}:{error.position[0]}: not valid XML. {AGAIN}") from None


def _from_xml(element: ElementTree.Element) -> dict[str, Any]:
    """As the JSON format has it, but with numbers still as text."""
    data: dict[str, Any] = dict(element.attrib)
    for child in element:
        match child.tag:
            case "objectgroup" if element.tag == "tile":
                data["objectgroup"] = _from_xml(child)
            case "layer" | "objectgroup" | "imagelayer" | "group":
                kind = _LAYERS.get(child.tag, "group")
                data.setdefault("layers", []).append(_from_xml(child) | {"type": kind})
            case "properties":
                data["properties"] = {it.get("name"): it.get("value", it.text) for it in child}
            case "image":
                data |= {
                    "image": child.get("source", ""),
                    "imagewidth": child.get("width", 0),
                    "imageheight": child.get("height", 0),
                    "transparentcolor": child.get("trans", ""),
                }
            case "data":
                chunks = [it.attrib | _cells(it, child) for it in child.findall("chunk")]
                data |= {"chunks": chunks} if chunks else _cells(child, child)
                data["compression"] = child.get("compression", "")
            case "polygon" | "polyline":
                pairs = (it.split(",") for it in child.get("points", "").split())
                data[child.tag] = [{"x": x, "y": y} for x, y in pairs]
            case "ellipse" | "text":
                data[child.tag] = True
            case "tileoffset":
                data["tileoffset"] = child.attrib
            case tag if element.tag == "template":
                data[tag] = _from_xml(child)
            case tag if tag in _LISTS:
                data.setdefault(_LISTS[tag], []).append(_from_xml(child))
    return data


def _cells(holder: ElementTree.Element, data: ElementTree.Element) -> dict[str, Any]:
    text = (holder.text or "").strip()
    if data.get("encoding") == "base64":
        return {"data": text}
    listed = re.findall(r"[^,\s]+", text) or [it.get("gid", 0) for it in holder.findall("tile")]
    return {"data": listed}


def _tileset(named: dict[str, Any], path: Path) -> dict[str, Any]:
    if "source" not in named:
        return _with_tiles_listed(named) | {"folder": path.parent}
    own = {"firstgid": named["firstgid"], "folder": path.parent, "source": named["source"]}
    if not (source := find_beside(path.parent, named["source"])):
        log.warning(
            "%s: the tileset %s is not there, so its tiles have our own art, and block the way "
            "only in a layer of walls. To use it, put it beside the map.",
            *(path, named["source"]),
        )
        return own | {"tilewidth": 1, "tileheight": 1, "properties": {"builtin": "true"}}
    own |= {"folder": source.parent, "source": source.resolve()}
    return _with_tiles_listed(_read(source)) | own


def _with_tiles_listed(tileset: dict[str, Any]) -> dict[str, Any]:
    """Before Tiled 1.2, JSON had tiles by their id, and their properties apart."""
    if isinstance(tiles := tileset.get("tiles", {}), list):
        return tileset
    properties = tileset.get("tileproperties", {})
    listed = [
        tiles.get(it, {}) | {"id": it, "properties": properties.get(it, {})}
        for it in tiles | properties
    ]
    return tileset | {"tiles": listed}


def _fill_in_templates(
    layers: Any, path: Path, tilesets: list[dict[str, Any]], read: dict[str, dict[str, Any]]
) -> None:
    for layer in layers:
        _fill_in_templates(layer.get("layers", ()), path, tilesets, read)
        for shape in layer.get("objects", ()):
            if name := shape.get("template"):
                if name not in read:
                    read[name] = _template(_beside(path.parent, name), tilesets)
                properties = [*_listed(read[name]), *_listed(shape)]
                shape |= read[name] | shape | {"properties": properties}


def _template(path: Path, tilesets: list[dict[str, Any]]) -> dict[str, Any]:
    template = _read(path)
    shape: dict[str, Any] = template["object"]
    if "gid" in shape:  # it counts in the template's own list of tilesets
        own = _tileset(template["tileset"], path)
        same = next((it for it in tilesets if it.get("source") == own["source"]), None)
        if same is None:
            tilesets.append(same := own | {"firstgid": TILE_BITS - 100_000 * (len(tilesets) + 1)})
        shape["gid"] = int(shape["gid"]) - int(own["firstgid"]) + int(same["firstgid"])
    return shape


def _listed(shape: dict[str, Any]) -> list[Any]:
    given = shape.get("properties", [])
    return given if isinstance(given, list) else [{"name": k, "value": v} for k, v in given.items()]
