"""Cards about the whole town: the feed of what is said, the residents, and one object."""

from functools import cache, partial

import pygame
from pygame import Surface

from sim.record.events import Spoke
from sim.record.notes import Claim
from sim.text import fold
from sim.viewer.art import people
from sim.viewer.map.labels import doing
from sim.viewer.recording import Recording
from sim.viewer.ui.canvas import FINDINGS, GOLD, RED, ROSE
from sim.viewer.ui.cards import Card, remark, section
from sim.viewer.watch import Watch
from sim.world.goods import listed
from sim.world.perception import IDLE
from sim.world.town import whereabouts

_HEADINGS = {"fallback": ("Fallback", RED), "thought": ("Reflection", ROSE)}
_ADDRESS_FIELDS = ("object", "source", "to", "board")

enlarged = cache(pygame.transform.scale_by)


@cache
def portrait(look: people.Look, scale: int = 2) -> Surface:
    bust = people.figure(look, "down", "0").subsurface((0, 0, 14, 15))
    return pygame.transform.scale_by(bust, scale)


def feed_card(watch: Watch, index: int) -> Card:
    recording = watch.recording
    item, now = recording.feed[index], recording.state.tick
    event, tick = item.entry.event, item.entry.tick
    show = partial(watch.show, item.entry)
    tags = finding_tags(watch, item.entry.id)
    if not isinstance(event, Spoke):
        heading, colour = _HEADINGS.get(item.line.tone, ("Event", GOLD))
        time = watch.time_of(tick)
        return Card(item.line.text, heading, time, colour, dim=tick > now, tags=tags, action=show)
    return Card(
        event.text,
        heading=f"{recording.short_name(event.resident)} to "
        + ("everyone" if event.to_all else recording.short_name(event.listener)),
        note=watch.time_of(tick),
        colour=recording.colour_of(event.resident, 0.35),
        current=item.entry in recording.speech(),
        dim=tick > now,
        picture=portrait(recording.look_of(event.resident)),
        tags=tags,
        action=show,
    )


def finding_tags(watch: Watch, event: int) -> tuple[tuple[str, str], ...]:
    """What the audit found wrong with a line or a reflection."""

    def tag(claim: Claim) -> tuple[str, str]:
        if origin := claim.origin:
            began = f"{watch.recording.short_name(origin.resident)} at {watch.time_of(origin.tick)}"
            return f"Repeats what was made up by {began}: “{claim.text}”", FINDINGS["repeated"]
        return f"{claim.verdict.capitalize()}: “{claim.text}” {claim.reason}", FINDINGS["invented"]

    return tuple(map(tag, watch.recording.findings.get(event, ())))


def residents_matching(recording: Recording, search: str) -> list[str]:
    """Those with every word of the search in their name, home or description."""
    wanted = fold(search).split()
    texts = {name: fold(f"{name} {it.home} {it.about}") for name, it in recording.personas.items()}
    found = [name for name, text in texts.items() if all(word in text for word in wanted)]
    return sorted(found, key=lambda name: not all(word in fold(name) for word in wanted))


def resident_card(watch: Watch, name: str) -> Card:
    recording = watch.recording
    return Card(
        whats_up(watch, name),
        heading=name,
        note="extra" if name in recording.extras else "",
        colour=recording.colour_of(name, 0.35),
        picture=portrait(recording.look_of(name)),
        action=partial(watch.meet, name),
    )


def whats_up(watch: Watch, name: str) -> str:
    body = watch.recording.state.bodies[name]
    where = whereabouts(watch.recording.town.address_at(body.tile))
    return doing(body) if doing(body).startswith("walking") else f"{doing(body)} {where}"


def thing_cards(watch: Watch, address: str) -> list[Card]:
    recording = watch.recording
    state = recording.state.objects.get(address)
    changes = [
        index
        for index, item in enumerate(recording.feed)
        if address in (getattr(item.entry.event, it, None) for it in _ADDRESS_FIELDS)
    ]
    history = [feed_card(watch, index) for index in changes] or [
        remark("Nothing but ordinary use.")
    ]
    locked = address in recording.state.locked
    cards = [section("State"), Card("locked" if locked else state.words if state else IDLE)]
    if (spec := recording.scenario.objects.get(address)) and spec.holds is not None:
        cards += [section("Holds"), Card(listed(recording.state.stock_of(address)))]
    if notices := recording.state.notices.get(address):
        cards.append(section("Notices"))
        cards += [Card(it.text, it.author, tags=finding_tags(watch, it.event)) for it in notices]
    return [*cards, section("Changes"), *history]
