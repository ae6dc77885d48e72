"""Lay the side panel out: a header, tabs, a list of cards, and the line to type in."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from pygame import Rect
from pygame.transform import scale_by

from sim.art.furniture import furniture_sprite
from sim.art.people import portrait
from sim.study.asking import MAX_QUESTION
from sim.viewer.live import Live
from sim.viewer.panel.ask import Questions
from sim.viewer.ui import fonts, textfield
from sim.viewer.ui.canvas import PANEL, RAISED, SMALL, STRONG, TEXT, TITLE, Canvas
from sim.viewer.ui.cards import CardList
from sim.viewer.ui.textfield import Prompt, TextField
from sim.viewer.watch import Watch
from sim.views import mind, town
from sim.views.cards import GOLD, MUTED, Card, remark
from sim.views.goal import goal_cards
from sim.views.inner_life import belief_cards, relationship_cards
from sim.views.why import why_cards
from sim.world.town import place_name

PAD = 12
TOWN_TABS = ("Feed", "Residents")
RESIDENT_TABS = ("Who", "Plan", "Memory", "Why", "Ask", "Beliefs", "Relationships", "Reflections")
GOAL_TABS = ("Who", "Goal", "Memory", "Why", "Ask")
EXTRA_TABS = ("Who", "Schedule")
MAX_NAME = 40
TABS_IN_A_ROW = 5
SEARCH_FROM = 12  # residents

_OF_THE_MIND = {
    "Beliefs": belief_cards,
    "Relationships": relationship_cards,
    "Reflections": mind.reflection_cards,
}

_enlarged = cache(scale_by)


class Panel:
    def __init__(self, watch: Watch, questions: Questions | None, live: Live | None) -> None:
        self._watch = watch
        self._questions = questions
        self._live = live
        self._town_tab = TOWN_TABS[0]
        self._asked_for: Prompt | None = None  # by a button, in place of the tab's own
        self._showing: object = None
        self._built: tuple[object, list[Card]] = (None, [])
        self._matching = lru_cache(1)(partial(town.residents_matching, watch.recording))
        self.cards = CardList(watch)
        self.field = TextField()

    def prompt(self, prompt: Prompt | None = None) -> None:
        """Put the cursor in the line, for this purpose or for the tab's own."""
        self._asked_for = prompt
        self.field.offer(prompt or self._usual_prompt())
        self.field.focus()

    def prompt_to_talk(self, name: str) -> None:
        assert self._live
        if name in self._watch.recording.extras:
            self._live.explain_extra(name)
        elif self._live.visitor:
            short = self._watch.recording.short_name(name)
            self.prompt(Prompt(f"Say to {short}…", partial(self._live.say, name)))
        else:
            self.prompt_to_visit(then=partial(self.prompt_to_talk, name))

    def prompt_to_visit(self, then: Callable[[], None] | None = None) -> None:
        def walk_in(name: str) -> None:
            assert self._live
            self._live.walk_in(name)
            if then and self._live.visitor:
                then()

        self.prompt(Prompt("Your name, as a visitor…", walk_in, MAX_NAME))

    def prompt_to_broadcast(self) -> None:
        """To the resident who is inspected, or to the place of the object, or else to everyone."""
        watch, live = self._watch, self._live
        place, names = place_name(watch.thing or ""), (watch.resident,) if watch.resident else ()

        def ask_what(source: str) -> None:
            assert live
            hint = f"What {source} tells {watch.resident or place or 'everyone'}…"
            self.prompt(Prompt(hint, partial(live.broadcast, source, place, names)))

        if live and watch.resident and watch.resident in watch.recording.extras:
            live.explain_extra(watch.resident)
        elif live and live.is_running:
            self.prompt(Prompt("A broadcast from… (the radio)", ask_what, MAX_NAME))

    def prompt_to_advise(self, approved: bool) -> None:
        assert self._live
        hint = "Go ahead, and…" if approved else "No, because…"
        self.prompt(Prompt(hint, partial(self._live.rule, approved)))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        watch = self._watch
        canvas.surface.fill(PANEL, area)
        canvas.hotspot(area, None)
        body = area.inflate(-2 * PAD, -2 * PAD)
        if not self.field.focused:
            self._asked_for = None
        self.field.offer(prompt := self._asked_for or self._usual_prompt())
        if prompt:
            line = Rect(body.x, body.bottom - textfield.HEIGHT, body.width, textfield.HEIGHT)
            self.field.draw(canvas, line, seconds)
            body.height -= textfield.HEIGHT + 8

        showing = (
            watch.resident,
            watch.thing,
            watch.tab,
            self._town_tab,
            watch.explained,
            watch.jumps,
        )
        if (showing, self.field.text) != self._showing:
            self._showing, self.cards = (showing, self.field.text), CardList(watch)
        if watch.resident:
            self._draw_resident(canvas, body, watch.resident)
        elif watch.thing:
            self._draw_thing(canvas, body, watch.thing)
        else:
            self._draw_town(canvas, body)

    def _usual_prompt(self) -> Prompt | None:
        watch = self._watch
        if watch.thing and self._live and self._live.is_running:
            hint = f"The {watch.recording.town.things[watch.thing].name} is… (burning, or idle)"
            return Prompt(hint, partial(self._live.set_state, watch.thing))
        if watch.resident in watch.recording.extras:
            return None
        if not (watch.resident or watch.thing) and self._town_tab == "Residents":
            is_long = len(watch.recording.personas) >= SEARCH_FROM
            return Prompt("Find by name, home or work…") if is_long else None
        if watch.resident and watch.tab == "Memory":
            return Prompt("Search these memories…")
        if watch.resident and watch.tab == "Ask" and self._questions:
            hint = f"Ask {watch.recording.short_name(watch.resident)} a question…"
            return Prompt(hint, partial(self._questions.ask, watch.resident), MAX_QUESTION)
        return None

    def _draw_town(self, canvas: Canvas, body: Rect) -> None:
        def choose(tab: str) -> None:
            self._town_tab = tab

        watch, recording = self._watch, self._watch.recording
        canvas.text(recording.scenario.name, body.topleft, TITLE, TEXT, body.width)
        rest = _draw_tabs(canvas, _below(body, 32), TOWN_TABS, self._town_tab, choose)
        if self._town_tab == "Residents":
            names = self._matching("" if self._asked_for else self.field.text)
            if not names:
                self.cards.draw_all(canvas, rest, [remark("No one fits all of those words.")])
            self.cards.draw(
                canvas, rest, len(names), lambda it: town.resident_card(watch.recording, names[it])
            )
        elif recording.feed:
            latest = max(0, recording.told_by(recording.state.tick) - 1)
            self.cards.draw(
                canvas, rest, len(recording.feed), partial(town.feed_card, watch.recording), latest
            )
            if self.cards.scrolled:
                canvas.button("Back to now", (body.right - 96, body.y + 32), self._stop_scrolling)
        else:
            self.cards.draw_all(canvas, rest, [remark("Nothing has been said yet.")])

    def _stop_scrolling(self) -> None:
        self.cards.scrolled = False

    def _draw_thing(self, canvas: Canvas, body: Rect, address: str) -> None:
        thing = self._watch.recording.town.things[address]
        where = address.rpartition("/")[0].replace("/", ", ")
        self._draw_header(canvas, body, thing.name, where)
        sprite = _enlarged(furniture_sprite(thing), 2)
        canvas.surface.blit(sprite, sprite.get_rect(center=(body.x + 22, body.y + 22)))
        self.cards.draw_all(
            canvas, _below(body, 50), town.thing_cards(self._watch.recording, address)
        )

    def _draw_resident(self, canvas: Canvas, body: Rect, name: str) -> None:
        watch, live = self._watch, self._live
        self._draw_header(canvas, body, name, town.whats_up(watch.recording, name))
        canvas.surface.blit(portrait(watch.look_of(name), 3), body.topleft)
        at = (body.x, body.y + 54)
        left = canvas.button("Follow", at, watch.toggle_follow, watch.is_following(name)).right
        if live and live.is_running:
            hint = f"A thought for {watch.recording.short_name(name)}: I should…"
            whisper = partial(self.prompt, Prompt(hint, partial(live.whisper, name)))
            tip = "Speak as their inner voice"
            if name not in watch.recording.extras:
                left = canvas.button("Whisper", (left + 6, at[1]), whisper, tip=tip).right
                hint = f"A line for {watch.recording.short_name(name)} to say…"
                script = partial(self.prompt, Prompt(hint, partial(live.dictate, name)))
                tip = "Have them say your words aloud"
                left = canvas.button("Script", (left + 6, at[1]), script, tip=tip).right
            talk = partial(self.prompt_to_talk, name)
            canvas.button("Talk", (left + 6, at[1]), talk, tip="Walk up to them as a visitor")
        if name in watch.recording.extras:
            self._draw_extra(canvas, _below(body, 88), name)
            return
        tabs = GOAL_TABS if watch.recording.personas[name].pursues_goals else RESIDENT_TABS
        watch.tab = watch.tab if watch.tab in tabs else tabs[1]
        rest = _draw_tabs(canvas, _below(body, 88), tabs, watch.tab, self._choose_tab)

        state = watch.recording.life(name).mind
        if watch.tab == "Memory":
            found = mind.memories_matching(state, self.field.text if not self._asked_for else "")
            self.cards.draw(
                canvas, rest, len(found), lambda it: mind.memory_card(watch.recording, found[it])
            )
            if not found:
                self.cards.draw_all(canvas, rest, [remark("No memory has all of those words.")])
        else:
            cards = self._resident_cards(name)
            current = next((index for index, card in enumerate(cards) if card.current), None)
            self.cards.draw_all(canvas, rest, cards, current if watch.tab == "Plan" else None)

    def _draw_extra(self, canvas: Canvas, area: Rect, name: str) -> None:
        def choose(tab: str) -> None:
            watch.tab = "Who" if tab == "Who" else "Plan"  # for whoever is inspected next

        watch = self._watch
        tab = "Who" if watch.tab == "Who" else "Schedule"
        rest = _draw_tabs(canvas, area, EXTRA_TABS, tab, choose)
        cards = (
            mind.who_cards(watch.recording, name)
            if tab == "Who"
            else mind.schedule_cards(watch.recording, name)
        )
        self.cards.draw_all(canvas, rest, list(cards))

    def _resident_cards(self, name: str) -> list[Card]:
        watch, life = self._watch, self._watch.recording.life(name)
        match watch.tab:
            case "Who":
                return list(mind.who_cards(watch.recording, name, life.mind.summary))
            case "Plan":
                return list(mind.plan_cards(watch.recording, life.mind))
            case "Goal":
                return list(goal_cards(watch.recording, name, life))
            case "Ask":
                return list(self._questions.cards(name)) if self._questions else []
        # The others read the file or the whole stream, so they are kept until something changes.
        if self._built[0] != (key := (name, watch.tab, life.lived, watch.explained)):
            cards = (
                why_cards(watch.recording, life, watch.explained)
                if watch.tab == "Why"
                else _OF_THE_MIND[watch.tab](watch.recording, life.mind)
            )
            self._built = (key, list(cards))
        return self._built[1]

    def _choose_tab(self, tab: str) -> None:
        self._watch.tab = tab
        if tab == "Ask":
            self.prompt()

    def _draw_header(self, canvas: Canvas, body: Rect, title: str, subtitle: str) -> None:
        left, room = body.x + 54, body.width - 54
        canvas.text(title, (left, body.y), TITLE, TEXT, room - 34)
        canvas.text(subtitle, (left, body.y + 29), SMALL, MUTED, room)
        canvas.button(
            "×", (body.right - 28, body.y), self._watch.close_inspector, tip="Close (Esc)"
        )


