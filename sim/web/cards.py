"""The feed and the inspector, as the page holds them."""

import json
from collections import defaultdict
from dataclasses import MISSING, fields
from typing import Any

from sim.views.cards import Card, Explain, GoTo, Link, Meet, Show
from sim.views.feed import Feed
from sim.views.inspector import changed_parts
from sim.views.recording import Recording

_USUAL = {it.name: it.default for it in fields(Card) if it.default is not MISSING}


def card_data(recording: Recording, card: Card) -> dict[str, Any]:
    own = {key: it for key, it in vars(card).items() if it != _USUAL[key]}
    return own | {"link": link_data(recording, card.link)} if card.link else own


def link_data(recording: Recording, link: Link) -> dict[str, Any]:
    match link:
        case Explain(entry) if who := recording.explains(entry):
            return {"tick": entry.tick, "who": who, "tab": "Why", "event": entry.id}
        case Show(entry) | Explain(entry):
            return {"tick": entry.tick, "follow": getattr(entry.event, "resident", None) or ""}
        case Meet(name):
            return {"who": name}
        case GoTo(tick):
            return {"tick": tick}


def feed_data(recording: Recording) -> list[list[Any]]:
    """Each row's tick, group and card."""
    feed, rows = Feed(recording), []
    for place, row in enumerate(feed.rows):
        card, entry = card_data(recording, feed.card(place)), recording.feed[row.item].entry
        card = {key: it for key, it in card.items() if key not in ("current", "dim")}
        if "person" in card or entry.id in recording.findings:
            card["link"] = link_data(recording, Explain(entry))
        rows.append([entry.tick, row.group, card])
    return rows


class Inspector:
    """One resident's. Call `note` at each of the recording's moments, in order."""

    def __init__(self, recording: Recording, name: str) -> None:
        self._recording, self._name = recording, name
        self._lived = 0
        self._due = 0  # when the plan next moves on by itself
        self._cards: dict[str, int] = {}  # by their JSON, as most are shown many times
        self._latest: dict[tuple[str, int | str], list[int]] = {}
        self._tabs: dict[str, list[list[Any]]] = defaultdict(list)

    def note(self) -> None:
        recording, tick = self._recording, self._recording.state.tick
        life = recording.life(self._name)
        if life.lived == self._lived and tick < self._due:
            return
        parts = {(it.tab, it.key): it for it in changed_parts(recording, life, self._lived)}
        for key, part in parts.items():
            texts = (json.dumps(card_data(recording, it)) for it in part.cards)
            cards = [self._cards.setdefault(it, len(self._cards)) for it in texts]
            if self._latest.get(key) != cards:
                self._latest[key] = cards
                self._tabs[part.tab].append([tick, part.key, part.rank, cards])
        self._lived = life.lived
        self._due = life.mind.agenda.next_change(tick) or recording.last_tick + 1

    @property
    def data(self) -> dict[str, Any]:
        return {"cards": [json.loads(it) for it in self._cards], "tabs": self._tabs}
