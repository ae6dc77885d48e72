"""A resident's memories, in the order they were made."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.record.events import Entry, MemoryKind, Rated, Recalled, Remembered, Source


@dataclass
class Memory:
    id: int
    kind: MemoryKind
    text: str
    source: Source
    people: tuple[str, ...]
    address: str
    created: int
    accessed: int
    importance: int | None = None  # 1 to 10, once the model has rated it

    @property
    def words(self) -> str:
        """For speech, only what was said."""
        return self.text.partition(': "')[2][:-1] if self.kind == "speech" else self.text


class MemoryStream:
    """Built from events alone, so that it can be rebuilt as of any moment."""

    def __init__(self) -> None:
        self._memories: dict[int, Memory] = {}
        self.unrated: dict[int, Memory] = {}

    def apply(self, entry: Entry) -> None:
        match event := entry.event:
            case Remembered():
                self._memories[entry.id] = self.unrated[entry.id] = Memory(
                    id=entry.id,
                    kind=event.kind,
                    text=event.text,
                    source=event.source,
                    people=event.people,
                    address=event.address,
                    created=entry.tick,
                    accessed=entry.tick,
                )
            case Rated():
                for memory, importance in event.importance.items():
                    self.unrated.pop(memory).importance = importance
            case Recalled():
                for memory in event.memories:
                    self._memories[memory].accessed = entry.tick

    def __getitem__(self, memory: int) -> Memory:
        return self._memories[memory]

    def __iter__(self) -> Iterator[Memory]:
        return iter(self._memories.values())

    def __reversed__(self) -> Iterator[Memory]:
        return reversed(self._memories.values())
