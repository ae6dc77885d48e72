"""Which memories are secrets, and from whom. A keeper's decision to tell is made in converse.py."""

from collections.abc import Collection, Sequence
from typing import Any

from sim.memory.stream import Memory
from sim.minds.core.context import Context, Verdict
from sim.minds.core.passage import passage_of
from sim.minds.core.retrieve import closeness
from sim.minds.core.statements import sort_of
from sim.minds.protocol import Thought
from sim.record.mind_events import Secrecy, Source
from sim.text import split_sentences

SAME_MATTER = 0.3  # the cosine from which a memory may give a secret away
SURE = 0.75  # the odds needed, as whatever is merely personal gets about even ones
CONTINUED = 0.25  # a rule of its own gets next to none
ADMITTED = 0.2  # a view that is only on the same subject gets about half of this
VERY_SURE = 0.85  # that it is a secret no longer, as that mistake cannot be taken back


def is_withheld(me: Context, memory: int, hearers: Collection[str]) -> bool:
    """It is a secret from one of these, and its keeper has not decided to tell them."""
    if memory not in me.state.secrets:
        return memory in me.state.unvetted
    said, kept_from = me.state.memories[memory].said, me.state.secrets[memory]
    in_the_know = {*me.state.told[memory], *(said.members if said else ())}
    return any(it not in in_the_know and (it in kept_from or not kept_from) for it in hearers)


def vet_given(me: Context) -> Thought[None]:
    """Read what the author gave, and the inner voice, for what is not to be told."""
    state = me.state
    if state.identity and state.identity in state.unvetted:
        yield from _vet_instructions(me, state.identity)
    fresh = list(state.unvetted.values())
    verdicts = {}
    for memory in fresh:
        verdicts[memory.id] = yield from me.read("secret", after=passage_of(me, [memory]))
        if _says_secret(verdicts[memory.id]) and not (yield from _is_released(me, memory)):
            _note(me, [memory.id], verdicts[memory.id])
    # "Nobody must know of the money" covers the memory that says how much it was.
    new = {it.id for it in fresh}
    given = [it for it in state.memories if it.kind in ("background", "inner voice")] if new else []
    for secret in [it for it in given if it.id in state.secrets]:
        others = [it for it in given if it.id not in state.secrets and new & {it.id, secret.id}]
        yield from _guard_what_betrays(me, secret, others)
    for memory in (it for it in fresh if it.id not in state.secrets):
        _note(me, [memory.id], verdicts[memory.id], secret=False)


def vet_talk(me: Context, lines: Sequence[Memory], told: Collection[int]) -> Thought[None]:
    """What was said in confidence stays so, as does talk of the secrets that one `told`."""
    for secret in told:
        near = yield from closeness(me.state.memories[secret].words, lines)
        if telling := [it.id for it, cos in zip(lines, near, strict=True) if cos >= SAME_MATTER]:
            kept_from = me.state.secrets[secret]
            me.note(
                Secrecy(resident=me.name, memories=tuple(telling), secret=True, kept_from=kept_from)
            )
    confided = yield from me.read("secret", after=passage_of(me, lines))
    if confided.word and _says_secret(confided):
        _note(me, [it.id for it in lines], confided)


def _vet_instructions(me: Context, identity: int) -> Thought[None]:
    """A sentence that names a secret is kept as a memory, and left out of speaking prompts."""
    hidden = ""  # "If asked, deny it" would otherwise be left as a rule for every question
    for sentence in split_sentences(me.persona.instructions):
        given = Source(how="given")
        rule = Memory(identity, "background", sentence, given, (), "", me.now, me.now)
        verdict = yield from me.read("secret", after=passage_of(me, [rule]))
        is_secret = _says_secret(verdict)
        if hidden and not is_secret:
            verdict = yield from me.read(
                "continues", ("same", "own"), shared=True, first=hidden, second=sentence
            )
            is_secret = verdict.odds.get("same", 1) >= CONTINUED
        if is_secret:
            _note(me, [me.remember("background", sentence, given).id], verdict)
        hidden = f"{hidden} {sentence}".strip() if is_secret else ""
    me.note(Secrecy(resident=me.name, memories=(identity,), secret=False))


def _guard_what_betrays(me: Context, secret: Memory, others: Sequence[Memory]) -> Thought[None]:
    near = yield from closeness(secret.words, others)
    for memory in (it for it, cosine in zip(others, near, strict=True) if cosine >= SAME_MATTER):
        asked: dict[str, Any] = {"after": passage_of(me, [secret]), "shown": [memory]}
        verdict = yield from me.read("betrays", remark=memory.words, **asked)
        betrays = verdict.word != "no"
        # Someone who is paid to hold a view must still be able to argue it.
        if betrays and (yield from sort_of(me, memory.words)) == "view":
            verdict = yield from me.read("admits", remark=memory.words, **asked)
            betrays = verdict.odds.get("yes", 1) >= ADMITTED
        if betrays:
            _note(me, [memory.id], verdict, True, me.state.secrets[secret.id])


def _is_released(me: Context, memory: Memory) -> Thought[bool]:
    """What was once kept quiet reads as a secret, even if the same words go on to lift it."""
    verdict = yield from me.read("released", after=passage_of(me, [memory]))
    return verdict.odds.get("yes", 0) >= VERY_SURE


def _says_secret(verdict: Verdict) -> bool:
    """With no usable reply it is taken for one, as its keeper can still decide to tell."""
    return verdict.odds.get("yes", 1) >= SURE


def _note(
    me: Context,
    memories: Sequence[int],
    verdict: Verdict,
    secret: bool = True,
    kept_from: tuple[str, ...] = (),
) -> None:
    me.note(
        Secrecy(
            resident=me.name,
            memories=tuple(memories),
            secret=secret,
            kept_from=kept_from,
            odds=verdict.odds,
            grounds=verdict.grounds,
        )
    )
