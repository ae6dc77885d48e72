"""YAML cuts a sentence with no quotes at a `#` and, inside brackets, at commas. Join it again."""

import logging
import re
from pathlib import Path

from yaml import Node, ScalarNode, SequenceNode

from sim.text import FULL_STOPS, key_name

TEXT_KEYS = frozenset(
    {
        "about",
        "instructions",
        "traits",
        "role",
        "memories",
        "secrets",
        "wants",
        "text",
        "inner_voice",
    }
    | {"state", "fact", "question", "task", "goals", "answer", "said", "wrote", "use"}
    | {"activity", "notices", "say", "broadcast", "meeting", "opinion"}
)
_AFTER_A_HASH = re.compile(r" #(.*?)(?= +# |[\r\n\x85\u2028\u2029]|\Z)")
_NUMBER = re.compile(r"\d+(?![\w:])")  # but not a time or a length that was commented out

log = logging.getLogger("townsfolk")


class Unquoted:
    """Of one file."""

    def __init__(self, text: str, path: Path) -> None:
        self._text, self.path = text, path

    def words(self, node: ScalarNode, is_text: bool) -> str:
        """`the #1 baker` and `Flat #2` are whole. `# so` and `A baker. #so` are comments."""
        value: str = node.value
        cut = None if node.style else _AFTER_A_HASH.match(self._text, node.end_mark.index)
        if cut is None or not cut[1].strip():
            return value
        whole = f"{value} #{cut[1]}"
        if _NUMBER.match(cut[1]) and (is_text or value[:1].isalpha()):
            return whole
        is_like_a_comment = cut[1].startswith((" ", "#")) and not _NUMBER.match(cut[1], 1)
        if not is_text or is_like_a_comment or value.endswith(FULL_STOPS):
            return value
        log.warning(
            "%s:%d: '#%s' is taken as part of the text. "
            "Put quotes around the text, or two spaces before a comment.",
            *(self.path, node.end_mark.line + 1, cut[1]),
        )
        return whole

    def items(self, node: SequenceNode, is_text: bool) -> list[Node]:
        """`[I like Ann, Bob and Cy.]` is one sentence, and `[I swim., I row.]` two."""
        if not (node.flow_style and is_text):
            return list(node.value)
        items: list[Node] = []
        open_since = 0  # the first of the pieces that no sentence's end has yet closed
        for item in node.value:
            if not (items and _may_go_on(items[-1], item)):
                open_since = len(items)
            elif _is_ended(item) or (items[-1].value[:1].isupper() and not item.value[0].isupper()):
                start = open_since if _is_ended(item) else -1
                items[start:] = [self._joined([*items[start:], item])]
                continue
            items.append(item)
        return items

    def pairs(self, node: Node, all_text: bool) -> list[tuple[Node, Node]]:
        """In `{about: A baker, and shy}`, what has no colon is no key."""
        pairs: list[tuple[Node, Node]] = []
        for key, value in node.value:
            has_colon = ":" in self._text[key.end_mark.index : value.end_mark.index]
            if getattr(node, "flow_style", False) and pairs and _is_plain(key) and not has_colon:
                owner, begun = pairs[-1]
                is_text = all_text or key_name(str(owner.value)) in TEXT_KEYS
                if is_text and _is_plain(begun):
                    pairs[-1] = (owner, self._joined([begun, key]))
                    continue
            pairs.append((key, value))
        return pairs

    def _joined(self, pieces: list[Node]) -> ScalarNode:
        first, last = pieces[0], pieces[-1]
        written = self._text[first.start_mark.index : last.end_mark.index]
        return ScalarNode(first.tag, written, first.start_mark, last.end_mark)


def _is_plain(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and bool(node.value)


def _is_ended(node: Node) -> bool:
    return bool(node.value.endswith(FULL_STOPS))


def _may_go_on(first: Node, second: Node) -> bool:
    is_beside = first.end_mark.line == second.start_mark.line
    return _is_plain(first) and _is_plain(second) and is_beside and not _is_ended(first)
