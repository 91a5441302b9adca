"""The map of the course: a path of stones for each stage, with the stars that each has earned."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import ttkbootstrap as ttk

from gomoku import Color
from tutor.course.lessons import Lesson
from tutor.course.stages import MOST_STARS, CourseProgress, stages
from tutor.i18n import _
from tutor.ui.widgets import theme
from tutor.ui.widgets.chinese_line_breaks import wrap_chinese
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.shortening import shortened_to_width
from tutor.ui.widgets.theme import px
from tutor.ui.widgets.thumbnails import stone_picture

COLUMNS = 8
FOLDED_HEIGHT, PATH_HEIGHT, STONE, STAR = 50, 118, 44, 14
_FILLS = (theme.MINT, theme.SKY, theme.CREAM, "#fbe5dc", "#ece6f7", "#dff1f1")


@dataclass(frozen=True)
class _Row:
    key: str
    caption: str
    title: str
    lessons: Sequence[Lesson]


class CourseMap(tk.Canvas):
    """Click a stone, or reach it with the arrow keys and press Enter.

    Only the stage of the next lesson starts unfolded. `unfolded` is kept up to date with the rest.
    """

    def __init__(
        self,
        parent: tk.Misc,
        course: CourseProgress,
        own: Sequence[Lesson],
        unfolded: set[str],
        on_open: Callable[[Lesson], object],
    ) -> None:
        self._rows = [
            _Row(
                stage.id, _("Stage {number}").format(number=stage.number), stage.title, stage.parts
            )
            for stage in stages()
        ]
        self._rows += [
            _Row(f"own {at}", "", _("From your teacher"), own[at : at + COLUMNS])
            for at in range(0, len(own), COLUMNS)
        ]
        super().__init__(parent, width=1, height=1, takefocus=True)
        self.configure(background=theme.BACKGROUND, highlightthickness=0)
        self._course, self._on_open = course, on_open
        self._up_next = course.next_lesson
        self._unfolded = unfolded
        unfolded.update(
            row.key for row in self._rows if self._up_next in row.lessons or not row.caption
        )
        self._tops: dict[str, int] = {}
        self._lessons = [lesson for row in self._rows for lesson in row.lessons]
        numbered = (lesson for lesson in self._lessons if not lesson.is_test)
        self._numbers = {lesson.id: number for number, lesson in enumerate(numbered, 1)}
        self._chosen: Lesson | None = None
        self._timer = ""
        self.centres: dict[str, tuple[float, float]] = {}
        self.bind("<Configure>", lambda _event: self._draw())
        self.bind("<Motion>", self._point)
        self.bind("<Leave>", lambda _event: self._choose(None))
        self.bind("<Button-1>", self._click)
        self.bind("<Return>", lambda _event: self._open(self._chosen))
        for key, change in (("Left", -1), ("Up", -1), ("Right", 1), ("Down", 1)):
            self.bind(f"<{key}>", partial(self._step, change))

    def destroy(self) -> None:
        self._stop_drawing()
        super().destroy()

    def _stop_drawing(self) -> None:
        if self._timer:
            self.after_cancel(self._timer)

    def _draw(self) -> None:
        self._stop_drawing()
        self.delete("all")
        self.centres.clear()
        top, unfolded = 0, [row for row in self._rows if row.key in self._unfolded]
        for index, row in enumerate(self._rows):
            self._tops[row.key] = top
            height = px(FOLDED_HEIGHT + (PATH_HEIGHT if row in unfolded else 0))
            self._draw_band(row, top, height, _FILLS[index % len(_FILLS)])
            if row in unfolded:
                self._draw_path(row, top + px(FOLDED_HEIGHT))
            top += height
        self.configure(height=top)
        self._timer = self.after(1, self._draw_lessons, unfolded) if unfolded else ""

    def _draw_lessons(self, rows: Sequence[_Row]) -> None:
        """A stage at a time, so that the window never stalls."""
        for lesson in rows[0].lessons:
            self._draw_lesson(lesson, self._room(rows[0]))
        self._timer = self.after(1, self._draw_lessons, rows[1:]) if rows[1:] else ""
        self._choose(self._chosen)

    def _room(self, row: _Row) -> float:
        """A stage spreads over the whole width. A teacher's few lessons stay together."""
        width = self.winfo_width() - px(2 * STONE)
        return width / (len(row.lessons) if row.caption else COLUMNS)

    def _draw_band(self, row: _Row, top: int, height: int, fill: str) -> None:
        round_by, bottom = px(12), top + height - px(6)
        left, right = round_by, self.winfo_width() - round_by
        ys = top + round_by, bottom - round_by
        corners = left, ys[0], right, ys[0], right, ys[1], left, ys[1]
        self.create_polygon(corners, fill=fill, outline=fill, width=2 * round_by, joinstyle="round")
        y, is_unfolded = top + px(22), row.key in self._unfolded
        chevron = ttk.Icon("chevron-down" if is_unfolded else "chevron-right", 16, theme.MUTED)
        self.create_image(px(22), y, image=chevron)
        title = " · ".join(filter(None, (row.caption, row.title)))
        self.create_text(px(40), y, text=title, anchor="w", font=theme.HEADING, fill=theme.INK)
        done = _("{done} of {total} done").format(
            done=sum(map(self._course.is_done, row.lessons)), total=len(row.lessons)
        )
        self.create_text(right - px(6), y, text=done, anchor="e", font=theme.BODY, fill=theme.MUTED)

    def _draw_path(self, row: _Row, top: int) -> None:
        for column, lesson in enumerate(row.lessons):
            x = px(STONE) + (column + 0.5) * self._room(row)
            self.centres[lesson.id] = x, top + px(24)
        for index, (one, other) in enumerate(pairwise(row.lessons)):
            (left, y), (right, _y) = self.centres[one.id], self.centres[other.id]
            bend = (left + right) / 2, y + px(-18 if index % 2 else 18)
            color = theme.GOLD if self._course.is_done(one) else theme.PAPER
            self.create_line([(left, y), bend, (right, y)], smooth=True, width=px(6), fill=color)

    def _draw_lesson(self, lesson: Lesson, room: float) -> None:
        (x, y), is_done = self.centres[lesson.id], self._course.is_done(lesson)
        is_next = lesson is self._up_next
        if is_next:
            self.create_image(x, y, image=ttk.Icon("circle-fill", STONE + 10, theme.PRIMARY))
            self.create_image(x - px(STONE + 6), y, image=face("coach", STONE + 4, "glad"))
        self.create_image(x, y, image=stone_picture(Color.BLACK if is_done else Color.WHITE, STONE))
        title = str(lesson.title)
        if lesson.is_test:
            cup = ttk.Icon("trophy-fill", 20, theme.GOLD if is_done else theme.MUTED)
            self.create_image(x, y, image=cup)
            if lesson in (stage.test for stage in stages()):
                title = _("Certificate") if is_done else _("Test")
        else:
            ink = theme.PAPER if is_done else theme.INK
            self.create_text(x, y, text=self._numbers[lesson.id], font=theme.BOLD, fill=ink)
            for at in range(MOST_STARS if lesson.exercises else 0):
                color = theme.WARNING if at < self._course.stars(lesson) else "#cfc6b6"
                star = ttk.Icon("star-fill", STAR, color)
                self.create_image(x + (at - 1) * px(STAR + 2), y + px(STONE / 2 + 9), image=star)
        width, font = round(room - px(10)), theme.SMALL
        self._write(x, y + px(STONE / 2 + 17), title, width, font, anchor="n", justify="center")

    def _write(self, x: float, y: float, text: str, width: int, font: str, **place: Any) -> None:
        """Two lines at most: a teacher's long title is cut short."""
        measure = partial(self.tk.call, "font", "measure", font)
        text = wrap_chinese(shortened_to_width(text, 1.8 * width, measure), width, measure)
        self.create_text(x, y, text=text, width=width, font=font, fill=theme.INK, **place)

    def _lesson_at(self, event: tk.Event[Any]) -> Lesson | None:
        for lesson in (each for each in self._lessons if each.id in self.centres):
            x, y = self.centres[lesson.id]
            if abs(event.x - x) < px(50) and -px(24) < event.y - y < px(76):
                return lesson
        return None

    def _heading_at(self, event: tk.Event[Any]) -> str | None:
        tops = self._tops.items()
        return next((key for key, top in tops if 0 <= event.y - top < px(FOLDED_HEIGHT)), None)

    def _point(self, event: tk.Event[Any]) -> None:
        self._choose(self._lesson_at(event))
        self.configure(cursor="hand2" if self._chosen or self._heading_at(event) else "")

    def _click(self, event: tk.Event[Any]) -> None:
        if key := self._heading_at(event):
            self._unfolded ^= {key}
            self._chosen = None
            self._draw()
        else:
            self._open(self._lesson_at(event))

    def _choose(self, lesson: Lesson | None) -> None:
        self._chosen = lesson
        self.delete("chosen")
        if lesson and lesson.id not in self.centres:
            self._unfolded.update(row.key for row in self._rows if lesson in row.lessons)
            self._draw()
        elif lesson:
            ring = ttk.Icon("circle", STONE + 10, theme.INFO)
            self.create_image(self.centres[lesson.id], image=ring, tags="chosen")

    def _step(self, change: int, _event: object) -> None:
        if self._chosen:
            at = (self._lessons.index(self._chosen) + change) % len(self._lessons)
            self._choose(self._lessons[at])
        else:
            self._choose(self._up_next or self._lessons[0])

    def _open(self, lesson: Lesson | None) -> None:
        if lesson:
            self._on_open(lesson)
