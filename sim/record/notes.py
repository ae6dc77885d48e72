"""What studies add to a run: interviews, verdicts and the calls behind them.

They have tables of their own. No mind reads them, and the digest leaves them out.
"""

from typing import Literal

from sim.base import Data
from sim.record.events import Source

Ablation = Literal["observations", "plans", "reflections"]
SaidIn = Literal["conversation", "reflection", "interview", "notice"]


class Evidence(Data):
    """A memory, or something else that the resident knew, under the id of its event."""

    id: int
    tick: int
    text: str
    source: Source


class Interview(Data):
    resident: str
    tick: int
    question: str
    answer: str
    knows: bool  # False if nothing they remember answers the question
    evidence: tuple[Evidence, ...] = ()
    withdrawn: str = ""  # a first answer that their memories did not bear out
    fallback: bool = False  # the model would not say that it did not know, so the code did
    model: str
    visitor: str = ""
    without: tuple[Ablation, ...] = ()
    earlier: tuple[str, ...] = ()  # what the interviewer had already said in this conversation

    @property
    def caveats(self) -> list[str]:
        """What a reader must be told beside the answer."""
        notes = {
            f'Withdrawn, as no memory bore it out: "{self.withdrawn}"': self.withdrawn,
            "A fallback: the model would not say that it did not know.": self.fallback,
        }
        return [note for note, applies in notes.items() if applies]


class Origin(Data):
    """The claim in which something was first made up."""

    claim: str
    resident: str
    tick: int
    text: str


class JudgedClaim(Data):
    id: str  # e12.1 is the first claim of event 12, and i3.2 the second of interview 3
    text: str
    verdict: Literal["supported", "unsupported", "contradicted", "unjudged"]
    reason: str
    support: float | None = None  # from 0 to 1, if the judge was asked
    evidence: tuple[Evidence, ...] = ()  # what supports or contradicts it, or else came nearest
    record: Literal["agrees", "disagrees"] | None = None  # the world's, on who was where
    strangers: tuple[str, ...] = ()  # people and places that do not exist
    origin: Origin | None = None  # if it repeats an invention
    sources: tuple[str, ...] = ()  # for a sentence of a report, the independent ones behind it

    @property
    def how(self) -> str | None:
        return self.evidence[0].source.how if self.verdict == "supported" else None

    @property
    def finding(self) -> Literal["invented", "repeated"] | None:
        if self.origin:
            return "repeated"
        return "invented" if self.verdict in ("unsupported", "contradicted") else None


class Audited(Data):
    """One thing said, and the verdict on each claim in it."""

    said_in: SaidIn
    source: int  # the id of the event, or of the interview
    resident: str
    tick: int
    claims: tuple[JudgedClaim, ...]

    @property
    def settled(self) -> bool:
        return all(claim.verdict != "unjudged" for claim in self.claims)
