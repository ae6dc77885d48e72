"""A resident's memories, in the order they were made."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass

from sim.record.events import Entry
from sim.record.mind_events import MemoryKind, Rated, Recalled, Remembered, Source
from sim.world.perception import Excerpt, Said

EVERYDAY, SMALL_TALK, NOTABLE = 1, 2, 6  # importance
UNRATED = 3  # stands in for the importance of a memory that is waiting to be rated


@dataclass(slots=True)
class Memory:
    id: int
    kind: MemoryKind
    text: str
    source: Source
    people: tuple[str, ...]
    address: str
    created: int
    accessed: int
    importance: int | None = None  # 1 to 10, once it has been rated
    said: Said | None = None
    read: Excerpt | None = None
    topic: int | None = None  # of one's own line: the memory that it was meant to bring up
    overheard_by: tuple[str, ...] = ()

    @property
    def words(self) -> str:
        """Of what was heard or read, only the words themselves."""
        quotation = self.said or self.read
        return quotation.words if quotation else self.text

    def is_doing_of(self, resident: str) -> bool:
        return self.kind == "observation" and self.people == (resident,)

    @property
    def worth_recalling(self) -> bool:
        """Not plans or one's own words, which a small model repeats word for word."""
        own_words = self.kind == "speech" and self.source.how != "told"
        return self.kind not in ("identity", "plan") and not own_words

    @property
    def is_summons(self) -> bool:
        """The announcement of a town meeting, which everyone has had."""
        return self.source.how == "told" and not (self.said or self.read)

    @property
    def is_telling(self) -> bool:
        """There may be something to conclude from it."""
        return self.worth_recalling and self.importance != EVERYDAY


class MemoryStream:
    """Built from events alone, so that it can be rebuilt as of any moment."""

    def __init__(self) -> None:
        self.in_order: list[Memory] = []
        self.unrated: dict[int, Memory] = {}
        # What changes of each memory, also as columns, so that all can be scored at once.
        self.accessed = array("d")
        self.importance = array("f")
        self.rows: dict[int, int] = {}  # by id

    def apply(self, entry: Entry) -> None:
        match event := entry.event:
            case Remembered():
                memory = self.unrated[entry.id] = Memory(
                    id=entry.id,
                    kind=event.kind,
                    text=event.text,
                    source=event.source,
                    people=event.people,
                    address=event.address,
                    created=entry.tick,
                    accessed=entry.tick,
                    said=event.said,
                    read=event.read,
                    topic=event.topic,
                    overheard_by=event.overheard_by,
                )
                self.rows[entry.id] = len(self.in_order)
                self.in_order.append(memory)
                self.accessed.append(entry.tick)
                self.importance.append(UNRATED)
            case Rated():
                for number, importance in event.importance.items():
                    self.unrated.pop(number).importance = importance
                    self.importance[self.rows[number]] = importance
            case Recalled():
                for number in event.memories:
                    self[number].accessed = self.accessed[self.rows[number]] = entry.tick

    def __getitem__(self, memory: int) -> Memory:
        return self.in_order[self.rows[memory]]

    def __iter__(self) -> Iterator[Memory]:
        return iter(self.in_order)

    def __reversed__(self) -> Iterator[Memory]:
        return reversed(self.in_order)
