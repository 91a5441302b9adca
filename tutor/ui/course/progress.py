"""The progress page: what was gained, the profile, the badges, then ratings and mastery."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial

import ttkbootstrap as ttk

from tutor.coach.analysis.review import GameToReview
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import ReviewStore
from tutor.common import concept_words
from tutor.common.audience import Audience
from tutor.common.concepts import TACTICAL, Concept
from tutor.course.attempts import SECONDS_A_DAY
from tutor.course.mastery import WINDOW, ConceptMastery
from tutor.course.progress import PupilProgress, progress_of
from tutor.data.session import Session
from tutor.export.chart.model import Chart, ChartSeries
from tutor.home.activity import ActivityHistory, RecentGains
from tutor.home.badges import BADGES, Badge, earned
from tutor.home.words import days_practised, gain_figures
from tutor.i18n import _
from tutor.players.ratings import Rating
from tutor.ui.coach.review_refresh import refresh_reviews
from tutor.ui.course.profile_panel import WeaknessProfilePanel
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import HomeRoute, ProgressRoute, SolvePuzzlesRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import rewards, theme
from tutor.ui.widgets.chart import LineChart
from tutor.ui.widgets.controls import Card, Panel, Paragraph, box, button, label
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

PAGE_WIDTH = 1100
MASTERED = 0.8
RECENT_GAMES = 10
BADGES_ACROSS = 4
CHART_POINTS = 100

Timeline = list[tuple[float, float]]


@dataclass(frozen=True)
class _Report:
    progress: PupilProgress
    week: RecentGains
    days: list[date]
    badges: dict[Badge, float]


def _read(session: Session, user_id: str | None) -> _Report:
    activity, today = ActivityHistory.of(session, user_id), date.today()
    week = activity.gains(today - timedelta(days=6), today)
    progress = progress_of(session, user_id, activity.attempts)
    days = [day for day in activity.days if 0 <= (today - day).days < 7]
    return _Report(progress, week, days, earned(activity))


class ProgressScreen(Screen):
    """The user's own progress, or with `user_id` a pupil's, as their teacher sees it."""

    def __init__(self, app: App, route: ProgressRoute) -> None:
        super().__init__(app, padding=12)
        self._is_own = route.user_id in (None, app.session.id)
        self._pupil_id = None if self._is_own else route.user_id
        self._shows_accuracy = not self._is_own or audience_of(app.session) is not Audience.BEGINNER
        scroller = ScrollableFrame(self, width=PAGE_WIDTH)
        scroller.pack(fill="y", expand=True)
        self._page = scroller.body
        self._page.columnconfigure((0, 1, 2), weight=1, uniform="part")
        self.load(partial(_read, app.session, route.user_id), self._fill)
        reviews = ReviewStore(app.session, route.user_id)

        def refresh(games: list[GameToReview]) -> None:
            if games:
                refresh_reviews(self, reviews, games, partial(app.replace, route))

        self.run(lambda: list(reviews.outdated()), refresh)

    def _fill(self, report: _Report) -> None:
        progress = report.progress
        badges = Panel(self._page)
        badges.columnconfigure(tuple(range(BADGES_ACROSS)), weight=1, uniform="badge")
        label(badges, _("Badges"), theme.HEADING).grid(sticky="w")
        rows = range(0, len(BADGES), BADGES_ACROSS)
        self.in_turn(
            [
                partial(self._add_gains, report),
                partial(self._add_figures, progress),
                lambda: self._place(
                    WeaknessProfilePanel(self._page, self, self._pupil_id), 2, 0, 3
                ),
                *(partial(_add_badges, badges, first, report.badges) for first in rows),
                partial(self._place, badges, 3, 0, 3),
                partial(self._add_charts, progress),
                partial(self._add_mastery, progress),
            ]
        )

    def _place(self, part: ttk.Frame, row: int, column: int, span: int = 1) -> None:
        part.grid(row=row, column=column, columnspan=span, sticky="nsew", padx=px(4), pady=px(4))

    def _card(self, title: str, column: int, span: int = 1) -> ttk.Frame:
        self._place(card := Card(self._page, title), 4, column, span)
        return card.body

    def _add_gains(self, report: _Report) -> None:
        self._place(panel := Panel(self._page, theme.CREAM), 0, 0, 3)
        top = box(panel)
        top.pack(fill="x")
        rewards.week(top, report.days, date.today()).pack(side="right", ipadx=px(20))
        title = _("Your last seven days")
        if not self._is_own:
            title = _("The last seven days of {name}").format(name=report.progress.name)
        Paragraph(top, title, font=theme.TITLE).pack(fill="x")
        if figures := gain_figures(report.week):
            label(top, days_practised(len(report.days)), color=theme.MUTED).pack(anchor="w")
            rewards.figures(panel, figures).pack(fill="x", pady=(px(4), 0))
            return
        Paragraph(top, _("Stars, puzzles and wins will show here.")).pack(fill="x")
        if self._is_own and not self.app.session.is_teacher:
            start = button(
                panel, _("Today's ten minutes"), partial(self.app.show, HomeRoute()), "primary"
            )
            start.pack(anchor="w", pady=(px(6), 0))

    def _add_figures(self, progress: PupilProgress) -> None:
        recent = [accuracy for _at, accuracy in progress.accuracies[-RECENT_GAMES:]]
        course = progress.course
        figures = {
            _("Stars"): f"{course.total_stars} / {course.most_stars}",
            _("Puzzles solved"): str(progress.puzzles_solved),
            _("Puzzle rating"): _latest(progress.puzzle_ratings),
            _("Game rating"): _latest(progress.game_ratings),
        }
        if self._shows_accuracy:
            figures[_("Recent accuracy")] = f"{sum(recent) / len(recent):.0f}%" if recent else "–"
        self._place(panel := Panel(self._page, padding=10), 1, 0, 3)
        for column, (name, value) in enumerate(figures.items()):
            panel.columnconfigure(column, weight=1, uniform="figure")
            label(panel, value, theme.TITLE, theme.PRIMARY).grid(row=0, column=column)
            label(panel, name, color=theme.MUTED).grid(row=1, column=column)
        if not _settled(progress.game_ratings):
            text = _(
                "A game rating comes from games against the ladder's opponents. Games against UCT, "
                "the classic search or a friend do not count, and nor do guided games."
            )
            if progress.game_ratings:
                text = _("The games count. A game rating appears after more close games.")
            Paragraph(panel, text, muted=True).grid(
                columnspan=len(figures), sticky="ew", pady=(px(6), 0)
            )

    def _add_charts(self, progress: PupilProgress) -> None:
        ratings = [
            (_settled(progress.game_ratings), theme.PRIMARY, _("Games")),
            (_settled(progress.puzzle_ratings), theme.INFO, _("Puzzles")),
        ]
        empty = _("A rating appears after six or more games or puzzles, some won and some lost.")
        _chart(
            self._card(_("Rating over time"), 0, 1 if self._shows_accuracy else 2), ratings, empty
        )
        if self._shows_accuracy:
            accuracies = [(progress.accuracies, theme.WARNING, "")]
            empty = _("Review a game to see its accuracy.")
            _chart(self._card(_("Accuracy over time"), 1), accuracies, empty, (0, 100))

    def _add_mastery(self, progress: PupilProgress) -> None:
        body = self._card(_("Mastery by concept"), 2)
        body.columnconfigure(1, weight=1)
        met = {idea: it for idea, it in progress.mastery.items() if it.tried}
        for row, (concept, mastery) in enumerate(met.items()):
            self._add_concept(body, row, concept, mastery)
        note = _("The score in the last {count} exercises.")
        note = note.format(count=WINDOW) if met else _("Each idea appears here once it is met.")
        legend = Paragraph(body, note, muted=True, font=theme.SMALL)
        legend.grid(columnspan=3, sticky="ew", pady=(px(6), 0))

    def _add_concept(
        self, body: ttk.Frame, row: int, concept: Concept, mastery: ConceptMastery
    ) -> None:
        name = ttk.Label(body, text=concept_words.title(concept))
        name.grid(row=row, column=0, sticky="w", pady=px(1))
        if self._is_own and concept in TACTICAL:
            name.configure(cursor="hand2")
            name.bind("<Button-1>", lambda _event: self.app.show(SolvePuzzlesRoute(topic=concept)))
        style = "success" if mastery.level >= MASTERED else "warning"
        bar = ttk.Progressbar(body, maximum=1, value=mastery.level, length=px(20), bootstyle=style)
        bar.grid(row=row, column=1, sticky="ew", padx=px(6))
        share = ttk.Label(body, text=f"{mastery.level:.0%}", font=theme.SMALL)
        share.grid(row=row, column=2, sticky="e")


def _add_badges(panel: Panel, first: int, won: dict[Badge, float]) -> None:
    """One row of them. Each says how it is earned."""
    for column, badge in enumerate(BADGES[first : first + BADGES_ACROSS]):
        cell = box(panel)
        cell.grid(row=1 + first // BADGES_ACROSS, column=column, sticky="new", pady=px(5))
        rewards.medal(cell, badge.icon, badge in won).pack(side="left", anchor="n", padx=(0, px(8)))
        label(cell, badge.name, theme.BOLD, theme.INK if badge in won else theme.MUTED).pack(
            anchor="w"
        )
        Paragraph(cell, badge.task, muted=True, font=theme.SMALL).pack(fill="x", padx=(0, px(6)))


def _settled(ratings: list[tuple[float, Rating]]) -> Timeline:
    return [(at, rating.value) for at, rating in ratings if rating.is_settled]


def _latest(ratings: list[tuple[float, Rating]]) -> str:
    return f"{settled[-1][1]:.0f}" if (settled := _settled(ratings)) else "–"


def _thinned(timeline: Timeline) -> Timeline:
    """Evenly, and ending with the latest. A year's results would stall the window."""
    step = len(timeline) // CHART_POINTS + 1
    return timeline[(len(timeline) - 1) % step :: step]


def _chart(
    parent: tk.Misc,
    lines: Sequence[tuple[Timeline, str, str]],
    empty_text: str,
    y_range: tuple[float, float] | None = None,
) -> None:
    """Results are spaced evenly and labelled by date: by the clock, a lesson would be a dot."""
    lines = [(_thinned(timeline), color, name) for timeline, color, name in lines]
    times = sorted({at for timeline, _color, _name in lines for at, _value in timeline})
    places = {at: index for index, at in enumerate(times)}
    layout = "%m-%d" if times and times[-1] - times[0] > SECONDS_A_DAY else "%H:%M"
    dates = [datetime.fromtimestamp(at).strftime(layout) for at in times]
    curves = [
        ChartSeries(name, [(places[at], value) for at, value in timeline], color=color)
        for timeline, color, name in lines
    ]
    chart = LineChart(parent, empty_text=empty_text, height=170)
    chart.pack(fill="both", expand=True)
    chart.show(Chart(curves=curves, categories=dates, y_range=y_range))
