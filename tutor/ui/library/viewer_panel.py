"""The study board's panel for watching a saved game: its notes, and the coach's marks."""

import tkinter as tk
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import ttkbootstrap as ttk

from storage import StorageError
from tutor.coach.analysis.game_grader import draft_review
from tutor.coach.analysis.review import GameToReview
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import ReviewStore
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.game_words import legible
from tutor.i18n import _
from tutor.library.study import Study
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.library.board_screen import BaseBoardScreen
from tutor.ui.library.variation_view import VariationView
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import Overlay, RingOverlay
from tutor.ui.widgets.controls import Paragraph, ScrollingText, pack_if
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

MARKS_IN_SIGHT = 6


class RecordViewerPanel(ttk.Frame):
    """It changes nothing. `go_to` is given a node, and ends by calling `refresh`."""

    def __init__(
        self, parent: tk.Misc, screen: BaseBoardScreen, study: Study, go_to: Callable[[int], object]
    ) -> None:
        super().__init__(parent)
        self._study, self._go_to = study, go_to
        self._marks: dict[int, MoveExplanation] = {}  # by node, which on the main line is the move
        self._tree = VariationView(self, go_to)
        self._tree.canvas.configure(height=px(90))
        tree = study.record.tree
        has_comments = any(note.comment for _node, note in tree.notes())  # The tree dots them.
        pack_if(self._tree, has_comments or len(tree) > tree.main_length + 1, fill="x", pady=px(4))
        self._comment = ScrollingText(self, height=3)
        pack_if(self._comment, has_comments, fill="x")
        self._heading = Paragraph(self, font=theme.BOLD)
        self._heading.pack(fill="x", pady=(px(8), px(4)))
        self._words = CoachParagraph(self, board=screen.board, font=theme.LARGE)
        self._words.pack(fill="x", pady=(px(10), 0))
        columns: list[TableColumn[MoveExplanation]] = [
            TableColumn(
                _("The coach's marks"), lambda mark: legible(mark.headline), 300, key=_number
            )
        ]
        self.table = Table(self, columns, on_select=self._selected, color=lambda mark: mark.color)
        screen.run(partial(_marks_of, study), self._show_marks)

    def refresh(self) -> None:
        study = self._study
        self._tree.show(study.record, study.node)
        self._comment.set(study.note.comment)
        mark = self._marks.get(study.node)
        self._words.set(mark.text if mark else "")
        if mark:
            self.table.select(lambda each: each is mark)
        else:
            self.table.tree.selection_set(())

    def overlays(self) -> Iterator[Overlay]:
        if (mark := self._marks.get(self._study.node)) and mark.move.move:
            yield RingOverlay(mark.move.move, mark.color)

    def _show_marks(self, found: tuple[list[MoveExplanation], bool]) -> None:
        marks, is_reviewed = found
        self._marks = {_number(mark): mark for mark in marks}
        if not is_reviewed:
            self._heading.set(_("Not reviewed yet. Only plain oversights are marked."))
        elif not marks:
            self._heading.set(_("The coach found no mistake to work on in this game."))
        pack_if(self._heading, self._heading.words)
        self.table.set_rows(marks)
        self.table.tree.configure(height=min(len(marks), MARKS_IN_SIGHT))
        pack_if(self.table, marks, fill="x", before=self._words)
        if self._study.node in self._marks:
            self._go_to(self._study.node)

    def _selected(self, marks: list[MoveExplanation]) -> None:
        if marks and _number(marks[0]) != self._study.node:
            self._go_to(_number(marks[0]))


def _number(mark: MoveExplanation) -> int:
    return mark.move.number


def _marks_of(study: Study) -> tuple[list[MoveExplanation], bool]:
    """The moves to point out, and whether a review chose them or else the board alone."""
    game, session, stored = GameToReview.of(study.record), study.games.session, None
    with suppress(StorageError):
        stored = ReviewStore(session, study.games.owner_id).load(
            game.final, game.tournament_opening
        )
    review, audience = stored or draft_review(game.final), audience_of(session)
    told = [*review.questions(None, audience), *review.key_moments(game.student, audience)]
    moves = (move for move in review.moves if (move in told if stored else move.fact))
    return [MoveExplanation.of(review, move, audience, game.names) for move in moves], bool(stored)
