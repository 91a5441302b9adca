"""The progress page: ratings and accuracy over time, mastery by concept, and what to do next."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

import ttkbootstrap as ttk

from tutor.coach import concepts
from tutor.coach.concepts import TACTICAL, Concept
from tutor.course.attempts import SECONDS_A_DAY
from tutor.course.lesson_store import course
from tutor.course.mastery import WINDOW, Mastery
from tutor.course.progress import Progress, Timeline, progress_of
from tutor.export.chart import Chart, Curve
from tutor.i18n import _, ngettext
from tutor.players.levels import level_numbered
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.chart import LineChart
from tutor.ui.widgets.controls import Card, Header, Paragraph, Scroller, button
from tutor.ui.widgets.theme import px

MASTERED = 0.8
RECENT_GAMES = 10


class ProgressScreen(Screen):
    """The user's own progress, or with `user_id` a pupil's, as their teacher sees it."""

    def __init__(self, app: App, user_id: str | None = None) -> None:
        super().__init__(app)
        self._is_own = user_id in (None, app.session.id)
        self._header = Header(self, _("Progress"))
        self._header.pack(fill="x")
        scroller = Scroller(self)
        scroller.pack(fill="both", expand=True)
        self._page = scroller.body
        self._page.columnconfigure((0, 1, 2), weight=1, uniform="part")
        self.run(partial(progress_of, app.session, user_id), self._fill)

    def _fill(self, progress: Progress) -> None:
        if not self._is_own:
            self._header.title.set(_("Progress of {name}").format(name=progress.name))
        self._add_parts(progress, [self._add_figures, self._add_advice, self._add_charts])

    def _add_parts(self, progress: Progress, parts: list[Callable[[Progress], None]]) -> None:
        """One part now and the next in a moment, so that the window never stalls."""
        if parts:
            parts[0](progress)
            self.later(1, partial(self._add_parts, progress, parts[1:]))
        else:
            self._add_mastery(progress)

    def _card(self, title: str, column: int) -> ttk.Frame:
        card = Card(self._page, title)
        card.grid(row=1, column=column, sticky="nsew", padx=px(4), pady=px(4))
        return card.body

    def _add_figures(self, progress: Progress) -> None:
        recent = [accuracy for _at, accuracy in progress.accuracies[-RECENT_GAMES:]]
        finished = len(course()) - len(progress.unfinished_lessons)
        figures = {
            _("Game rating"): _latest(progress.game_ratings),
            _("Puzzle rating"): _latest(progress.puzzle_ratings),
            _("Recent accuracy"): f"{sum(recent) / len(recent):.0f}%" if recent else "–",
            _("Puzzles solved"): str(progress.puzzles_solved),
            _("Lessons finished"): f"{finished} / {len(course())}",
        }
        row = ttk.Frame(self._page)
        row.grid(row=0, columnspan=3, sticky="ew")
        for column, (name, value) in enumerate(figures.items()):
            row.columnconfigure(column, weight=1, uniform="figure")
            tile = Card(row, padding=6)
            tile.grid(row=0, column=column, sticky="ew", padx=px(4), pady=(0, px(4)))
            ttk.Label(tile.body, text=value, font=theme.TITLE, foreground=theme.PRIMARY).pack()
            ttk.Label(tile.body, text=name, foreground=theme.MUTED).pack()

    def _add_advice(self, progress: Progress) -> None:
        body = self._card(_("What to do next"), 0)
        for index, (advice, verb, action) in enumerate(self._advice(progress)):
            Paragraph(body, advice).pack(fill="x", pady=(px(10), px(4)))
            if self._is_own:
                button(body, verb, action, "neutral" if index else "primary").pack(anchor="w")

    def _advice(self, progress: Progress) -> Iterator[tuple[str, str, Callable[[], None]]]:
        show = self.app.show
        if due := progress.retries_due:
            text = ngettext(
                "{count} mistake is waiting for another try.",
                "{count} mistakes are waiting for another try.",
                due,
            )
            yield text.format(count=due), _("Retry my mistakes"), partial(show, "retry")
        if lesson := progress.next_lesson:
            text = _("Next lesson: {title}").format(title=lesson.title)
            yield text, _("Open the lesson"), partial(show, "lesson", lesson_id=lesson.id)
        text = _("A few puzzles a day keep the eyes sharp.")
        if topic := progress.weakest:
            text = _("Needs the most practice: {topic}").format(topic=concepts.title(topic))
        yield text, _("Solve puzzles"), partial(show, "puzzle-set", topic=topic)
        level = level_numbered(progress.suggested_level)
        text = _("Level {number} ({name}) should be a good match.")
        play = partial(show, "play")
        yield text.format(number=level.number, name=level.name), _("Play a game"), play

    def _add_charts(self, progress: Progress) -> None:
        body = self._card(_("Rating over time"), 1)
        ratings = [
            (progress.game_ratings, theme.PRIMARY, _("Games")),
            (progress.puzzle_ratings, theme.INFO, _("Puzzles")),
        ]
        _chart(body, ratings, _("Play a level or solve a puzzle to get a rating."))
        ttk.Label(body, text=_("Accuracy over time"), font=theme.BOLD).pack(anchor="w", pady=px(4))
        accuracies = [(progress.accuracies, theme.WARNING, "")]
        _chart(body, accuracies, _("Review a game to see its accuracy."), (0, 100))

    def _add_mastery(self, progress: Progress) -> None:
        body = self._card(_("Mastery by concept"), 2)
        body.columnconfigure(1, weight=1)
        for row, (concept, mastery) in enumerate(progress.mastery.items()):
            self._add_concept(body, row, concept, mastery)
        note = _("The score in the last {count} exercises. ✕ counts mistakes in games.")
        legend = Paragraph(body, note.format(count=WINDOW), muted=True, font=theme.SMALL)
        legend.grid(columnspan=4, sticky="ew", pady=(px(6), 0))

    def _add_concept(self, body: ttk.Frame, row: int, concept: Concept, mastery: Mastery) -> None:
        name = ttk.Label(body, text=concepts.title(concept))
        name.grid(row=row, column=0, sticky="w", pady=px(1))
        if self._is_own and concept in TACTICAL:
            name.configure(cursor="hand2")
            name.bind("<Button-1>", lambda _event: self.app.show("puzzle-set", topic=concept))
        style = "success" if mastery.level >= MASTERED else "warning"
        bar = ttk.Progressbar(body, maximum=1, value=mastery.level, length=px(20), bootstyle=style)
        bar.grid(row=row, column=1, sticky="ew", padx=px(6))
        share = f"{mastery.level:.0%}" if mastery.tried else "–"
        ttk.Label(body, text=share, font=theme.SMALL).grid(row=row, column=2, sticky="e")
        if mastery.mistakes:
            slips = ttk.Label(body, text=f" ✕{mastery.mistakes}", font=theme.SMALL)
            slips.configure(foreground=theme.DANGER)
            slips.grid(row=row, column=3, sticky="e")


def _latest(timeline: Timeline) -> str:
    return f"{timeline[-1][1]:.0f}" if timeline else "–"


def _chart(
    parent: tk.Misc,
    lines: Sequence[tuple[Timeline, str, str]],
    empty_text: str,
    y_range: tuple[float, float] | None = None,
) -> None:
    """Results are spaced evenly and labelled by date: by the clock, each sitting would be a dot."""
    times = sorted({at for timeline, _color, _name in lines for at, _value in timeline})
    places = {at: index for index, at in enumerate(times)}
    layout = "%m-%d" if times and times[-1] - times[0] > SECONDS_A_DAY else "%H:%M"
    dates = [datetime.fromtimestamp(at).strftime(layout) for at in times]
    curves = [
        Curve(name, [(places[at], value) for at, value in timeline], color=color)
        for timeline, color, name in lines
    ]
    chart = LineChart(parent, empty_text=empty_text, height=170)
    chart.pack(fill="both", expand=True)
    chart.show(Chart(curves=curves, categories=dates, y_range=y_range))
