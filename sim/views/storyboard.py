"""Which moment each frame of a video shows: it lingers on talk, and skips the night."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sim.record.events import Spoke
from sim.views.recording import LINE_LASTS, Recording

LINE_SECONDS, CHARACTERS_A_SECOND = 1.5, 30  # to read one
TALK_SHARE = 0.75  # of the video, at most
SLOWEST = 6  # ticks a second, between talks


@dataclass(frozen=True)
class Shot:
    position: float  # in ticks
    speaker: str | None = None  # whom to keep close to


def storyboard(
    recording: Recording, start: int, end: int, seconds: float, rate: int, who: str | None = None
) -> list[Shot]:
    """At most `seconds` long. If not all the talk fits, the longest and best heard is shown."""
    lingered = _talk_to_show(recording, start, end, TALK_SHARE * seconds, who)
    stirring = set(_stirring(recording, start, end)) - lingered.keys()
    left = seconds - sum(it for it, _ in lingered.values())
    passing = min(1 / SLOWEST, left / max(1, len(stirring)))
    shots, due = list[Shot](), 0.0
    for tick in sorted({*stirring, *lingered}):
        lasts, speaker = lingered.get(tick, (passing, None))
        while len(shots) / rate < due + lasts:
            shots.append(Shot(tick + (len(shots) / rate - due) / lasts * (tick < end), speaker))
        due += lasts
    return shots[: int(seconds * rate)] or [Shot(start)] * rate


def _talk_to_show(
    recording: Recording, start: int, end: int, seconds: float, who: str | None
) -> dict[int, tuple[float, str | None]]:
    """By tick: how long it is shown, and who speaks."""
    talks: dict[int, list[tuple[int, Spoke]]] = defaultdict(list)
    for entry in (it.entry for it in recording.feed if start <= it.entry.tick <= end):
        if isinstance(line := entry.event, Spoke) and who in (None, *line.said.members):
            talks[line.conversation].append((entry.tick, line))
    shown: dict[int, tuple[float, str | None]] = {}
    for lines in sorted(
        talks.values(),
        key=lambda it: -sum(len(line.audience) + 0.2 * len(line.overheard_by) for _, line in it),
    ):
        own: dict[int, tuple[float, str | None]] = {}
        for (tick, line), (following, _) in zip(
            lines, [*lines[1:], (end + 1, lines[0][1])], strict=True
        ):
            ticks = range(tick, min(max(following, tick + 1), tick + LINE_LASTS))
            reading = LINE_SECONDS + len(line.text) / CHARACTERS_A_SECOND
            if reading > seconds - sum(it for it, _ in own.values()):
                break
            own |= dict.fromkeys(ticks, (reading / len(ticks), line.resident))
        is_whole = lines[-1][0] in own
        if (is_whole or not shown) and shown.keys().isdisjoint(own):
            shown |= own
            seconds -= sum(it for it, _ in own.values())
    return shown


def _stirring(recording: Recording, start: int, end: int) -> Iterator[int]:
    tick = start
    while tick <= end:
        recording.seek(tick)
        if (quiet_until := recording.quiet_until()) is None:
            yield tick
        tick = max(tick + 1, quiet_until or 0)
