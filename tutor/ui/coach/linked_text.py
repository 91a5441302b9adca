"""The coach's words, alive: pointing at a coordinate lights it, and a term opens its diagram."""

from __future__ import annotations

import re
import tkinter as tk
from functools import partial
from typing import Any

from gomoku import Point, parse_point
from tutor.coach.text.glossary import GlossaryTerm, terms_in
from tutor.coach.text.narration import narrate
from tutor.common.game_words import legible
from tutor.common.threats import distance
from tutor.i18n import _, language
from tutor.ui.coach.drawing import line_overlays
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.chinese_line_breaks import wrap_chinese
from tutor.ui.widgets.controls import Paragraph, surface_of
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.theme import px

_POINT = r"([a-t](?:1[0-9]|20|[1-9]))"
_COORDINATES = re.compile(rf"(?<![A-Za-z0-9]){_POINT}(?:-{_POINT})?(?![A-Za-z0-9])")
_POINT_FILL = "#f6e7b8"
_DIAGRAM_MILLISECONDS = 1400


class CoachParagraph(tk.Text):
    """Use it as a `Paragraph`. Its coordinates light up on `board`, if it has one."""

    def __init__(
        self,
        parent: tk.Misc,
        text: str = "",
        board: BoardView | None = None,
        *,
        font: str = theme.BODY,
    ) -> None:
        super().__init__(parent, width=1, height=1, wrap="word", takefocus=False)
        self.configure(font=font, cursor="arrow", relief="flat", borderwidth=0, padx=1, pady=0)
        self.configure(background=surface_of(parent), highlightthickness=0)
        # Without the class's bindings it cannot be typed in, selected or scrolled.
        self.bindtags(tuple(tag for tag in self.bindtags() if tag != "Text"))
        self.board, self.words = board, ""
        self._room = 0
        self._spans: dict[str, list[Point] | GlossaryTerm] = {}
        self.bind("<Configure>", self._resized)
        self.bind("<Motion>", self._point)
        self.bind("<Leave>", lambda _event: self._light([]))
        self.bind("<Button-1>", self._click)
        self.set(text, theme.INK)

    def set(self, text: str, color: str | None = None) -> None:
        if color:
            self.configure(foreground=color)
        if text != self.words:
            self.words = text
            self._write()

    def _write(self) -> None:
        text = self.words
        self.configure(state="normal")
        self.replace("1.0", "end", legible(text))
        self._spans.clear()
        for match in _COORDINATES.finditer(text) if self.board else ():
            self._mark(*match.span(), _points_of(match), background=_POINT_FILL, underline=False)
        for start, end, term in terms_in(text):
            self._mark(start, end, term, background="", underline=True)
        for offset in reversed(self._breaks(legible(text))):
            self.insert(f"1.0+{offset}c", "\n", ())
        self.configure(state="disabled")
        if self._room:
            lines = self.tk.call(self, "count", "-update", "-displaylines", "1.0", "end")
            self.configure(height=max(1, int(lines)))

    def _breaks(self, text: str) -> list[int]:
        """Where Chinese needs a line break, which Tk would put only at a space."""
        if not self._room or language() != "zh":
            return []
        measure = partial(self.tk.call, "font", "measure", self.cget("font"))
        offsets, offset = [], 0
        for character in wrap_chinese(text, self._room, measure):
            if text[offset : offset + 1] == character:
                offset += 1
            else:
                offsets.append(offset)
        return offsets

    def _mark(self, start: int, end: int, target: list[Point] | GlossaryTerm, **look: Any) -> None:
        tag = f"span{len(self._spans)}"
        self._spans[tag] = target
        self.tag_add(tag, f"1.0+{start}c", f"1.0+{end}c")
        self.tag_configure(tag, **look)

    def _resized(self, event: tk.Event[Any]) -> None:
        if self._room != (room := max(px(40), event.width - 6)):
            self._room = room
            self._write()

    def _under(self, event: tk.Event[Any]) -> list[Point] | GlossaryTerm | None:
        tags = self.tag_names(f"@{event.x},{event.y}")
        return next((self._spans[tag] for tag in tags if tag in self._spans), None)

    def _point(self, event: tk.Event[Any]) -> None:
        target = self._under(event)
        self.configure(cursor="hand2" if target else "arrow")
        self._light(target if isinstance(target, list) else [])

    def _light(self, points: list[Point]) -> None:
        if self.board and self.board.winfo_exists():
            self.board.spotlight(points)

    def _click(self, event: tk.Event[Any]) -> None:
        self._point(event)  # A finger does not hover.
        if isinstance(term := self._under(event), GlossaryTerm):
            GlossaryTermDialog(self.winfo_toplevel(), term)


class GlossaryTermDialog(Dialog):
    """A term's meaning, over a small board that plays its example again and again."""

    def __init__(self, parent: tk.Misc, term: GlossaryTerm) -> None:
        super().__init__(parent, term.title, width=300)
        self._line = narrate(term.start, term.moves)
        Paragraph(self.body, _(term.meaning)).pack(fill="x", pady=(0, px(8)))
        self.board = BoardView(self.body, side=230, coordinates=False)
        self.board.pack()
        self.add_button(_("Close"), default=True)
        self._show(1)

    def _show(self, shown: int) -> None:
        line = self._line
        self.board.show(line.steps[shown - 1].position, line_overlays(line, shown))
        self._timer = self.after(_DIAGRAM_MILLISECONDS, self._show, shown % len(line.steps) + 1)

    def destroy(self) -> None:
        self.after_cancel(self._timer)
        super().destroy()


def _points_of(match: re.Match[str]) -> list[Point]:
    """One point, or every point of a row such as h8-j8."""
    first, last = parse_point(match[1]), parse_point(match[2] or match[1])
    gap, dx, dy = distance(first, last), last.x - first.x, last.y - first.y
    if not gap or not {abs(dx), abs(dy)} <= {0, gap}:
        return list({first, last})
    return [Point(first.x + dx // gap * at, first.y + dy // gap * at) for at in range(gap + 1)]
