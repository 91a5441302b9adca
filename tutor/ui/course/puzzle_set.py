"""A set of puzzles, chosen to suit the pupil, that ends with what was gained."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Rule
from tutor.common import concept_words
from tutor.common.concepts import RENJU_ONLY, PositionTrait
from tutor.common.game_words import rule_name
from tutor.course.exercises import Attempt
from tutor.course.puzzle_picker import SET_SIZE, PuzzlePicker
from tutor.course.puzzles import Puzzle, puzzle_named
from tutor.i18n import N_, _
from tutor.ui.course.exercise_screen import BaseExerciseScreen
from tutor.ui.course.message_page import IntroOrResultPage
from tutor.ui.course.rule_choice import learning_rule
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import SolvePuzzlesRoute, StudyRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    Panel,
    Paragraph,
    box_style,
    button,
    label,
    pack_if,
)
from tutor.ui.widgets.theme import px
from tutor.ui.widgets.thumbnails import thumbnail


@dataclass
class _Run:
    """How far a set has come. It outlives the screen while a puzzle is analysed."""

    picker: PuzzlePicker
    first_rating: int | None
    puzzles: list[Puzzle]
    attempts: dict[int, Attempt]


class _BegunSetRoute(SolvePuzzlesRoute):
    run: _Run
    index: int


class SolvePuzzlesScreen(BaseExerciseScreen):
    """`count` puzzles on a `topic` or on any, or else exactly `puzzle_ids`.

    A set whose size or puzzles were given leads back to where it was opened.
    """

    PLACE, NEXT, LAST = N_("Puzzle {number} of {total}"), N_("Next puzzle"), N_("Finish")

    def __init__(self, app: App, route: SolvePuzzlesRoute) -> None:
        super().__init__(app)
        self.route = route
        self.key("<n>", self.turn)
        if isinstance(route, _BegunSetRoute):
            self._resume(route.run, route.index)
        else:
            self.load(partial(PuzzlePicker, app.session), self._start)

    def remember(self) -> Route:
        if not self.total:
            return self.route
        fields: dict[str, Any] = {**vars(self.route), "run": self._run, "index": self.index}
        return _BegunSetRoute(**fields)

    def _start(self, picker: PuzzlePicker) -> None:
        named = [*map(puzzle_named, self.route.puzzle_ids)]
        self._resume(_Run(picker, picker.settled_rating, named, {}))

    def _resume(self, run: _Run, index: int = 0) -> None:
        self._run, self.attempts, route = run, run.attempts, self.route
        title = concept_words.title(route.topic) if route.topic else _("Puzzles")
        self.begin(title, len(route.puzzle_ids) or route.count or SET_SIZE, index)

    def build_panel(self) -> None:
        rising = ttk.Icon("graph-up", 18, theme.PRIMARY)
        self._rating = label(self.heading.corner, "", theme.HEADING, theme.PRIMARY, rising)
        self._analyse = button(self.view.footer, _("Analyse"), self._study, "link")
        about = self._about_panel = Panel(self.view.bottom)
        self._about_title = label(about, font=theme.BOLD)
        self._about_title.pack(anchor="w")
        self._about = Paragraph(about, font=theme.LARGE)
        self._about.pack(fill="x", pady=(px(4), 0))
        self._label = Paragraph(about, muted=True)

    @property
    def puzzle(self) -> Puzzle:
        return self._run.puzzles[self.index]

    def open_step(self) -> None:
        run, topic = self._run, self.route.topic
        if self.index == len(run.puzzles):
            is_renju = topic in RENJU_ONLY or PositionTrait.FORBIDDEN in self.route.features
            rule = Rule.RENJU if is_renju else learning_rule(self.app)
            run.puzzles.append(run.picker.next(rule, topic, self.route.features))
        cost = _("A hint halves your score, and your rating may fall.")
        if run.picker.settled_rating is None:
            cost = _("Stuck? Take a hint. You can still earn half the score.")
        self.view.start(self.puzzle.exercise(), hint_cost=cost * run.picker.is_rated(self.puzzle))
        self.view.board.focus_set()

    def note(self, attempt: Attempt) -> None:
        self._run.picker.note(attempt)

    def detail(self) -> str:
        return rule_name(self.puzzle.rule)

    def show_progress(self) -> None:
        super().show_progress()
        rating = self._run.picker.settled_rating
        self._rating.configure(text=f" {rating or ''}")
        pack_if(self._rating, rating is not None)
        is_over = self.index in self.attempts
        pack_if(self._analyse, is_over, side="left")
        # The four questions are for choosing a move.
        has_words = is_over or not self.puzzle.goal.is_pointed_at
        pack_if(self._about_panel, has_words, fill="x", pady=(px(8), 0))
        self._about_title.configure(text=_("About this puzzle") if is_over else _("Ask yourself"))
        self._about.set(_describe(self.puzzle) if is_over else _questions())
        name = _("Puzzle {name}, difficulty {rating}")
        self._label.set(name.format(name=self.puzzle.id, rating=self.puzzle.rating))
        # A teacher needs the name to set the puzzle as homework.
        pack_if(self._label, is_over and self.app.session.is_teacher, fill="x")

    def _study(self) -> None:
        self.app.show(StudyRoute(position=self.puzzle.exercise().position))

    def finish(self) -> None:
        solved = sum(attempt.solved for attempt in self.attempts.values())
        scored = sum(attempt.score > 0 for attempt in self.attempts.values())
        late = _("Of those, {count} took a wrong move or the last hint.")
        before, now = self._run.first_rating, self._run.picker.settled_rating
        gain = f" (+{now - before})" if before and now and now > before else ""
        is_good = 2 * scored > self.total
        end = IntroOrResultPage(
            self,
            [("puzzle-fill", theme.GOLD if is_good else theme.PRIMARY)],
            _("All of them!") if scored == self.total else _("Set finished"),
            _("You solved {solved} of {total}.").format(solved=solved, total=self.total),
            late.format(count=solved - scored) * (solved > scored),
            rating_line(now) + gain,
        )
        if is_good:
            end.celebrate()
        missed = [self._run.puzzles[at] for at, each in self.attempts.items() if not each.score]
        offer_missed(end, self.app, missed)
        if self.route.count or self.route.puzzle_ids:
            end.offer(_("Continue"), self.app.back)
        else:
            another = SolvePuzzlesRoute(topic=self.route.topic, features=self.route.features)
            end.offer(_("Another set"), another)
            end.offer(_("Stop here"), self.app.back)


class PuzzleThumbnailRow(ttk.Frame):
    """Pictures of puzzles. Each one opens its puzzle."""

    def __init__(self, parent: tk.Misc, app: App, puzzles: Sequence[Puzzle]) -> None:
        super().__init__(parent, style=box_style(parent))
        self._pictures = [thumbnail(self, each.exercise().position, px(84)) for each in puzzles]
        for puzzle, picture in zip(puzzles, self._pictures, strict=True):
            opener = button(
                self, "", partial(app.show, SolvePuzzlesRoute(puzzle_ids=(puzzle.id,))), "link"
            )
            opener.configure(image=picture)
            opener.pack(side="left")


def offer_missed(end: IntroOrResultPage, app: App, missed: Sequence[Puzzle]) -> None:
    if missed:
        text = _("Click a puzzle that you missed to try it again.")
        label(end.body, text, color=theme.MUTED).pack(pady=(px(12), px(4)))
        PuzzleThumbnailRow(end.body, app, missed[:SET_SIZE]).pack()


def rating_line(rating: int | None) -> str:
    return "" if rating is None else _("Puzzle rating: {rating}").format(rating=rating)


def _questions() -> str:
    return _(
        "1. Can I make five?\n2. Must I block a four?\n3. Can I win with fours?\n"
        "4. Must I answer an open three?"
    )


def _describe(puzzle: Puzzle) -> str:
    titles = " · ".join(map(concept_words.title, puzzle.themes))
    return f"{titles}\n{concept_words.summary(puzzle.themes[0])}"
