"""The changing part of the world. It is only ever changed by applying events."""

from pydantic import BaseModel

from sim.world.town import Tile


class Body(BaseModel):
    name: str
    tile: Tile
    event: int  # the event that last changed what they are doing
    path: tuple[Tile, ...] = ()  # the tiles still to walk, one a tick
    since: int  # the tick of that event
    activity: str = ""
    target: str = ""  # the address where the activity happens
    arrived: bool = False
    asleep: bool = False
    hosting: bool = False
    turned_away: bool = False
    visitor: bool = False
    apart: bool = False  # cut off from all talk
    conversation: int | None = None

    @property
    def is_sleeping(self) -> bool:
        """In bed, and not just on the way there."""
        return self.asleep and self.arrived


class ObjectState(BaseModel):
    words: str
    event: int  # the event that set it
    user: str | None = None  # set while the state comes from ordinary use
    unusual: bool = False  # the author set it
    noticeable: bool = False  # heard or smelled throughout its place


class Conversation(BaseModel):
    members: tuple[str, str]
    last_sound: int


class WorldState(BaseModel):
    tick: int
    bodies: dict[str, Body] = {}
    objects: dict[str, ObjectState] = {}  # objects that never changed are left out
    conversations: dict[int, Conversation] = {}

    def advance(self) -> list[Body]:
        """Move to the next tick, and return those who took a step."""
        self.tick += 1
        walkers = [body for body in self.bodies.values() if body.path]
        for body in walkers:
            body.tile, body.path = body.path[0], body.path[1:]
        return walkers
