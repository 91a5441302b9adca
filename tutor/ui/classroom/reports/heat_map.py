"""Pupils by concepts, with each pupil's accuracy, trend and missing homework."""

import math
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from tkinter import font

import ttkbootstrap as ttk

from tutor.classroom.reports.class_report import PupilReport
from tutor.common import concept_words
from tutor.common.concepts import RENJU_ONLY, Concept
from tutor.i18n import N_, _
from tutor.ui.widgets import theme
from tutor.ui.widgets.scrolling import add_scrollbar, wheel
from tutor.ui.widgets.shortening import shortened_to_width
from tutor.ui.widgets.theme import px

Opener = Callable[[PupilReport | None, Concept | None], object]

ROW = 26
_FACTS = ((N_("Pupil"), 104), (N_("Games"), 44), (N_("Accuracy"), 56), (N_("Trend"), 104))
_MISSING_WIDTH = 36
_WIDEST_CELL = 72
_WIDEST_NAME = 130
_SPARK_POINTS = 12
_LEAST_ANGLE = 40
_LABEL_HEIGHT = 17
_LABEL_LENGTH = 150
_LEANING_ROOM = 50  # for the last headings, which lean out to the right
_ARROWS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}
_HOT = "#b5301f"


class PupilConceptHeatMap(ttk.Frame):
    """A click or Enter gives `on_open` a cell's pupil and concept; a heading has only one of them.

    Only the rows in view are drawn, so a year group opens as quickly as a class.
    """

    def __init__(self, parent: tk.Misc, on_open: Opener, on_point: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.rows: Sequence[PupilReport] = ()
        self.concepts: list[Concept] = []
        self._on_open, self._on_point = on_open, on_point
        self._hottest = 1.0
        self._edges: list[int] = []
        self._cursor = (0, 0)
        self._drawn: range | None = None
        self._head = tk.Canvas(self, height=px(96), highlightthickness=0, cursor="hand2")
        self._head.pack(fill="x")
        box = ttk.Frame(self)
        box.pack(fill="both", expand=True)
        self.body = tk.Canvas(box, width=1, height=1, highlightthickness=0, takefocus=True)
        self.body.configure(yscrollincrement=px(ROW), cursor="hand2")
        self.body.grid(row=0, column=0, sticky="nsew")
        add_scrollbar(box, self.body)
        follow = self.body.cget("yscrollcommand")
        self.body.configure(yscrollcommand=lambda *view: self._scrolled(follow, view))
        for canvas in (self._head, self.body):
            canvas.configure(background=theme.BACKGROUND)
        wheel(self.body, lambda step: self.body.yview_scroll(3 * step, "units"))
        self._head.bind("<Button-1>", self._click_heading)
        self.body.bind("<Configure>", lambda _event: self._lay_out())
        self.body.bind("<Motion>", self._follow_pointer)
        self.body.bind("<Button-1>", self._click)
        self.body.bind("<Return>", lambda _event: self._open())
        for key, step in _ARROWS.items():
            self.body.bind(f"<{key}>", partial(self._step, step))

    def show(self, rows: Sequence[PupilReport]) -> None:
        self.rows, self._cursor = rows, (0, 0)
        seen = {concept for row in rows for concept in row.errors}
        # The concepts of Renju take up room only in a class that has met them.
        self.concepts = [c for c in Concept if c in seen or c not in RENJU_ONLY]
        self._hottest = max((row.rate(c) for row in rows for c in row.errors), default=1.0)
        self._lay_out()

    def centre_of(self, row: int, concept: Concept) -> tuple[int, int]:
        column = len(_FACTS) + 1 + self.concepts.index(concept)
        x = (self._edges[column] + self._edges[column + 1]) // 2
        return x, round((row + 0.5) * px(ROW) - self.body.canvasy(0))

    def _lay_out(self) -> None:
        widths = [*(px(width) for _title, width in _FACTS), px(_MISSING_WIDTH)]
        names = (font.nametofont(theme.BODY).measure(row.pupil.username) for row in self.rows[:60])
        widths[0] = max(widths[0], min(px(_WIDEST_NAME), max(names, default=0) + px(10)))
        room = self.body.winfo_width() - sum(widths) - px(_LEANING_ROOM)
        cell = max(px(17), min(px(_WIDEST_CELL), room // max(1, len(self.concepts))))
        widths += [cell] * len(self.concepts)
        self._edges = [sum(widths[:index]) for index in range(len(widths) + 1)]
        height = max(len(self.rows) * px(ROW), self.body.winfo_height())
        self.body.configure(scrollregion=(0, 0, self._edges[-1], height))
        self._draw_headings()
        self._drawn = None
        self._draw_rows()

    def _draw_headings(self) -> None:
        self._head.delete("all")
        titles = [*(_(title) for title, _width in _FACTS), _("Not finished")]
        titles += map(concept_words.title, self.concepts)
        length = min(px(_LABEL_LENGTH), self.winfo_height() // 3)
        titles = [_fitted(title, theme.SMALL, max(length, px(60))) for title in titles]
        longest = max(map(font.nametofont(theme.SMALL).measure, titles))
        # Headings lean as far as they can without touching each other.
        lean = math.asin(min(1.0, px(_LABEL_HEIGHT) / (self._edges[-1] - self._edges[-2])))
        angle = max(_LEAST_ANGLE, math.degrees(lean))
        bottom = round(longest * math.sin(math.radians(angle))) + px(14)
        self._head.configure(height=bottom + px(4))
        for column, title in enumerate(titles if self.rows else ()):
            left, right = self._edges[column : column + 2]
            level = column < len(_FACTS)
            self._head.create_text(
                (left + right) // 2 if column else px(6),
                bottom - px(4),
                text=title,
                angle=0 if level else angle,
                anchor="center" if level and column else "w",
                font=theme.SMALL,
                fill=theme.INK if column > len(_FACTS) else theme.MUTED,
                tags=f"column{column}",
            )

    def _scrolled(self, follow: str, view: tuple[float, ...]) -> None:
        self.tk.call(follow, *view)
        self._draw_rows()

    def _draw_rows(self) -> None:
        first = max(0, int(self.body.canvasy(0)) // px(ROW))
        visible = range(first, min(len(self.rows), first + self.body.winfo_height() // px(ROW) + 2))
        if visible != self._drawn:
            self._drawn = visible
            self.body.delete("all")
            for index in visible:
                self._draw_row(index, self.rows[index])

    def _draw_row(self, index: int, row: PupilReport) -> None:
        top, edges = index * px(ROW), self._edges
        middle = top + px(ROW) // 2

        def write(column: int, text: object, color: str = theme.INK) -> None:
            x = (edges[column] + edges[column + 1]) // 2
            self.body.create_text(x, middle, text=str(text), fill=color, font=theme.SMALL)

        if index % 2:
            stripe = theme.blend(theme.BACKGROUND, theme.BORDER, 0.3)
            self.body.create_rectangle(0, top, edges[5], top + px(ROW), fill=stripe, width=0)
        name = _fitted(row.pupil.username, theme.BODY, edges[1] - px(8))
        self.body.create_text(px(6), middle, text=name, anchor="w", font=theme.BODY, fill=theme.INK)
        write(1, len(row.games), theme.MUTED)
        write(2, "–" if row.accuracy is None else round(row.accuracy))
        self._draw_trend(row, edges[3], edges[4], top)
        write(4, len(row.missing) or "", theme.DANGER if row.is_overdue else theme.INK)
        for column, concept in enumerate(self.concepts, len(_FACTS) + 1):
            heat = row.rate(concept) / self._hottest
            fill = theme.blend(theme.PAPER, _HOT, 0.08 + 0.92 * heat) if heat else theme.PAPER
            box = (edges[column] + 1, top + 1, edges[column + 1] - 1, top + px(ROW) - 1)
            self.body.create_rectangle(box, fill=fill, width=0)
            if heat:
                write(column, row.errors[concept], theme.PAPER if heat > 0.6 else theme.INK)

    def _draw_trend(self, row: PupilReport, left: int, right: int, top: int) -> None:
        values, trend = row.accuracies, row.trend
        if trend is None:
            return
        color = theme.SUCCESS if trend >= 1 else theme.DANGER if trend <= -1 else theme.MUTED
        size = math.ceil(len(values) / _SPARK_POINTS)
        means = [fmean(values[at : at + size]) for at in range(0, len(values), size)]
        # A span of at least 20 points keeps a steady pupil's line flat.
        centre, span = (min(means) + max(means)) / 2, max(20.0, max(means) - min(means))
        step = (right - left - px(44)) / (len(means) - 1)
        points = [
            (left + px(6) + at * step, top + px(ROW) / 2 - (mean - centre) / span * px(ROW - 8))
            for at, mean in enumerate(means)
        ]
        self.body.create_line(points, fill=color, width=px(1.5))
        x, y = right - px(6), top + px(ROW) // 2
        text = f"{round(trend):+d}" if round(trend) else "0"
        self.body.create_text(x, y, text=text, anchor="e", fill=color, font=theme.SMALL)

    def _column_at(self, x: int) -> int:
        return sum(edge <= x for edge in self._edges[1:])

    def _concept_in(self, column: int) -> Concept | None:
        return self.concepts[column - len(_FACTS) - 1] if column > len(_FACTS) else None

    def _click_heading(self, event: "tk.Event[tk.Canvas]") -> None:
        for item in self._head.find_closest(event.x, event.y):
            if concept := self._concept_in(int(self._head.gettags(item)[0].removeprefix("column"))):
                self._on_open(None, concept)

    def _follow_pointer(self, event: "tk.Event[tk.Canvas]") -> bool:
        return self._point_at(int(self.body.canvasy(event.y)) // px(ROW), self._column_at(event.x))

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        if self._follow_pointer(event):
            self._open()

    def _step(self, step: tuple[int, int], _event: object) -> None:
        row, column = self._cursor[0] + step[0], self._cursor[1] + step[1]
        top = self.body.canvasy(0)
        if not top <= row * px(ROW) <= top + self.body.winfo_height() - px(ROW):
            self.body.yview_scroll(step[0], "units")
            self._draw_rows()
        self._point_at(row, column)

    def _point_at(self, index: int, column: int) -> bool:
        if not (0 <= index < len(self.rows) and 0 <= column < len(self._edges) - 1):
            return False
        self._cursor = index, column
        left, right = self._edges[column : column + 2]
        self.body.delete("cursor")
        box = (left + 1, index * px(ROW) + 1, right - 1, (index + 1) * px(ROW) - 1)
        self.body.create_rectangle(box, outline=theme.PRIMARY, width=px(2), tags="cursor")
        self._on_point(_describe(self.rows[index], self._concept_in(column)))
        return True

    def _open(self) -> None:
        if self.rows:
            self._on_open(self.rows[self._cursor[0]], self._concept_in(self._cursor[1]))


def _describe(row: PupilReport, concept: Concept | None) -> str:
    name = row.pupil.username
    if concept:
        text = _("{name} · {concept} · Mistakes in games: {count} · In homework: {misses}")
        title, count = concept_words.title(concept), row.mistakes[concept]
        return text.format(
            name=name, concept=title, count=count, misses=row.errors[concept] - count
        )
    if row.missing:
        titles = ", ".join(homework.title for homework in row.missing)
        return _("{name} has not finished: {titles}").format(name=name, titles=titles)
    return _("{name} has nothing left to hand in.").format(name=name)


def _fitted(text: str, font_name: str, width: int) -> str:
    return shortened_to_width(text, width, font.nametofont(font_name).measure)
