"""Slides for a class: one at a time and large, the question first and then its answer."""

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point, Position
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import BaseSlidesRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView, PointHandler
from tutor.ui.widgets.board_overlays import Overlay
from tutor.ui.widgets.controls import Paragraph, button, enable, pack_row, toolbar
from tutor.ui.widgets.scrolling import ScrollableFrame, wheel
from tutor.ui.widgets.theme import px


@dataclass(frozen=True)
class Slide:
    """`picture` is a position, or builds any other widget in the parent that it is given.

    A `headline` that is a function follows the stones that the class tries.
    """

    headline: str | Callable[[Position], str]
    picture: Position | Callable[[tk.Misc], tk.Widget]
    caption: str = ""
    overlays: Sequence[Overlay] = ()
    answer: str = ""
    answer_overlays: Sequence[Overlay] = ()
    numbered: bool = False
    marks_forbidden: bool = True


class SlideView(ttk.Frame):
    """One slide, in type for the back row. Buttons go in `side`, at its bottom."""

    def __init__(
        self,
        parent: tk.Misc,
        title: str,
        on_play: PointHandler | None = None,
        on_right_click: PointHandler | None = None,
    ) -> None:
        super().__init__(parent)
        self.side = ttk.Frame(self)
        self.side.pack(side="right", fill="y", padx=(px(16), 0))
        scroller = ScrollableFrame(self.side, width=380)
        scroller.pack(fill="both", expand=True)
        Paragraph(scroller.body, title, font=theme.HEADING).pack(fill="x")
        self._caption = Paragraph(scroller.body, muted=True, font=theme.LARGE)
        self._headline, self._answer = Paragraph(scroller.body), Paragraph(scroller.body)
        self._headline.configure(font=theme.sized_font(px(28), bold=True))
        self._answer.configure(font=theme.sized_font(px(23)))
        for paragraph in (self._caption, self._headline, self._answer):
            paragraph.pack(fill="x", pady=(0, px(14)))
        self._picture_area = ttk.Frame(self)
        self._picture_area.pack(fill="both", expand=True)
        self.board = BoardView(
            self._picture_area, on_play, on_right_click=on_right_click, arrow_keys=False
        )
        self._picture: tk.Widget = self.board
        self.pack(fill="both", expand=True)

    def show(self, slide: Slide, is_revealed: bool = True, tried: Sequence[Point] = ()) -> None:
        if self._picture is not self.board:
            self._picture.destroy()
        if isinstance(position := slide.picture, Position):
            for point in tried:
                position = position.play(point)
            answer = slide.answer_overlays if is_revealed and not tried else ()
            self.board.numbers, self.board.forbidden = slide.numbered, slide.marks_forbidden
            self.board.show(position, [*slide.overlays, *answer])
            self._picture = self.board
        else:
            self.board.pack_forget()
            self._picture = position(self._picture_area)
        self._picture.pack(fill="both", expand=True)
        headline = slide.headline
        self._headline.set(headline(self.board.position) if callable(headline) else headline)
        self._caption.set(slide.caption)
        self._answer.set(slide.answer if is_revealed else "")


def toggle_full_screen(window: tk.Wm) -> None:
    window.attributes("-fullscreen", not window.attributes("-fullscreen"))


class SlidesScreen(Screen):
    """`slide_at` is asked on every turn and `refresh`, so a slide can change while it is shown."""

    def __init__(
        self,
        app: App,
        route: BaseSlidesRoute,
        title: str,
        count: int,
        slide_at: Callable[[int], Slide],
        start: int = 0,
    ) -> None:
        super().__init__(app, padding=12)
        self.route = route
        index = start if route.index is None else route.index
        self._count, self._slide_at, self._index = count, slide_at, index
        self._revealed = False
        self._tried: list[Point] = []
        self._view = SlideView(self, title, self._try, self._take_back)
        self.board = self._view.board
        self._add_buttons()
        # A presenter's clicker has only Page Up and Page Down, so they must reach everything.
        for keys, action in (
            (("<space>", "<Next>"), self._go_on),
            (("<Left>", "<Prior>"), self._go_back),
            (("<Right>",), partial(self._turn, 1)),
            (("<F11>",), self._toggle_full_screen),
            (("<Escape>",), app.back),
        ):
            for key in keys:
                self.key(key, action)
        wheel(self.board, lambda step: self._turn(1) if step > 0 else self._go_back())
        self._was_full_screen = app.root.attributes("-fullscreen")
        self.refresh()

    def remember(self) -> Route:
        return replace(self.route, index=self._index)

    def on_show(self) -> None:
        self.app.root.attributes("-fullscreen", True)

    def on_leave(self) -> None:
        self.app.root.attributes("-fullscreen", self._was_full_screen)

    def refresh(self) -> None:
        self._slide = self._slide_at(self._index)
        self._view.show(self._slide, self._revealed, self._tried)
        has_next = self._index + 1 < self._count
        words = _("Show the answer (Space)") if self._hides_answer else _("Go on (Space)")
        self._main.configure(text=words)
        enable(self._main, self._hides_answer or has_next)
        enable(self._previous, self._index or self._tried or self._revealed)
        enable(self._next, has_next)
        self.focus_set()  # a focused button would take the space bar too

    @property
    def _hides_answer(self) -> bool:
        return bool(self._slide.answer or self._slide.answer_overlays) and not self._revealed

    def _add_buttons(self) -> None:
        side = self._view.side
        row = toolbar(side, bottom=True)
        pack_row(
            button(row, _("Leave (Esc)"), self.app.back, "link"),
            button(row, _("Full screen"), self._toggle_full_screen, "link"),
        )
        row = toolbar(side, bottom=True)
        self._previous = button(row, "", self._go_back, icon="chevron-left")
        self._next = button(row, "", partial(self._turn, 1), icon="chevron-right")
        self._main = button(row, _("Go on (Space)"), self._go_on, "primary")
        self._previous.pack(side="left", fill="y")
        self._next.pack(side="right", fill="y")
        self._main.pack(fill="x", padx=px(6))

    def _toggle_full_screen(self) -> None:
        toggle_full_screen(self.app.root)
        self.focus_set()

    def _go_on(self) -> None:
        if self._hides_answer:
            self._revealed, self._tried = True, []
            self.refresh()
        else:
            self._turn(1)

    def _go_back(self) -> None:
        if self._tried:
            self._take_back()
        elif self._revealed:
            self._turn(0)
        else:
            self._turn(-1)

    def _turn(self, step: int) -> None:
        if 0 <= self._index + step < self._count:
            self._index, self._revealed, self._tried = self._index + step, False, []
            self.refresh()

    def _try(self, point: Point) -> None:
        if self.board.position.is_legal(point):
            self._tried.append(point)
            self.refresh()

    def _take_back(self, _point: Point | None = None) -> None:
        del self._tried[-1:]
        self.refresh()
