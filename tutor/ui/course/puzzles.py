"""The puzzle screen: one puzzle after another, chosen to suit the student."""

from __future__ import annotations

from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Rule
from tutor.coach import concepts
from tutor.coach.concepts import RENJU_ONLY, TACTICAL, Concept
from tutor.course.exercises import Attempt
from tutor.course.mistakes import Mistakes
from tutor.course.puzzles import Puzzle, puzzle_named
from tutor.course.sitting import PuzzleSitting
from tutor.i18n import _
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.course.rule_choice import rule_choice
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Card, Choice, Form, Header, Paragraph, button
from tutor.ui.widgets.theme import px


class PuzzleScreen(Screen):
    def __init__(self, app: App, topic: Concept | None = None, puzzle_id: str = "") -> None:
        super().__init__(app)
        self.sitting: PuzzleSitting | None = None
        self.puzzle: Puzzle | None = None
        self.view = ExerciseView(
            self, on_attempt=self._note, on_next=self._next, next_text=_("Next puzzle")
        )
        self.view.pack(fill="both", expand=True)
        self._build_top(topic)
        self._about = Card(self.view.bottom, _("About this puzzle"))
        self._about_text = Paragraph(self._about.body)
        self._about_text.pack(fill="x")
        self.key("<n>", self._next)
        self.run(partial(PuzzleSitting, app.session), partial(self._begin, puzzle_id))
        self.run(Mistakes(app.session).due_count, self._offer_retries)

    def _build_top(self, topic: Concept | None) -> None:
        header = Header(self.view.top, _("Puzzles"))
        header.pack(fill="x")
        self._rating = ttk.Label(header.actions, font=theme.HEADING, foreground=theme.PRIMARY)
        self._rating.pack(side="left")
        self._change = ttk.Label(header.actions, font=theme.BOLD)
        self._change.pack(side="left", padx=(px(6), 0))
        form = Form(self.view.top)
        form.pack(fill="x", pady=(0, px(8)))
        self._rule = form.add(_("Rule"), rule_choice(form, self.app, self._change_rule))
        if topic in RENJU_ONLY:
            self._rule.value = Rule.RENJU
        topics = Choice(form, self._topics(), topic, lambda _topic: self._next())
        self._topic = form.add(_("Topic"), topics)

    def remember(self) -> dict[str, Any]:
        is_open = self.view.practice and not self.view.practice.is_over
        return {
            "topic": self._topic.value,
            "puzzle_id": self.puzzle.id if self.puzzle and is_open else "",
        }

    def _topics(self) -> dict[Concept | None, str]:
        is_renju = self._rule.value is Rule.RENJU
        offered = (concept for concept in TACTICAL if is_renju or concept not in RENJU_ONLY)
        return {None: _("Chosen for me"), **{each: concepts.title(each) for each in offered}}

    def _change_rule(self) -> None:
        self._topic.set_options(self._topics(), self._topic.value)
        self._next()

    def _begin(self, puzzle_id: str, sitting: PuzzleSitting) -> None:
        self.sitting = sitting
        if puzzle_id:
            self._start(puzzle_named(puzzle_id))
        else:
            self._next()

    def _next(self) -> None:
        if self.sitting:
            self.view.finish()
            self._start(self.sitting.next(self._rule.value, self._topic.value))

    def _start(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._rule.value = puzzle.rule
        self.view.start(puzzle.exercise())
        self.view.board.focus_set()
        self._about.pack_forget()
        self._show_rating()

    def _note(self, attempt: Attempt) -> None:
        if self.sitting and self.puzzle and self.view.winfo_exists():
            self.sitting.note(attempt)
            self._show_rating()
            self._about_text.set(_describe(self.puzzle, self.sitting.streak))
            self._about.pack(fill="x")

    def _show_rating(self) -> None:
        if self.sitting:
            change = self.sitting.last_change
            self._rating.configure(
                text=_("Your rating: {rating}").format(rating=self.sitting.rating)
            )
            color = theme.SUCCESS if change > 0 else theme.DANGER
            self._change.configure(text=f"{change:+}" if change else "", foreground=color)

    def _offer_retries(self, due: int) -> None:
        if due:
            retry = partial(self.app.show, "retry")
            button(self.view.footer, _("Retry my mistakes"), retry, "link").pack(side="left")


def _describe(puzzle: Puzzle, streak: int) -> str:
    lines = [
        " · ".join(map(concepts.title, puzzle.themes)),
        concepts.summary(puzzle.themes[0]),
        _("Puzzle {name}, difficulty {rating}").format(name=puzzle.id, rating=puzzle.rating),
    ]
    if streak > 1:
        lines.append(_("{count} right in a row!").format(count=streak))
    return "\n".join(lines)
