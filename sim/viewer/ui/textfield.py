"""The one line in which the user types. pygame_gui does the editing."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame import Rect, Surface
from pygame_gui.core.gui_font_pygame import GUIFontPygame

from sim.text import one_line
from sim.viewer.ui import fonts
from sim.viewer.ui.canvas import BODY, FAINT, HOVER, INK, TEXT, Canvas
from sim.views.cards import GOLD

HEIGHT = 34
LONGEST_PASTE = 20_000
THEME = {
    "text_entry_line": {
        "colours": {"dark_bg": INK, "normal_text": TEXT, "text_cursor": GOLD, "selected_bg": HOVER},
        "misc": {"border_width": "0", "shadow_width": "0", "padding": "4,2"},
    }
}


@dataclass(frozen=True)
class Prompt:
    hint: str  # also tells one prompt from another
    submit: Callable[[str], object] | None = None  # None if the text acts as it is typed
    limit: int = 600


class _Font(GUIFontPygame):
    """SDL refuses to draw text with no width, such as a joiner on its own."""

    def get_rect(self, text: str) -> Rect:
        return super().get_rect(self._drawable(text))

    def render_premul(self, text: str, *style: Any, **more: Any) -> Surface:
        return super().render_premul(self._drawable(text), *style, **more)

    def render_premul_to(self, text: str, *style: Any, **more: Any) -> Surface:
        return super().render_premul_to(self._drawable(text), *style, **more)

    def _drawable(self, text: str) -> str:
        try:
            super().get_rect(text)
        except pygame.error:
            return " "
        return text


class TextField:
    def __init__(self) -> None:
        self._prompt: Prompt | None = None
        self._manager: pygame_gui.UIManager | None = None
        self._line: pygame_gui.elements.UITextEntryLine | None = None
        self._font_file: Path | None = None
        self._drafts: dict[str, str] = {}
        self._layer = Surface((0, 0))  # the widget draws at a pixel a point
        self.area = Rect(0, 0, 0, 0)

    @property
    def text(self) -> str:
        return self._line.get_text() if self._line and self._prompt else ""

    @property
    def focused(self) -> bool:
        return bool(self._prompt and self._line and self._line.is_focused)

    def offer(self, prompt: Prompt | None) -> None:
        """Say what the line is for now. What was typed for another purpose is kept for it."""
        if (prompt and prompt.hint) != (self._prompt and self._prompt.hint):
            if self._prompt:
                self._drafts[self._prompt.hint] = self.text
            self.unfocus()
            self._widget().set_text(self._drafts.pop(prompt.hint, "") if prompt else "")
        self._prompt = prompt

    def focus(self) -> None:
        if self._prompt:
            self._widget().focus()

    def unfocus(self) -> None:
        if self._line:
            self._line.unfocus()

    def handle(self, event: pygame.Event) -> bool:
        """True if the event was for this line."""
        if not (self._prompt and self._line):
            return False
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.focus() if self.area.collidepoint(event.pos) else self.unfocus()
        if not self.focused:
            return False
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.unfocus()
            if self._prompt.submit and (typed := one_line(self.text)):
                self._line.set_text("")
                self._prompt.submit(typed)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.unfocus()
        else:
            self._line.process_event(event)
            if len(self.text) > self._prompt.limit:
                self._line.set_text(self.text[: self._prompt.limit])
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        assert self._prompt and self._manager
        line, inner = self._widget(), area.inflate(-10, -6)
        if area != self.area:
            self.area = area
            self._manager.set_window_resolution(canvas.area.size)
            self._layer = Surface(canvas.area.size)
            line.set_relative_position(inner.topleft)
            line.set_dimensions(inner.size)
        if (file := fonts.file_for(self.text)) != self._font_file:
            self._font_file, line.font = file, _Font(str(file), 14)
            line.rebuild()
        canvas.box(area, GOLD if self.focused else HOVER)
        canvas.box(area.inflate(-2, -2), INK, 5)
        self._manager.update(seconds)
        self._manager.draw_ui(self._layer)
        canvas.sprite(self._layer.subsurface(inner), inner.topleft)
        if not self.text:
            canvas.text(self._prompt.hint, (inner.x + 8, area.y + 8), BODY, FAINT, inner.width - 12)

    def _widget(self) -> pygame_gui.elements.UITextEntryLine:
        """Made late, as it needs a display, which a screenshot does without."""
        if self._line is None:
            self._manager = pygame_gui.UIManager((800, 600), THEME)
            self._line = pygame_gui.elements.UITextEntryLine(Rect(0, 0, 200, 28), self._manager)
            self._line.set_text_length_limit(LONGEST_PASTE)
            self._line.font = _Font(str(fonts.file_for("")), 14)
        return self._line
