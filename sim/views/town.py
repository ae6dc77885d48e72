"""Cards about the whole town: the feed of what is said, the residents, and one object."""

from sim.record.events import Spoke
from sim.record.notes import JudgedClaim
from sim.text import fold
from sim.views.cards import FINDINGS, GOLD, RED, ROSE, Card, Meet, Show, remark, section
from sim.views.recording import Recording
from sim.world.goods import listed
from sim.world.perception import IDLE
from sim.world.state import Body
from sim.world.town import place_name, whereabouts

_HEADINGS = {"fallback": ("Fallback", RED), "thought": ("Thought", ROSE)}
_ADDRESS_FIELDS = ("object", "source", "to", "board")


def feed_card(recording: Recording, index: int) -> Card:
    item, now = recording.feed[index], recording.state.tick
    event, tick = item.entry.event, item.entry.tick
    show = Show(item.entry)
    tags = finding_tags(recording, item.entry.id)
    if not isinstance(event, Spoke):
        heading, colour = _HEADINGS.get(item.line.tone, ("Event", GOLD))
        time = recording.time_of(tick)
        return Card(item.line.text, heading, time, colour, dim=tick > now, tags=tags, link=show)
    return Card(
        event.text,
        heading=f"{recording.short_name(event.resident)} to "
        + ("everyone" if event.to_all else recording.short_name(event.listener)),
        note=recording.time_of(tick),
        current=item.entry in recording.speech(),
        dim=tick > now,
        person=event.resident,
        tags=tags,
        link=show,
    )


def finding_tags(recording: Recording, event: int) -> tuple[tuple[str, str], ...]:
    """What the audit found wrong with a line or a reflection."""

    def tag(claim: JudgedClaim) -> tuple[str, str]:
        if origin := claim.origin:
            began = f"{recording.short_name(origin.resident)} at {recording.time_of(origin.tick)}"
            return f"Repeats what was made up by {began}: “{claim.text}”", FINDINGS["repeated"]
        label = (claim.kind or claim.verdict).capitalize()
        return f"{label}: “{claim.text}” {claim.reason}", FINDINGS[claim.finding or "invented"]

    return tuple(map(tag, recording.findings.get(event, ())))


def residents_matching(recording: Recording, search: str) -> list[str]:
    """Those with every word of the search in their name, home or description."""
    wanted = fold(search).split()
    texts = {name: fold(f"{name} {it.home} {it.about}") for name, it in recording.personas.items()}
    found = [name for name, text in texts.items() if all(word in text for word in wanted)]
    return sorted(found, key=lambda name: not all(word in fold(name) for word in wanted))


def resident_card(recording: Recording, name: str) -> Card:
    return Card(
        whats_up(recording, name),
        heading=name,
        note="extra" if name in recording.extras else "",
        person=name,
        link=Meet(name),
    )


def whats_up(recording: Recording, name: str) -> str:
    body = recording.state.bodies[name]
    where = whereabouts(recording.town.address_at(body.tile))
    return doing(body) if doing(body).startswith("walking") else f"{doing(body)} {where}"


def thing_cards(recording: Recording, address: str) -> list[Card]:
    state = recording.state.objects.get(address)
    changes = [
        index
        for index, item in enumerate(recording.feed)
        if address in (getattr(item.entry.event, it, None) for it in _ADDRESS_FIELDS)
    ]
    history = [feed_card(recording, index) for index in changes] or [
        remark("Nothing but ordinary use.")
    ]
    locked = address in recording.state.locked
    cards = [section("State"), Card("locked" if locked else state.words if state else IDLE)]
    if (spec := recording.scenario.objects.get(address)) and spec.holds is not None:
        cards += [section("Holds"), Card(listed(recording.state.stock_of(address)))]
    if notices := recording.state.notices.get(address):
        cards.append(section("Notices"))
        cards += [
            Card(it.text, it.author, tags=finding_tags(recording, it.event)) for it in notices
        ]
    return [*cards, section("Changes"), *history]


def doing(body: Body) -> str:
    if body.conversation:
        return "talking"
    if body.path and body.target:
        return f"walking to {place_name(body.target)}" if len(body.path) > 8 else body.activity
    return "walking" if body.path else body.activity or "standing"