def _below(area: Rect, pixels: int) -> Rect:
    return Rect(area.x, area.y + pixels, area.width, area.height - pixels)


def _draw_tabs(
    canvas: Canvas, area: Rect, tabs: Sequence[str], chosen: str, choose: Callable[[str], None]
) -> Rect:
    """Returns the room left below them."""
    if tabs[TABS_IN_A_ROW:]:
        _draw_tabs(canvas, area, tabs[:TABS_IN_A_ROW], chosen, choose)
        return _draw_tabs(canvas, _below(area, 32), tabs[TABS_IN_A_ROW:], chosen, choose)
    canvas.surface.fill(RAISED, (area.x, area.y + 30, area.width, 2))
    spare = area.width - sum(fonts.width(tab, STRONG) for tab in tabs)
    left = area.x
    for tab in tabs:
        spot = Rect(left, area.y, fonts.width(tab, STRONG) + min(24, spare // len(tabs)), 32)
        hovered = canvas.hotspot(spot, partial(choose, tab))
        canvas.centred(
            tab, spot.center, STRONG, GOLD if tab == chosen else TEXT if hovered else MUTED
        )
        if tab == chosen:
            canvas.surface.fill(GOLD, (spot.x, spot.bottom - 2, spot.width, 2))
        left = spot.right
    return _below(area, 38)
