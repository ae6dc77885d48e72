"""What studies add to a run: interviews, opinions, verdicts and the calls behind them.

They have tables of their own. No mind reads them, and the digest leaves them out.
"""

from typing import Literal

from sim.base import Data
from sim.record.mind_events import Source

Ablation = Literal["observations", "plans", "reflections"]
SaidIn = Literal["conversation", "reflection", "interview", "notice"]
Stance = Literal["tells", "denies", "asks", "other"]  # of some words, on a fact
Check = Literal["", "supported", "unsupported", "hides", "unjudged"]  # of an answer
Kind = Literal["", "repetition", "colour", "mistake", "invention", "lie"]  # of a claim
Finding = Literal["lie", "invented", "mistake", "repeated"]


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
    knows: bool  # False if they said that they do not
    check: Check = ""  # empty for a view, or no answer
    evidence: tuple[Evidence, ...] = ()
    # Only in answers kept by format 2, whose check replaced what it did not bear out.
    withdrawn: str = ""
    fallback: bool = False
    model: str
    visitor: str = ""
    without: tuple[Ablation, ...] = ()
    earlier: tuple[str, ...] = ()  # what the interviewer had already said in this conversation
    # If there were set answers:
    options: tuple[str, ...] = ()  # or a scale's points
    labels: tuple[str, ...] = ()  # of a scale
    words: str = ""  # their own, from which the answer was read
    odds: dict[str, float] = {}
    sway: float | None = None  # the most of the odds that a change of their order moved

    @property
    def caveats(self) -> list[str]:
        """What a reader must be told beside the answer."""
        notes = {
            "Their memories do not bear this out.": self.check == "unsupported",
            "They are keeping a secret.": self.check == "hides",
            "Not checked: the judge gave no usable reply.": self.check == "unjudged",
            f'Withdrawn, as no memory bore it out: "{self.withdrawn}"': self.withdrawn,
            "A fallback: the model would not say that it did not know.": self.fallback,
        }
        return [note for note, applies in notes.items() if applies]


class Opinion(Data):
    """How far a resident agreed with a statement at some moment, off the record."""

    statement: str
    resident: str
    tick: int
    model: str
    value: float | None = None  # from 1 to 5, unless the model gave nothing usable
    words: str = ""  # from which the value is read
    odds: tuple[float, ...] = ()
    sway: float | None = None
    memories: tuple[int, ...] = ()  # that were in mind
    effects: dict[int, float] = {}  # after a shift: how far each new memory moved the value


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
    kind: Kind = ""
    support: float | None = None  # from 0 to 1, if the judge was asked
    evidence: tuple[Evidence, ...] = ()  # what supports or contradicts it, or else came nearest
    record: Literal["agrees", "disagrees"] | None = None  # the world's, on who was where
    strangers: tuple[str, ...] = ()  # people and places that do not exist
    origin: Origin | None = None  # if it repeats an invention
    believed_by: tuple[str, ...] = ()  # those who took the speaker's word for it
    sources: tuple[str, ...] = ()  # for a sentence of a report, the independent ones behind it

    @property
    def how(self) -> str | None:
        return self.evidence[0].source.how if self.verdict == "supported" else None

    @property
    def finding(self) -> Finding | None:
        if self.origin:
            return "repeated"
        if self.kind in ("lie", "mistake", "colour"):
            return None if self.kind == "colour" else self.kind
        return "invented" if self.verdict in ("unsupported", "contradicted") else None


class Drift(Data):
    """How a telling differs in meaning from the words in which the teller learned it."""

    kept: float  # the judge's odds that it means the same
    was: str = ""
    became: str = ""

    @property
    def has_changed(self) -> bool:
        return self.kept < 0.5

    def __str__(self) -> str:
        if not self.has_changed:
            return "the same in meaning"
        if self.was and self.became:
            return f"“{self.was}” became “{self.became}”"
        return f"lost “{self.was}”" if self.was else f"added “{self.became or '?'}”"


class Tracing(Data):
    """One judge's verdicts on what may bear on a fact. Each is by event, unless it says not."""

    fact: str
    judge: str
    gist: str = ""  # what a line must give, to count as telling the fact
    until: int = 0  # the last event, once all that was due up to it has been asked
    unjudged: int = 0  # questions that had no usable reply
    stances: dict[int, Stance] = {}
    replies: dict[int, Stance] = {}  # as read again, with the line before
    excerpts: dict[int, str] = {}  # the part of a long memory that was judged
    drifts: dict[int, Drift] = {}
    answers: dict[int, Stance] = {}  # by interview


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
