"""LoCoMo's conversations (Maharana et al., ACL 2024) as memory streams, one memory a turn."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sim.memory.stream import MemoryStream
from sim.record.events import Entry
from sim.record.mind_events import Remembered, Source
from sim.world.clock import MINUTE
from sim.world.perception import Said

UNANSWERABLE = 5
EPOCH = datetime(2020, 1, 1)


@dataclass(frozen=True)
class Turn:
    label: str
    tick: int
    said: Said

    @property
    def text(self) -> str:
        return self.said.as_remembered_by(self.said.listener)


@dataclass(frozen=True)
class Question:
    text: str
    category: int
    evidence: set[int]  # the ids of memories
    answer: str


def read(data: Path, every_question: bool = False) -> list[tuple[list[Turn], list[Question]]]:
    files = sorted(data.glob("*.json")) if data.is_dir() else [data]
    if not files:
        raise OSError(f"{data} holds no .json file of LoCoMo conversations.")
    conversations = []
    for sample in (it for file in files for it in json.loads(file.read_text(encoding="utf-8"))):
        turns = _turns(sample["conversation"])
        ids = {turn.label: number for number, turn in enumerate(turns, start=1)}
        questions = [
            Question(
                it["question"],
                it["category"],
                {ids[e] for e in it["evidence"] if e in ids},
                str(it.get("answer", "")),
            )
            for it in sample["qa"]
            if every_question or it["category"] != UNANSWERABLE
        ]
        conversations.append((turns, [it for it in questions if it.evidence]))
    return conversations


def stream_of(turns: list[Turn]) -> MemoryStream:
    stream = MemoryStream()
    for number, turn in enumerate(turns, start=1):
        heard = Remembered(
            resident="",
            kind="speech",
            text=turn.text,
            source=Source(how="told"),
            people=turn.said.members,
            said=turn.said,
        )
        stream.apply(Entry(number, turn.tick, heard))
    return stream


def _turns(talk: dict) -> list[Turn]:
    pair, turns = (talk["speaker_a"], talk["speaker_b"]), []
    for key in filter(re.compile(r"session_\d+").fullmatch, talk):
        began = datetime.strptime(talk[f"{key}_date_time"], "%I:%M %p on %d %B, %Y")
        first = int((began - EPOCH).total_seconds()) // 60 * MINUTE
        for number, it in enumerate(talk[key]):
            people = pair if it["speaker"] == pair[0] else pair[::-1]
            said = Said(speaker=people[0], listener=people[1], words=it["text"], conversation=first)
            turns.append(Turn(it["dia_id"], first + 2 * number, said))
    return sorted(turns, key=lambda turn: turn.tick)
