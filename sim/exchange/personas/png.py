"""A character card inside its picture."""

import base64
from contextlib import suppress
from pathlib import Path

from sim.errors import BadInput
from sim.scenario.document import read_bytes

SIGNATURE = 8  # bytes
KEYWORDS = (b"ccv3", b"chara")  # the newer first


def card_in(path: Path, most_bytes: int) -> str:
    raw, start, texts = read_bytes(path, most_bytes), SIGNATURE, {}
    while start < len(raw):  # each chunk is a length, a type, its data and a checksum
        end = start + 8 + int.from_bytes(raw[start : start + 4])
        if raw[start + 4 : start + 8] == b"tEXt":
            keyword, _, text = raw[start + 8 : end].partition(b"\0")
            texts[keyword.lower()] = text
        start = end + 4
    for keyword in KEYWORDS:
        with suppress(KeyError, ValueError):
            return base64.b64decode(texts[keyword]).decode()
    raise BadInput(
        f"{path}: this picture holds no character card. Editing or uploading one often strips it, "
        "so use the file as it was exported."
    )
