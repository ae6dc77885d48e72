"""The feed: all that is said and happens, with the lines of each conversation kept together."""

from bisect import bisect_left, insort
from dataclasses import dataclass

from sim.record.events import Spoke, Whispered
from sim.views.cards import Card, section
from sim.views.recording import Recording
from sim.views.town import feed_card
from sim.world.town import place_name


@dataclass(frozen=True, order=True)
class Row:
    group: int  # the id of its conversation, or else of its own event
    item: int  # in the recording's feed
    is_body: bool = True  # or else it heads the conversation that begins with that item


class Feed:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._rows: list[Row] = []
        self._row_of: list[Row] = []  # by item
        self._headed: set[int] = set()

    @property
    def rows(self) -> list[Row]:
        for index in range(len(self._row_of), len(feed := self._recording.feed)):
            event = feed[index].entry.event
            group = event.conversation if isinstance(event, Spoke) else feed[index].entry.id
            if isinstance(event, Spoke) and group not in self._headed:
                self._headed.add(group)
                insort(self._rows, Row(group, index, is_body=False))
            self._row_of.append(Row(group, index))
            insort(self._rows, self._row_of[-1])
        return self._rows

    def latest(self) -> int:
        """The place among the rows of the last thing to have happened."""
        rows, told = self.rows, self._recording.told_by(self._recording.state.tick)
        return bisect_left(rows, self._row_of[told - 1]) if told else 0

    def card(self, place: int) -> Card:
        row, recording = self.rows[place], self._recording
        if row.is_body:
            return feed_card(recording, row.item)
        first = recording.feed[row.item].entry.event
        assert isinstance(first, Spoke)
        names = [recording.short_name(it) for it in (first.resident, *first.audience)]
        who = f"{len(names)} people" if names[3:] else " and ".join(names)
        return section(f"{who} · {place_name(first.address) or 'the street'}")


def bubble_heading(recording: Recording, event: Spoke | Whispered) -> str:
    speaker = recording.short_name(event.resident)
    if isinstance(event, Whispered):
        return f"{speaker}'s inner voice"
    return f"{speaker} to {'everyone' if event.to_all else recording.short_name(event.listener)}"


def chat_cards(recording: Recording, visitor: str, resident: str) -> list[Card]:
    """What the two have said to each other so far."""
    past = enumerate(recording.feed[: recording.told_by(recording.state.tick)])
    return [
        feed_card(recording, index)
        for index, it in past
        if isinstance(line := it.entry.event, Spoke) and {visitor, resident} <= {*line.said.members}
    ]
