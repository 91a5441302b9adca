"""What every run of exercises shares: the board, the heading, and going from step to step."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence

import ttkbootstrap as ttk

from tutor.course.exercises import Attempt
from tutor.i18n import N_, _
from tutor.ui.course.exercise_view import ExerciseView
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, clear, pack_if
from tutor.ui.widgets.stepper import Stepper
from tutor.ui.widgets.theme import px

# The colours of the track.
AHEAD, SEEN, RIGHT, MISSED = theme.BORDER, "#b7ab96", theme.SUCCESS, theme.GOLD


class BaseExerciseScreen(Screen, Stepper):
    """Call `begin` once the steps are known. `attempts` holds the first attempt at each step."""

    PLACE = N_("Question {number} of {total}")
    NEXT = LAST = N_("Next")  # The button's words. With none, the screen turns by itself.
    HAS_TRACK = True

    view: ExerciseView

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.attempts: dict[int, Attempt] = {}

    def begin(self, title: str, total: int, index: int = 0) -> None:
        clear(self)
        self.total = total
        on_next = self.turn if self.NEXT else None
        self.view = ExerciseView(self, on_attempt=self._attempted, on_next=on_next)
        self.heading = ProgressHeading(self.view.top, title, self.HAS_TRACK)
        self.build_panel()
        self.go_to(index)

    def build_panel(self) -> None:
        """Add the screen's own widgets to `view`."""

    def note(self, attempt: Attempt) -> None:
        """Take account of an attempt at this step. Draw nothing: the view may be gone."""

    def detail(self) -> str:
        """What the heading says after the step's number."""
        return ""

    def color(self, index: int) -> str:
        if attempt := self.attempts.get(index):
            return RIGHT if attempt.score else MISSED
        return SEEN if index < self.index else AHEAD

    def show_progress(self) -> None:
        """Called when a step has opened, and after each attempt."""
        place = _(self.PLACE).format(number=self.index + 1, total=self.total)
        colors = [*map(self.color, range(self.total))]
        self.heading.show(" · ".join(filter(None, [place, self.detail()])), colors, self.index)

    @property
    def is_stepping(self) -> bool:
        return hasattr(self, "view") and bool(self.view.winfo_exists())

    def turn(self, direction: int = 1) -> None:
        if self.is_stepping:  # A key may be pressed before the first step or after the last.
            super().turn(direction)

    def go_to(self, index: int) -> None:
        self.view.finish()  # An attempt that is left half-way belongs to the step that is left.
        super().go_to(index)
        if self.is_stepping and index < self.total:
            if self.NEXT:
                self.view.next.configure(text=_(self.LAST if self.is_last else self.NEXT))
            self.show_progress()

    def _attempted(self, attempt: Attempt) -> None:
        self.attempts.setdefault(self.index, attempt)
        self.note(attempt)
        if self.is_stepping:
            self.show_progress()


class ProgressHeading(ttk.Frame):
    """A title, a line under it, and a track with a piece for each step. `corner` is free."""

    def __init__(self, parent: tk.Misc, title: str, has_track: bool) -> None:
        super().__init__(parent)
        self._colors: Sequence[str] = ()
        self._current = -1
        self._track = tk.Canvas(self, width=1, height=px(20), highlightthickness=0)
        self._track.configure(background=theme.BACKGROUND)
        pack_if(self._track, has_track, side="bottom", fill="x", pady=(px(4), px(6)))
        self._track.bind("<Configure>", lambda _event: self._draw())
        self.corner = ttk.Frame(self)
        self.corner.pack(side="right")
        Paragraph(self, title, font=theme.TITLE).pack(fill="x")
        self._place = Paragraph(self, muted=True)
        self._place.pack(fill="x")
        self.pack(fill="x")

    def show(self, place: str, colors: Sequence[str], current: int = -1) -> None:
        self._place.set(place)
        self._colors, self._current = colors, current
        self._draw()

    def _draw(self) -> None:
        self._track.delete("all")
        room = self._track.winfo_width() / max(1, len(self._colors))
        for index, color in enumerate(self._colors):
            is_here = index == self._current
            width = min(px(14 if is_here else 9), room * 0.7)
            inset = min(room / 2, width / 2 + px(2))
            ends = index * room + inset, px(10), (index + 1) * room - inset, px(10)
            fill = theme.INFO if is_here and color in (AHEAD, SEEN) else color
            self._track.create_line(ends, width=width, fill=fill, capstyle="round")
