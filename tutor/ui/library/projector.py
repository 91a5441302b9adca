"""The study board for a class: large, with nothing on it that gives the next move away."""

from __future__ import annotations

from functools import partial

import ttkbootstrap as ttk

from gomoku import Point
from tutor.coach.sentences import outcome_name, side_name
from tutor.i18n import _
from tutor.library.study import Study
from tutor.ui.library.parts import BoardScreen, note_overlays
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, Prose, button, enable, wheel
from tutor.ui.widgets.theme import px


class ProjectorScreen(BoardScreen):
    """Comments and marks show only after "Show the answer". Moves tried here are not kept."""

    def __init__(self, app: App, study: Study) -> None:
        super().__init__(app, self._try, panel_width=260, arrow_keys=False)
        self._study, self._position, self._revealed = study, study.position, False
        self.board.symmetry, self.board.coordinates = study.symmetry, True
        self._headline = Paragraph(self.panel)
        self._headline.configure(font=theme.sized_font(px(38), bold=True))
        self._headline.pack(fill="x", pady=px(12))
        buttons = ttk.Frame(self.panel)
        buttons.pack(side="bottom", fill="x")
        self._answer = button(buttons, _("Show the answer (Space)"), self._reveal, "primary")
        self._back = button(buttons, _("One move back (←)"), lambda: self._step(-1))
        for widget in (self._answer, self._back, button(buttons, _("Leave (Esc)"), app.back)):
            widget.pack(fill="x", pady=(px(6), 0))
        self._comment = Prose(self.panel, height=1)
        self._comment.text.configure(font=theme.sized_font(px(26)), background=theme.BACKGROUND)
        self._comment.pack(fill="both", expand=True)
        for key, count in {"<Left>": -1, "<Prior>": -1, "<Right>": 1}.items():
            self.key(key, partial(self._step, count))
        self.key("<Next>", self._reveal)  # what a presenter's remote control sends
        self.key("<Escape>", app.back)
        for holder in (self, self.board):
            holder.bind("<space>", lambda _event: self._reveal())
        wheel(self.board, self._step)
        self._refresh()

    def on_show(self) -> None:
        self._was_full_screen = self.app.root.attributes("-fullscreen")
        self.app.root.attributes("-fullscreen", True)

    def on_leave(self) -> None:
        self.app.root.attributes("-fullscreen", self._was_full_screen)

    @property
    def _tried(self) -> bool:
        return self._position != self._study.position

    def _refresh(self) -> None:
        study, position = self._study, self._position
        turn = _("{side} to move").format(side=side_name(position.to_move))
        self._headline.set(outcome_name(position.outcome) or turn)
        self._comment.set(study.note.comment if self._revealed else "")
        self.board.show(position, note_overlays(study.note) if self._revealed else ())
        has_next = study.record.tree.leaf(study.node) > study.node
        enable(self._answer, has_next or (study.note and not self._revealed))
        enable(self._back, study.node or self._tried)
        self.focus_set()

    def _try(self, point: Point) -> None:
        if self._position.is_legal(point):
            self._position, self._revealed = self._position.play(point), False
            self._refresh()

    def _step(self, count: int) -> None:
        if count < 0 and self._tried:
            self._position = self._position.rewind(-1)
        else:
            self._study.step(count)
            self._position = self._study.position
        self._revealed = False
        self._refresh()

    def _reveal(self) -> None:
        """First what is written about this position, if anything is, and then the next move."""
        note = self._study.note
        if self._revealed or not (note.comment or note.marks or note.labels or note.arrows):
            self._study.step(1)
        self._position, self._revealed = self._study.position, True
        self._refresh()
