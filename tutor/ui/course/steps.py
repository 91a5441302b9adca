"""What every run of exercises shares: a step on the board, the head of the column, and the end."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Any, TypeVar

import ttkbootstrap as ttk

from tutor.course.exercises import Attempt
from tutor.course.lessons import LessonStep
from tutor.course.wrong_move_texts import WrongMoveTexts
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import confetti, sounds, theme
from tutor.ui.widgets.controls import Panel, Paragraph, button
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.overlays import Highlight, Label, Overlay
from tutor.ui.widgets.theme import px

T = TypeVar("T")

# The colours of the track.
AHEAD, SEEN, RIGHT, MISSED = theme.BORDER, "#b7ab96", theme.SUCCESS, theme.GOLD


def load_progress(
    screen: Screen, load: Callable[[], T], on_done: Callable[[T], object], patience: int = 25
) -> None:
    """Like `screen.run`, but the last screen's attempt may first finish its way to the disk."""
    if screen.app.background.busy and patience:
        screen.later(10, lambda: load_progress(screen, load, on_done, patience - 1))
    else:
        screen.run(load, on_done)


def show_step(view: ExerciseView, step: LessonStep, **limits: Any) -> None:
    """The step's board and its exercise. Its text is the caller's to show."""
    if exercise := step.exercise:
        replies = WrongMoveTexts(exercise, step.replies)
        overlays = _overlays(step)
        view.start(exercise, overlays=overlays, replies=replies, success=str(step.after), **limits)
    else:
        view.show(step.position, _overlays(step))


def _overlays(step: LessonStep) -> list[Overlay]:
    # An exercise numbers the student's own moves from 1.
    played = enumerate(() if step.exercise else step.position.moves, 1)
    letters = zip(step.lettered, ascii_uppercase, strict=False)
    return [
        *(Highlight(stone) for stone in step.lit),
        *(Label(move, str(number)) for number, move in played if move),
        *(Label(point, letter, theme.INFO) for point, letter in letters),
    ]


def color_of(attempt: Attempt) -> str:
    return RIGHT if attempt.score else MISSED


class ProgressHeading(ttk.Frame):
    """A title, a line under it, and a track with a piece for each step. `corner` is free."""

    def __init__(self, parent: tk.Misc, title: str = "") -> None:
        super().__init__(parent)
        self._colors: Sequence[str] = ()
        self._current = -1
        self._track = tk.Canvas(self, width=1, height=px(20), highlightthickness=0)
        self._track.configure(background=theme.BACKGROUND)
        self._track.pack(side="bottom", fill="x", pady=(px(4), px(6)))
        self._track.bind("<Configure>", lambda _event: self._draw())
        self.corner = ttk.Frame(self)
        self.corner.pack(side="right")
        self.title = Paragraph(self, title, font=theme.TITLE)
        self.title.pack(fill="x")
        self.place_line = Paragraph(self, muted=True)
        self.place_line.pack(fill="x")
        self.pack(fill="x")

    def show(self, place: str, colors: Sequence[str], current: int = -1) -> None:
        self.place_line.set(place)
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


class MessagePage(ttk.Frame):
    """Fills a screen with what was gained and what to do next. Put extras in `body`."""

    WIDTH, PICTURE = 620, 96

    def __init__(
        self, screen: Screen, pictures: Sequence[tuple[str, str]], title: str, *lines: str
    ) -> None:
        """`pictures` are pairs of an icon's name and its colour."""
        for child in screen.winfo_children():
            child.destroy()
        super().__init__(screen)
        self.pack(expand=True)
        panel = Panel(self, theme.CREAM, padding=28)
        panel.pack(fill="x")
        self._screen = screen
        self._banner = self._draw_banner(panel, pictures)
        for text, font in (
            (title, theme.DISPLAY),
            *((line, theme.LARGE) for line in lines if line),
        ):
            words = Paragraph(panel, text, font=font)
            words.configure(anchor="center", justify="center")
            words.pack(fill="x", pady=(px(10), 0))
        ttk.Frame(self, width=px(self.WIDTH)).pack()
        self.body, self._main, self._others = (ttk.Frame(self) for _row in range(3))
        self.body.pack()
        self._main.pack(pady=(px(18), px(10)))
        self._others.pack()

    def _draw_banner(self, panel: Panel, pictures: Sequence[tuple[str, str]]) -> tk.Canvas:
        width, pitch = px(self.WIDTH - 60), px(self.PICTURE + 16)
        banner = tk.Canvas(panel, width=width, height=pitch, highlightthickness=0)
        banner.configure(background=panel.fill)
        banner.pack()
        for at, (name, color) in enumerate(pictures):
            x = width / 2 + (at - (len(pictures) - 1) / 2) * pitch
            banner.create_image(x, pitch / 2, image=ttk.Icon(name, self.PICTURE, color))
        banner.create_image(0, pitch / 2, image=face("coach", 84, "calm"), anchor="w", tags="coach")
        return banner

    def celebrate(self) -> None:
        def later(milliseconds: int, action: Callable[[], object]) -> None:
            self._screen.later(milliseconds, lambda: self.winfo_exists() and action())

        sounds.play("win")
        self._banner.itemconfigure("coach", image=face("coach", 84, "glad"))
        later(60, lambda: confetti.throw_confetti(self._banner, later))

    def offer(self, text: str, action: Callable[[], object]) -> None:
        """The first offer is the main one."""
        if self._main.winfo_children():
            button(self._others, text, action).pack(side="left", padx=px(4))
        else:
            main = button(self._main, text, action, "primary big")
            main.pack()
            main.focus_set()


def star_row(earned: int, most: int) -> list[tuple[str, str]]:
    return [("star-fill", theme.GOLD if at < earned else theme.BORDER) for at in range(most)]
