"""The words over the map: speech, names and activities, object states, and place names."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from pygame import Rect, Surface, Vector2

from sim.art import people
from sim.art.poses import Pose
from sim.art.stage import area_of
from sim.record.events import Entry, Spoke, Whispered
from sim.viewer.map.lens import draw_lens
from sim.viewer.map.placement import Placer, around
from sim.viewer.map.scene import Moment, Scene, thing_area
from sim.viewer.ui import fonts
from sim.viewer.ui.canvas import BODY, INK, PAPER, SMALL, SMALL_STRONG, TEXT, Canvas
from sim.viewer.watch import Watch
from sim.views.cards import GOLD, RED
from sim.views.feed import bubble_heading
from sim.views.town import doing
from sim.world.town import distance

BUBBLE_WIDTH = 230
MOST_LINES = 7  # the feed has the rest
TAG_WIDTH = 150
ACTIVITIES_FROM = 24  # zoom
MOST_NAMES = 30  # in a larger crowd, pointing at someone names them
SIGN_SPACING = (70, 60)  # from afar, where signs would otherwise hide the town
WITHIN_REACH = 4  # tiles from the pointer, past which an object cannot be under it
WHISPER, SIGN, SIGN_TEXT, CAPTION = "#ead9fb", "#573626", "#fbe9c4", "#d9d4e4"
BUBBLE_SPOTS = around((44, 26), (14, 14), downward_cost=3)
TAG_SPOTS = around((20, 14), (3, 3))


class Labels:
    def __init__(self, watch: Watch, scene: Scene) -> None:
        self._watch = watch
        self._camera = watch.camera
        self._scene = scene
        self._placer = Placer()
        self.shows_speech = False

    def draw(
        self, canvas: Canvas, moment: Moment, thinking: Collection[str], keep_clear: Iterable[Rect]
    ) -> None:
        """In order of need: a label with no room is left out."""
        areas = {name: self._area_of(pose) for name, pose in moment.poses.items()}
        figures = {name: it for name, it in areas.items() if it.colliderect(self._camera.view)}
        self._placer.begin(self._camera.view, keep_clear, figures.values())
        if self._camera.is_far:
            self._mark_from_afar(canvas, moment, figures)
        if lens := self._watch.lens:
            thinkers = (it.name for it in self._watch.recording.scenario.thinkers)
            draw_lens(
                canvas, lens, moment.state.tick, {it: areas[it] for it in thinkers if it in areas}
            )
        self._add_hotspots(canvas, moment, figures)

        speech = [it for it in self._watch.recording.speech() if _speaker(it) in figures]
        speech.sort(key=lambda entry: _speaker(entry) != self._watch.resident)
        self.shows_speech = bool(speech)
        speakers = [figures[_speaker(entry)] for entry in speech]
        for figure in speakers:
            self._placer.reserve(figure)
        bubbles = [self._place_bubble(it, figures[_speaker(it)], speakers) for it in speech]
        placed = [(entry, *it) for entry, it in zip(speech, bubbles, strict=True) if it]
        # All tails first, so that none crosses any words.
        for entry, spot, _ in placed:
            _draw_tail(canvas, spot, figures[_speaker(entry)], _paper(entry))
        for name in thinking:
            if name in figures:
                self._draw_thinking(canvas, name, figures[name], moment.seconds)
        if len(figures) <= MOST_NAMES:  # in a crowd, a name has to cover someone
            self._placer.keep_off_figures()
        elif chosen := figures.get(self._watch.resident or ""):
            canvas.outline(chosen.inflate(6, 6), GOLD, 8)
            self._placer.reserve(chosen)
        for thing in self._scene.things_in_view:
            state = moment.state.objects.get(thing.address)
            area = self._camera.area_on_screen(thing_area(thing))
            if state and state.unusual and area.colliderect(self._camera.view):
                self._draw_tag(canvas, thing.address, area, f"{thing.name}: {state.words}", "", RED)
        for name in self._worth_naming(figures, moment):
            self._draw_name(canvas, moment.poses[name], figures[name])
        self._draw_signs(canvas)
        for entry, spot, lines in placed:
            self._draw_bubble(canvas, entry, spot, lines)

    def _area_of(self, pose: Pose) -> Rect:
        if self._camera.is_far:
            return _pin(pose, self._watch).get_rect(center=self._camera.to_screen(pose.area.center))
        return self._camera.area_on_screen(pose.area)

    def _worth_naming(self, figures: Collection[str], moment: Moment) -> list[str]:
        chosen, extras = self._watch.resident, self._watch.recording.extras
        roomy = len(figures) <= MOST_NAMES and self._camera.zoom >= ACTIVITIES_FROM
        names = [name for name in figures if roomy or name == chosen or name not in extras]
        bodies = moment.state.bodies
        names.sort(key=lambda it: (it != chosen, it in extras, not bodies[it].conversation))
        return names[:MOST_NAMES]

    def _mark_from_afar(self, canvas: Canvas, moment: Moment, figures: Mapping[str, Rect]) -> None:
        """Faces for those who stand out, and a name for the place or the dot under the pointer."""
        for name, figure in figures.items():
            canvas.box(figure.inflate(6, 6), GOLD if name == self._watch.resident else PAPER, 9)
            canvas.sprite(_pin(moment.poses[name], self._watch), figure.topleft)
        if canvas.mouse is None:
            return
        pointer = self._camera.to_town(canvas.mouse)
        for place in self._scene.places_in_view:
            if (area := area_of(place)).collidepoint(pointer):
                go_there = partial(self._watch.look_closely, Vector2(area.center))
                canvas.hotspot(self._camera.area_on_screen(area), go_there, place.name)
        around = Rect(canvas.mouse, (1, 1)).inflate(8, 8)
        for name, dot in self._scene.overview.dots.items():
            if around.collidepoint(dot):
                tip = f"{name}: {doing(moment.state.bodies[name])}"
                canvas.hotspot(around, partial(self._watch.inspect, name), tip)

    def _add_hotspots(self, canvas: Canvas, moment: Moment, figures: Mapping[str, Rect]) -> None:
        watch, pointer = self._watch, self._camera.tile_at(canvas.mouse or (0, 0))
        for thing in self._scene.things_in_view:
            if thing.address != watch.thing and distance(thing.tile, pointer) > WITHIN_REACH:
                continue
            state = moment.state.objects.get(thing.address)
            area = self._camera.area_on_screen(thing_area(thing))
            tip = f"{thing.name}: {state.words}" if state else thing.name
            canvas.hotspot(area, partial(watch.inspect_thing, thing.address), tip)
            if thing.address == watch.thing:
                canvas.outline(area.inflate(4, 4), GOLD, 5)
        for name in sorted(figures, key=lambda name: figures[name].bottom):
            tip = f"{name}: {doing(moment.poses[name].body)}"
            canvas.hotspot(figures[name].inflate(4, 4), partial(watch.inspect, name), tip)

    def _place_bubble(
        self, entry: Entry, figure: Rect, speakers: Iterable[Rect]
    ) -> tuple[Rect, tuple[str, ...]] | None:
        assert isinstance(entry.event, Spoke | Whispered)
        lines = fonts.wrap(entry.event.text, BODY, BUBBLE_WIDTH)
        if len(lines) > MOST_LINES:
            rest = " ".join(lines[MOST_LINES - 1 : MOST_LINES + 1])
            lines = (*lines[: MOST_LINES - 1], fonts.shorten(rest, BODY, BUBBLE_WIDTH))
        heading = min(BUBBLE_WIDTH, fonts.width(self._heading(entry), SMALL_STRONG))
        width = max(heading, *(fonts.width(line, BODY) for line in lines))
        wanted = Rect(0, 0, width + 20, len(lines) * BODY.height + SMALL_STRONG.height + 13)
        wanted.midbottom = (figure.centerx, figure.top - 12)
        # Neighbours' bubbles lean apart, so that they stand side by side and not in a pile.
        near = (it for it in speakers if wanted.inflate(wanted.width, 160).colliderect(it))
        if lean := sum(figure.centerx - it.centerx for it in near):
            wanted.x += (wanted.width // 2 - 8) * (1 if lean > 0 else -1)
        # If someone stands right behind the speaker, it goes beside them.
        right, left = figure.right + 16 - wanted.left, figure.left - 16 - wanted.right
        sides = (left, right) if lean < 0 else (right, left)
        beside = [(side, 18 + figure.height // 2) for side in sides]
        spot = self._placer.place(entry.id, wanted, [(0, 0), *beside, *BUBBLE_SPOTS])
        return (spot, lines) if spot else None

    def _heading(self, entry: Entry) -> str:
        assert isinstance(entry.event, Spoke | Whispered)
        return bubble_heading(self._watch.recording, entry.event)

    def _draw_bubble(self, canvas: Canvas, entry: Entry, spot: Rect, lines: Iterable[str]) -> None:
        canvas.box(spot.inflate(2, 2).move(0, 1), INK, 11, 150)
        canvas.box(spot, _paper(entry), 10)
        canvas.hotspot(spot, partial(self._watch.explain, entry))
        colour = self._watch.colour_of(_speaker(entry), -0.4)
        corner = (spot.x + 10, spot.y + 6)
        top = canvas.text(self._heading(entry), corner, SMALL_STRONG, colour, BUBBLE_WIDTH).bottom
        for line in lines:
            top = canvas.text(line, (spot.x + 10, top), BODY, INK).bottom

    def _draw_thinking(self, canvas: Canvas, name: str, figure: Rect, seconds: float) -> None:
        wanted = Rect(0, 0, 30, 15).move_to(midbottom=(figure.centerx + 8, figure.top - 3))
        if spot := self._placer.place((name, "thinking"), wanted, [(0, 0)]):
            canvas.box(spot, PAPER, 7)
            for dot in range(3):
                lift = 2 * (int(seconds * 4) % 4 == dot)
                canvas.box(Rect(spot.x + 6 + 7 * dot, spot.y + 6 - lift, 4, 4), INK, 2)

    def _draw_name(self, canvas: Canvas, pose: Pose, figure: Rect) -> None:
        name, watch = pose.body.name, self._watch
        chosen = name == watch.resident
        colour = GOLD if chosen else watch.colour_of(name, 0.45)
        obvious = pose.sleeping or pose.body.conversation or not pose.body.activity
        detailed = not obvious and (chosen or self._camera.zoom >= ACTIVITIES_FROM)
        below = figure.move(0, 13 * self._camera.scale * pose.sleeping)
        for caption in (doing(pose.body), "") if detailed else ("",):
            short = watch.recording.short_name(name)
            if spot := self._draw_tag(canvas, (name, caption), below, short, caption, colour):
                canvas.hotspot(spot, partial(watch.inspect, name))
                return

    def _draw_tag(
        self, canvas: Canvas, key: object, under: Rect, title: str, caption: str, colour: str
    ) -> Rect | None:
        rows = [(it, SMALL_STRONG, colour) for it in _two_lines(title, SMALL_STRONG)]
        rows += [(it, SMALL, CAPTION) for it in _two_lines(caption, SMALL)]
        width = max(fonts.width(text, face) for text, face, _ in rows)
        wanted = Rect(0, 0, width + 12, 13 * len(rows) + 5)
        wanted.midtop = (under.centerx, under.bottom + 2)
        aside, up = (wanted.width + under.width) // 2 + 2, (wanted.height + under.height) // 2 + 2
        beside = [(0, 0), (aside, -up), (-aside, -up), (0, -2 * up)]
        spot = self._placer.place(key, wanted, [*beside, *TAG_SPOTS])
        if spot is None:
            return None
        if not spot.colliderect(under.inflate(10, 10)):
            nearest = Rect(under.center, (0, 0)).clamp(spot).topleft
            edge = Rect(nearest, (0, 0)).clamp(under.inflate(-4, -4)).topleft
            canvas.lines([nearest, edge], TEXT)
        canvas.box(spot, INK, 6, 205)
        for number, (text, face, ink) in enumerate(rows):
            canvas.centred(text, (spot.centerx, spot.y + 9 + 13 * number), face, ink)
        return spot

    def _draw_signs(self, canvas: Canvas) -> None:
        far = self._camera.is_far
        for place in self._scene.places_in_view:
            if far and place.private:
                continue
            area = self._camera.area_on_screen(self._scene.stage.built_part_of(place))
            if not (area if far else area.inflate(-20, -20)).colliderect(self._camera.view):
                continue
            name = fonts.shorten(place.name, SMALL_STRONG, 220)
            wanted = Rect(0, 0, fonts.width(name, SMALL_STRONG) + 16, 19)
            wanted.midbottom = (area.centerx, area.top + 2 - self._camera.zoom * place.outdoor)
            spots = [(0, 0), (0, -22), (-area.width // 2, 0), (0, area.height + 18)]
            if spot := self._placer.place(place.name, wanted, spots[:1] if far else spots):
                self._placer.reserve(spot.inflate(SIGN_SPACING) if far else spot)
                canvas.box(spot.inflate(2, 2), SIGN_TEXT, 4, 170)
                canvas.box(spot, SIGN, 3)
                canvas.centred(name, spot.center, SMALL_STRONG, SIGN_TEXT)


def _pin(pose: Pose, watch: Watch) -> Surface:
    return people.head(watch.look_of(pose.body.name), pose.sleeping)


def _two_lines(text: str, face: fonts.Face) -> list[str]:
    lines = fonts.wrap(text, face, TAG_WIDTH)
    rest = [fonts.shorten(" ".join(lines[1:3]), face, TAG_WIDTH)] if lines[1:] else []
    return [*lines[:1], *rest]


def _speaker(entry: Entry) -> str:
    assert isinstance(entry.event, Spoke | Whispered)
    return entry.event.resident


def _paper(entry: Entry) -> str:
    return PAPER if isinstance(entry.event, Spoke) else WHISPER


def _draw_tail(canvas: Canvas, bubble: Rect, figure: Rect, colour: str) -> None:
    tip = Vector2(figure.centerx, figure.top - 1)
    if bubble.bottom > figure.top:  # beside or below: point at the cheek, not at whoever is behind
        cheek = figure.left if bubble.centerx < figure.centerx else figure.right
        tip = Vector2(cheek, figure.top + figure.height // 3)
    root = Vector2(Rect(tip, (0, 0)).clamp(bubble.inflate(-32, -12)).topleft)
    if tip != root:
        side = (tip - root).normalize().rotate(90) * 6
        corners = [root + side, tip, root - side]
        canvas.polygon(corners, colour)
        canvas.lines(corners, INK)
