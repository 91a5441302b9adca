"""As many puzzles as three minutes allow."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field, replace
from functools import partial

import ttkbootstrap as ttk

from tutor.course.exercise_flow import NO_HELP
from tutor.course.exercises import Attempt
from tutor.course.puzzle_picker import RUSH_MISSES, RUSH_SECONDS, PuzzlePicker
from tutor.course.puzzles import Puzzle
from tutor.data.settings import RUSH_BEST
from tutor.i18n import _
from tutor.play.clocks import minutes_and_seconds
from tutor.ui.course.exercise_screen import BaseExerciseScreen
from tutor.ui.course.message_page import IntroOrResultPage
from tutor.ui.course.puzzle_set import offer_missed
from tutor.ui.course.rule_choice import learning_rule
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PuzzleRushRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Panel, box, label
from tutor.ui.widgets.theme import px

TICK_MILLISECONDS = 250
SHORTEST_TRACK = 12
# How long a solution, and a refutation, stay on the board. The clock stands still meanwhile.
PAUSE_MILLISECONDS = {True: 600, False: 2200}


@dataclass
class _Score:
    solved: int = 0
    missed: list[Puzzle] = field(default_factory=list)
    is_record: bool = False


class _ScoreRoute(PuzzleRushRoute):
    score: _Score


class PuzzleRushScreen(BaseExerciseScreen):
    """It changes no rating. With a `score`, it shows the end of a rush again."""

    NEXT = ""

    def __init__(self, app: App, route: _ScoreRoute | None = None) -> None:
        super().__init__(app)
        score = route.score if route else None
        self._score, self._is_over = score or _Score(), score is not None
        self._milliseconds_left = RUSH_SECONDS * 1000
        if score:
            self._show_end()
        else:
            self.run(partial(PuzzlePicker, app.session), self._welcome)

    def remember(self) -> Route:
        return _ScoreRoute(score=self._score) if self._is_over else PuzzleRushRoute()

    def _welcome(self, picker: PuzzlePicker) -> None:
        self._puzzles = picker.rush(learning_rule(self.app))
        start = IntroOrResultPage(
            self,
            [("lightning-charge-fill", theme.GOLD)],
            _("Puzzle rush"),
            _("How many can you solve in three minutes?"),
            _("They get harder as you go. Three misses end the rush. Your rating is safe."),
        )
        start.offer(_("Go!"), self._start)

    def _start(self) -> None:
        self.begin(_("Puzzle rush"), total=sys.maxsize)
        self._tick()

    def build_panel(self) -> None:
        panel = Panel(self.view.top, theme.CREAM)
        panel.pack(fill="x", pady=(0, px(4)))
        row = box(panel)
        row.pack(fill="x")
        self._clock = label(row, font=theme.DISPLAY, picture=ttk.Icon("stopwatch", 30, theme.INK))
        tick = ttk.Icon("check-lg", 30, theme.SUCCESS)
        self._count = label(row, font=theme.DISPLAY, picture=tick)
        self._clock.pack(side="left")
        self._count.pack(side="right")
        self._hearts: list[ttk.Label] = [label(row) for _miss in range(RUSH_MISSES)]
        box(row).pack(side="left", expand=True)
        for heart in self._hearts:
            heart.pack(side="left", padx=px(2))
        box(row).pack(side="left", expand=True)

    def open_step(self) -> None:
        puzzle = next(self._puzzles, None)
        if puzzle is None or len(self._score.missed) >= RUSH_MISSES:
            self.finish()
            return
        self.puzzle = puzzle
        unrated = replace(puzzle.exercise(), rating=None)
        self.view.start(unrated, NO_HELP)
        self.view.board.focus_set()

    def note(self, attempt: Attempt) -> None:
        if self.is_stepping:
            self._score.solved += attempt.solved
            self._score.missed += [] if attempt.solved else [self.puzzle]
            self.later(PAUSE_MILLISECONDS[attempt.solved], self.turn)

    def show_progress(self) -> None:
        best = self.app.session.settings.get(RUSH_BEST)
        record = _("Your best: {best}").format(best=best) if best else ""
        done = len(self.attempts)
        colors = [*map(self.color, range(max(done + 1, SHORTEST_TRACK)))]
        self.heading.show(record, colors, done)
        self._count.configure(text=f" {self._score.solved}")
        for at, heart in enumerate(self._hearts):
            is_left = at < RUSH_MISSES - len(self._score.missed)
            heart.configure(
                image=ttk.Icon("heart-fill", 24, theme.DANGER if is_left else theme.BORDER)
            )

    def _tick(self) -> None:
        """Only the pupil's own time counts, so a slow computer costs nothing."""
        if self._is_over:
            return
        practice = self.view.practice
        if practice and not practice.is_over and not self.view.is_waiting:
            self._milliseconds_left -= TICK_MILLISECONDS
        self._clock.configure(text=f" {minutes_and_seconds(self._milliseconds_left / 1000)}")
        if self._milliseconds_left > 0:
            self.later(TICK_MILLISECONDS, self._tick)
        else:
            self.finish()

    def finish(self) -> None:
        self._is_over = True
        self.view.practice = None  # The puzzle on which time ran out is not a miss.
        if self._score.solved > self.app.session.settings.get(RUSH_BEST):
            self._score.is_record = True
            self.app.save_setting(RUSH_BEST, self._score.solved)
            self._show_end().celebrate()
        else:
            self._show_end()

    def _show_end(self) -> IntroOrResultPage:
        score, best = self._score, self.app.session.settings.get(RUSH_BEST)
        end = IntroOrResultPage(
            self,
            [("lightning-charge-fill", theme.GOLD)],
            _("Puzzles solved: {count}").format(count=score.solved),
            _("A new record!") if score.is_record else _("Your best: {best}").format(best=best),
        )
        offer_missed(end, self.app, score.missed)
        end.offer(_("Rush again"), PuzzleRushRoute())
        end.offer(_("Stop here"), self.app.back)
        return end
