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
from sim.views.feed import Feed
from sim.views.inspector import tabs_of, whole_tab
from sim.views.why import why_cards
from sim.world.town import place_name

PAD = 12
TOWN_TABS = ("Feed", "Residents")
MAX_NAME = 40
TABS_IN_A_ROW = 5
SEARCH_FROM = 12  # residents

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
        self._feed = Feed(watch.recording)
        self._thing: str | None = None  # in the last frame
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
            self._watch.inspect(name)
            self._choose_tab("Chat")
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
        canvas.fill(area, PANEL)
        canvas.hotspot(area, None)
        body = area.inflate(-2 * PAD, -2 * PAD)
        if not self.field.focused:
            self._asked_for = None
        if watch.thing not in (None, self._thing):  # or its new state would be taken for keys
            self.prompt()
        self._thing = watch.thing
        self.field.offer(prompt := self._asked_for or self._usual_prompt())
        if prompt and canvas.has_buttons:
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
        if watch.resident and watch.tab == "Chat" and self._live and self._live.visitor:
            hint = f"Say to {watch.recording.short_name(watch.resident)}…"
            return Prompt(hint, partial(self._live.say, watch.resident))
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
            self.cards.draw(
                canvas, rest, len(self._feed.rows), self._feed.card, self._feed.latest()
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
        canvas.sprite(sprite, sprite.get_rect(center=(body.x + 22, body.y + 22)).topleft)
        self.cards.draw_all(
            canvas, _below(body, 50), town.thing_cards(self._watch.recording, address)
        )

    def _draw_resident(self, canvas: Canvas, body: Rect, name: str) -> None:
        watch, live = self._watch, self._live
        self._draw_header(canvas, body, name, town.whats_up(watch.recording, name))
        canvas.sprite(portrait(watch.look_of(name), 3), body.topleft)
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
        tabs = list(tabs_of(watch.recording, name))
        if name not in watch.recording.extras:
            tabs[4:4] = ["Ask"] * canvas.has_buttons
            tabs += ["Chat"] * bool(live and live.visitor)
        watch.tab = watch.tab if watch.tab in tabs else tabs[1]
        below = _below(body, 88 if canvas.has_buttons else 50)
        rest = _draw_tabs(canvas, below, tabs, watch.tab, self._choose_tab)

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
            anchor = {"Plan": current, "Chat": len(cards) - 1}.get(watch.tab)
            self.cards.draw_all(canvas, rest, cards, anchor)

    def _resident_cards(self, name: str) -> list[Card]:
        watch, life = self._watch, self._watch.recording.life(name)
        if watch.tab == "Ask":
            return list(self._questions.cards(name)) if self._questions else []
        if watch.tab == "Chat":
            return self._live.chat_with(name) if self._live else []
        if watch.tab in ("Who", "Schedule", "Plan", "Goal"):
            return whole_tab(watch.recording, name, watch.tab)
        # The others read the file or the whole stream, so they are kept until something changes.
        if self._built[0] != (key := (name, watch.tab, life.lived, watch.explained)):
            cards = (
                list(why_cards(watch.recording, life, watch.explained))
                if watch.tab == "Why"
                else whole_tab(watch.recording, name, watch.tab)
            )
            self._built = (key, cards)
        return self._built[1]

    def _choose_tab(self, tab: str) -> None:
        self._watch.tab = tab
        if tab in ("Ask", "Chat"):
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
    canvas.fill((area.x, area.y + 30, area.width, 2), RAISED)
    spare = area.width - sum(fonts.width(tab, STRONG) for tab in tabs)
    left = area.x
    for tab in tabs:
        spot = Rect(left, area.y, fonts.width(tab, STRONG) + min(24, spare // len(tabs)), 32)
        hovered = canvas.hotspot(spot, partial(choose, tab))
        canvas.centred(
            tab, spot.center, STRONG, GOLD if tab == chosen else TEXT if hovered else MUTED
        )
        if tab == chosen:
            canvas.fill((spot.x, spot.bottom - 2, spot.width, 2), GOLD)
        left = spot.right
    return _below(area, 38)
