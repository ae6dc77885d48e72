"""The calls that make sense here and now, as one choice. It is also the shape of that reply."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from sim.minds.goals.tool import Tool, ToolCall, W
from sim.models.shapes import Choice, Text
from sim.text import find_name, fold
from sim.world.actions import Grounds

MOST_OFFERS = 30  # of one tool; past that, the model names the arguments itself


class Menu:
    def __init__(
        self,
        work: W,
        tools: Sequence[Tool[W]],
        known: Mapping[str, Tool[W]],
        futile: Collection[str],
    ) -> None:
        self._known = known
        self.manual = [it.spec for it in tools if not it.wording]  # the others speak for themselves
        offered = {tool.word(call): call for tool in tools for call in _offers(work, tool)}
        self.calls = {key: it for key, it in offered.items() if key not in futile} or offered

    @property
    def options(self) -> list[str]:
        return list(self.calls)

    @property
    def in_brief(self) -> list[str]:
        """The places are named earlier in a prompt, in the part that is cached."""
        rank = {"go": 1, "finish": 2, "give_up": 3}
        calls = sorted(self.calls.items(), key=lambda it: rank.get(it[1].tool, 0))
        return list(dict.fromkeys("go to a place" if it.tool == "go" else key for key, it in calls))

    def schema(self) -> dict[str, Any]:
        return Choice(self.options).schema() if self.calls else Text().schema()

    def parse(self, value: object) -> str:
        """What is not on the menu is still tried, so that the model learns what is wrong."""
        text = Text(300).parse(value)
        return find_name(text.rstrip("."), self.calls) or text

    def call_for(self, action: str, reasons: Mapping[str, str], grounds: Grounds) -> ToolCall:
        call = self.calls.get(action) or self._made_out(action)
        return ToolCall(call.tool, call.arguments, reasons, grounds)

    def _made_out(self, action: str) -> ToolCall:
        for name, tool in self._known.items():
            parts = re.split(r"\{(\w+)\}", tool.wording.partition(": ")[0] or name)
            form = (f"(?P<{it}>.+)" if n % 2 else re.escape(it) for n, it in enumerate(parts))
            if match := re.fullmatch("".join(form), action.rstrip("."), re.IGNORECASE):
                return ToolCall(name, match.groupdict())
        first = re.split(r"[ (:]", action)[0] or action
        return ToolCall(find_name(first, self._known) or fold(first))


def _offers(work: W, tool: Tool[W]) -> Iterator[ToolCall]:
    offers = list(islice(tool.offers(work), MOST_OFFERS + 1))
    names = [it.name for it in tool.spec.parameters]
    for values in [()] if len(offers) > MOST_OFFERS else offers:
        yield ToolCall(tool.spec.name, dict(zip(names, values, strict=False)))
