"""The events that change what a resident believes, whom they like and what they want."""

from sim.base import Data
from sim.world.actions import Grounds

BELIEVED = 0.5  # the degree from which a statement is believed, and not doubted


class Believed(Data):
    """A memory bore on a statement. A belief has the id of its first event."""

    resident: str
    statement: str
    degree: float  # from 0 to 1, after this
    memory: int
    supports: bool = True  # or else the memory speaks against it
    belief: int | None = None  # if it was held before
    grounds: Grounds = Grounds()


class Related(Data):
    """How one resident now stands with another."""

    resident: str
    other: str
    familiarity: float = 0  # from 0 to 1
    liking: float = 0  # from -1 to 1
    trust: float = 0
    sentence: str = ""  # in the resident's own words, or the author's
    sentence_from: tuple[int, ...] = ()  # memories
    because: tuple[int, ...] = ()  # the memories behind this change
    odds: dict[str, float] = {}
    grounds: Grounds = Grounds()


class Wanted(Data):
    """A memory was taken as a want, or that want was met."""

    resident: str
    memory: int
    met_by: tuple[int, ...] = ()  # the lines that met it
    hosting: bool = False  # the memory is of their own event, to which they want people to come
    until: int | None = None
    odds: dict[str, float] = {}
    grounds: Grounds = Grounds()
