"""A map in Tiled's JSON format, as its XML one."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_NOT_ATTRIBUTES = ("image", "imagewidth", "imageheight")


def as_tmx(tiled: dict[str, Any]) -> str:
    root = _element("map", tiled | {"type": ""})
    for tileset in tiled["tilesets"]:
        root.append(element := _element("tileset", tileset))
        size = {side: str(tileset[f"image{side}"]) for side in ("width", "height")}
        SubElement(element, "image", {"source": tileset["image"], **size})
        element.extend([_element("tile", it) for it in tileset["tiles"]])
    for layer in tiled["layers"]:
        tag = "layer" if "data" in layer else "objectgroup"
        root.append(element := _element(tag, layer | {"type": ""}))
        element.extend([_element("object", it) for it in layer.get("objects", ())])
        if "data" in layer:
            SubElement(element, "data", encoding="csv").text = ",".join(map(str, layer["data"]))
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _element(tag: str, part: dict[str, Any]) -> Element:
    plain = {key: it for key, it in part.items() if isinstance(it, str | int) and it != ""}
    texts = {key: str(it if isinstance(it, str) else int(it)) for key, it in plain.items()}
    element = Element(tag, {key: it for key, it in texts.items() if key not in _NOT_ATTRIBUTES})
    if "properties" in part:
        properties = SubElement(element, "properties")
        for it in part["properties"]:
            value = str(it["value"]).lower() if it["type"] == "bool" else str(it["value"])
            SubElement(properties, "property", name=it["name"], type=it["type"], value=value)
    return element
