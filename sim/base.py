"""The base of everything that is stored as JSON."""

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    # Each is built on first use, as most commands need only a few.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
