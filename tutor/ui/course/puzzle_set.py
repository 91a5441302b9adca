"""A set of puzzles, chosen to suit the student, that ends with what was gained."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Rule
from tutor.common import concept_words
from tutor.common.concepts import RENJU_ONLY
from tutor.common.game_words import rule_name
from tutor.course.exercises import Attempt
from tutor.course.puzzle_picker import SET_SIZE, PuzzlePicker, SetResult
from tutor.course.puzzles import Puzzle, puzzle_named
from tutor.i18n import _
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.course.rule_choice import learning_rule
from tutor.ui.course.steps import AHEAD, SEEN, MessagePage, ProgressHeading, color_of, load_progress
from tutor.ui.course.thumbnails import thumbnail
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PuzzleSetRoute, StudyRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import styles, theme
from tutor.ui.widgets.controls import Panel, Paragraph, button, label, pack_if, surface_of
from tutor.ui.widgets.theme import px


@dataclass
class _Run:
    """How far a set has come. It outlives the screen while a puzzle is analysed."""

    picker: PuzzlePicker
    first_rating: int
    puzzles: list[Puzzle] = field(default_factory=list)
    attempts: dict[int, Attempt] = field(default_factory=dict)
    index: int = 0
    is_reported: bool = False

    def result(self, total: int) -> SetResult:
        solved = sum(attempt.score > 0 for attempt in self.attempts.values())
        rating = self.picker.rating
        return SetResult(solved, total, rating, rating - self.first_rating)


class _BegunSetRoute(PuzzleSetRoute):
    run: _Run | None = None


class PuzzleSetScreen(Screen):
    """`count` puzzles on a `topic` or on any, or else exactly `puzzle_ids`.

    `on_done` hears of the result once, when the last puzzle is over.
    """

    def __init__(self, app: App, route: PuzzleSetRoute) -> None:
        super().__init__(app)
        self.route = route
        run = route.run if isinstance(route, _BegunSetRoute) else None
        self._topic, self._ids, self._on_done = route.topic, route.puzzle_ids, route.on_done
        self._total = len(route.puzzle_ids) or SET_SIZE if route.count is None else route.count
        self._rule = Rule.RENJU if route.topic in RENJU_ONLY else learning_rule(app)
        self._run = run
        self.view = ExerciseView(
            self, on_attempt=self._note, on_next=self._next, next_text=_("Next puzzle")
        )
        self.view.pack(fill="both", expand=True)
        self._build_panel()
        self.key("<n>", self._next)
        if run:
            self._ask(run)
        else:
            load_progress(self, partial(PuzzlePicker, app.session), self._begin)

    def _build_panel(self) -> None:
        title = concept_words.title(self._topic) if self._topic else _("Puzzles")
        self._heading = ProgressHeading(self.view.top, title)
        self._rating = label(self._heading.corner, font=theme.HEADING, color=theme.PRIMARY)
        self._rating.configure(image=ttk.Icon("graph-up", 18, theme.PRIMARY), compound="left")
        self._rating.pack()
        self._analyse = button(self.view.footer, _("Analyse"), self._study, "link")
        about = Panel(self.view.bottom)
        about.pack(fill="x", pady=(px(8), 0))
        self._about_title = label(about, font=theme.BOLD)
        self._about_title.pack(anchor="w")
        self._about = Paragraph(about, font=theme.LARGE)
        self._about.pack(fill="x", pady=(px(4), 0))
        self._label = Paragraph(about, muted=True)

    @property
    def puzzle(self) -> Puzzle:
        assert self._run
        return self._run.puzzles[self._run.index]

    def remember(self) -> Route:
        return replace(_BegunSetRoute(**vars(self.route)), run=self._run)

    def _begin(self, picker: PuzzlePicker) -> None:
        self._run = _Run(picker, picker.rating, [*map(puzzle_named, self._ids)])
        self._ask(self._run)

    def _next(self) -> None:
        if self._run and self.view.winfo_exists():
            self.view.finish()
            self._run.index += 1
            self._ask(self._run)

    def _ask(self, run: _Run) -> None:
        if run.index >= self._total:
            self._finish(run)
            return
        if run.index == len(run.puzzles):
            run.puzzles.append(run.picker.next(self._rule, self._topic))
        cost = _("A hint halves your score, and your rating may fall.")
        self.view.start(self.puzzle.exercise(), hint_cost=cost * run.picker.is_rated(self.puzzle))
        self.view.board.focus_set()
        is_last = run.index + 1 == self._total
        self.view.next.configure(text=_("Finish") if is_last else _("Next puzzle"))
        self._show(run)

    def _note(self, attempt: Attempt) -> None:
        if run := self._run:
            run.picker.note(attempt)
            run.attempts.setdefault(run.index, attempt)
            if self.view.winfo_exists():
                self._show(run)
                if run.index + 1 == self._total:
                    self._report(run)

    def _show(self, run: _Run) -> None:
        def color(at: int) -> str:
            unanswered = SEEN if at < run.index else AHEAD
            return color_of(run.attempts[at]) if at in run.attempts else unanswered

        place = _("Puzzle {number} of {total}").format(number=run.index + 1, total=self._total)
        colors = [*map(color, range(self._total))]
        self._heading.show(f"{place} · {rule_name(self.puzzle.rule)}", colors, run.index)
        self._rating.configure(text=f" {run.picker.rating}")
        is_over = run.index in run.attempts
        pack_if(self._analyse, is_over, side="left")
        self._about_title.configure(text=_("About this puzzle") if is_over else _("Ask yourself"))
        self._about.set(_describe(self.puzzle) if is_over else _questions())
        name = _("Puzzle {name}, difficulty {rating}")
        self._label.set(name.format(name=self.puzzle.id, rating=self.puzzle.rating))
        # A teacher needs the name to set the puzzle as homework.
        pack_if(self._label, is_over and self.app.session.is_teacher, fill="x")

    def _study(self) -> None:
        self.app.show(StudyRoute(position=self.puzzle.exercise().position))

    def _report(self, run: _Run) -> None:
        if self._on_done and not run.is_reported:
            run.is_reported = True
            self._on_done(run.result(self._total))

    def _finish(self, run: _Run) -> None:
        self._report(run)
        result = run.result(self._total)
        rating = _("Puzzle rating: {rating}").format(rating=result.rating)
        is_good = 2 * result.solved > result.total
        end = MessagePage(
            self,
            [("puzzle-fill", theme.GOLD if is_good else theme.PRIMARY)],
            _("All of them!") if result.solved == result.total else _("Set finished"),
            _("You solved {solved} of {total}.").format(solved=result.solved, total=result.total),
            f"{rating} (+{result.change})" if result.change > 0 else rating,
        )
        if is_good:
            end.celebrate()
        missed = [run.puzzles[at] for at, attempt in run.attempts.items() if not attempt.score]
        offer_missed(end, self.app, missed)
        if self._on_done or self._ids:
            end.offer(_("Continue"), self.app.back)
        else:
            end.offer(
                _("Another set"), partial(self.app.replace, PuzzleSetRoute(topic=self._topic))
            )
            end.offer(_("Stop here"), self.app.back)


class PuzzleRow(ttk.Frame):
    """Pictures of puzzles. Each one opens its puzzle."""

    def __init__(self, parent: tk.Misc, app: App, puzzles: Sequence[Puzzle]) -> None:
        super().__init__(parent, style=styles.plain_style(surface_of(parent)))
        self._pictures = [thumbnail(self, each.exercise().position, px(84)) for each in puzzles]
        for puzzle, picture in zip(puzzles, self._pictures, strict=True):
            opener = button(
                self, "", partial(app.show, PuzzleSetRoute(puzzle_ids=(puzzle.id,))), "link"
            )
            opener.configure(image=picture)
            opener.pack(side="left")


def offer_missed(end: MessagePage, app: App, missed: Sequence[Puzzle]) -> None:
    if missed:
        text = _("Click a puzzle that you missed to try it again.")
        label(end.body, text, color=theme.MUTED).pack(pady=(px(12), px(4)))
        PuzzleRow(end.body, app, missed[:SET_SIZE]).pack()


def _questions() -> str:
    return _(
        "1. Can I make five?\n2. Must I block a four?\n3. Can I win with fours?\n"
        "4. Must I answer an open three?"
    )


def _describe(puzzle: Puzzle) -> str:
    lines = [
        " · ".join(map(concept_words.title, puzzle.themes)),
        concept_words.summary(puzzle.themes[0]),
    ]
    return "\n".join(lines)
