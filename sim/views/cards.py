"""A card is one item of the feed or the inspector, and a link is where a click on it leads."""

from dataclasses import dataclass

from sim.record.events import Entry

MUTED, GOLD, BLUE = "#aca7bd", "#f2c14e", "#7cb8ec"
GREEN, ROSE, RED = "#8fd18a", "#d9a3ec", "#ff8577"
FINDINGS = {"invented": "#ff6fae", "lie": RED, "mistake": GOLD, "repeated": "#5fdcd0"}


@dataclass(frozen=True)
class Show:
    entry: Entry


@dataclass(frozen=True)
class Explain:
    entry: Entry


@dataclass(frozen=True)
class Meet:
    resident: str


@dataclass(frozen=True)
class GoTo:
    tick: int


Link = Show | Explain | Meet | GoTo


@dataclass(frozen=True)
class Card:
    text: str = ""
    heading: str = ""
    note: str = ""  # at the right of the heading
    colour: str = MUTED  # of the heading, unless it is a person's
    section: bool = False  # a heading for the cards that follow
    current: bool = False
    dim: bool = False
    indent: int = 0
    person: str = ""  # whose portrait it has
    bars: tuple[tuple[str, float, str], ...] = ()  # a name, a value from 0 to 1, a colour
    tags: tuple[tuple[str, str], ...] = ()  # below the text: a remark and its colour
    link: Link | None = None


def section(title: str) -> Card:
    return Card(heading=title.upper(), section=True)


def remark(text: str) -> Card:
    return Card(text, dim=True)
