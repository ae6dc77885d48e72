"""Put the page together. It fetches nothing, and what residents say reaches it only as data."""

import base64
import gzip
import io
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import jinja2
import pygame

from sim.art.people import colour_of, looks_of, portrait
from sim.art.stage import Stage
from sim.errors import BadInput
from sim.progress import steps
from sim.record.reader import RunReader
from sim.views import pace
from sim.views.cards import FINDINGS, Explain
from sim.views.inspector import tabs_of
from sim.views.lenses import lenses_of
from sim.views.recording import Recording
from sim.web.cards import Inspector, feed_data, link_data
from sim.web.scenery import scenery_data
from sim.web.sprites import Sprites, as_address
from sim.web.tracks import Tracks
from sim.world.clock import DAY, TICK_SECONDS

MOST_RESIDENTS = 150
MOST_RESIDENT_DAYS = 400
PICTURE_WIDTH = 1280
_HERE = Path(__file__).parent


def render_replay(run: RunReader) -> str:
    _check_size(run)
    recording, drawn = Recording(run), run.scenario.world.map
    stage, sprites = Stage(run.town, drawn.picture if drawn else ""), Sprites()
    look_of = looks_of(recording.personas.values())
    tracks = Tracks(recording, stage, sprites, look_of)
    inspectors = [Inspector(recording, name) for name in recording.personas]
    ticks = range(recording.first_tick, recording.last_tick + 1)
    with steps("Making the page", len(ticks)) as advance:
        for tick in ticks:
            recording.seek(tick)
            tracks.note()
            for inspector in inspectors:
                inspector.note()
            advance(1)
    people = [
        {"name": name, "short": recording.short_name(name), "isExtra": name in recording.extras}
        | {"ink": [colour_of(look_of(name), it) for it in (0.4, -0.4)]}
        | {"portrait": as_address(portrait(look_of(name), 1))}
        | {"tabs": tabs_of(recording, name) if name in recording.personas else []}
        | {"poses": tracks.poses[name], "doings": tracks.doings[name]}
        for name in dict.fromkeys((*recording.personas, *tracks.poses))
    ]
    town: dict[str, Any] = _about(recording) | scenery_data(stage, sprites) | {"people": people}
    for place in town["places"]:
        place["states"] = tracks.places[place["name"]]
    town["things"] = [it for it in tracks.things.values() if any(state for _, state in it)]
    town |= {"speech": tracks.speech, "quiet": tracks.quiet, "effects": tracks.effects}
    sheet, town["sprites"] = sprites.packed()
    scripts = {f"#/{it.name}": _as_module(it) for it in sorted((_HERE / "script").glob("*.js"))}
    jinja = jinja2.Environment(loader=jinja2.FileSystemLoader(_HERE), autoescape=True)
    return jinja.get_template("page.html").render(
        name=run.scenario.name,
        ground=as_address(stage.ground()),
        sheet=as_address(sheet),
        town=_packed(town),
        minds=[_packed(it.data) for it in inspectors],
        imports={"imports": scripts},
    )


def picture_of(run: RunReader) -> str:
    """The town, as an address for the report."""
    drawn, file = run.scenario.world.map, io.BytesIO()
    pygame.image.save(
        Stage(run.town, drawn.picture if drawn else "").picture(PICTURE_WIDTH), file, "jpg"
    )
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def _check_size(run: RunReader) -> None:
    residents, days = len(run.scenario.residents), (run.last_tick - run.scenario.first_tick) / DAY
    if residents > MOST_RESIDENTS or residents * days > MOST_RESIDENT_DAYS:
        raise BadInput(
            f"{run.path}: a page holds up to {MOST_RESIDENTS} residents and {MOST_RESIDENT_DAYS} "
            f"resident-days, and this has {residents:,} for {days:.1f} days. "
            "Use the window, or --video."
        )
    if run.saved_tick < run.scenario.first_tick:
        raise BadInput(f"{run.path} stopped before its first tick, so there is nothing to see.")


def _about(recording: Recording) -> dict[str, Any]:
    doubted = (it.entry for it in recording.feed if it.entry.id in recording.findings)
    return {
        "date": recording.scenario.start.date().isoformat(),
        "tickSeconds": TICK_SECONDS,
        "first": recording.first_tick,
        "last": recording.last_tick,
        "pace": {"speeds": list(pace.SPEEDS.items()), "usual": pace.USUAL_SPEED}
        | {
            "reading": pace.READING_SPEED,
            "lingersUpTo": pace.LINGERS_UP_TO,
            "skipping": pace.SKIPPING,
        },
        "talks": [[it.tick, getattr(it.event, "resident", "")] for it in recording.conversations],
        "findings": [
            [
                FINDINGS[min(claim.finding or "" for claim in recording.findings[it.id])],
                link_data(recording, Explain(it)),
            ]
            for it in doubted
        ],
        "lenses": [
            asdict(it) | {"changes": list(it.changes.items())} for it in lenses_of(recording.run)
        ],
        "feed": feed_data(recording),
    }


def _packed(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _as_module(script: Path) -> str:
    return f"data:text/javascript;base64,{base64.b64encode(script.read_bytes()).decode()}"
