"""Who is acquainted with whom, as GraphML."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sim.record import events
from sim.study.history import History
from sim.study.report.network import network_figures
from sim.world.town import place_name

_KEYS = {
    "node": {"label": "string", "age": "int", "home": "string"},
    "edge": {"at_start": "boolean", "conversations": "int", "lines": "int"},
}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def graphml(history: History) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            SubElement(root, "key", {"id": key, "for": owner, "attr.name": key, "attr.type": kind})
    graph = SubElement(root, "graph", edgedefault="undirected")
    for name, persona in history.personas.items():
        node = SubElement(graph, "node", id=name)
        _describe(node, label=name, age=persona.age, home=place_name(persona.home))
    spoken = (it for _, it in history.all(events.Spoke))
    lines = Counter(frozenset((it.resident, other)) for it in spoken for other in it.audience)
    for pair in network_figures(history)["pairs"]:
        one, other = pair["between"]
        _describe(
            SubElement(graph, "edge", source=one, target=other),
            at_start=str(pair["at_start"]).lower(),
            conversations=pair["conversations"],
            lines=lines[frozenset((one, other))],
        )
    indent(root)
    text = _NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _describe(element: Element, **values: object) -> None:
    for key, value in values.items():
        if value is not None:
            SubElement(element, "data", key=key).text = str(value)
