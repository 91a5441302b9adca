"""One position at a time, large and without names: the question first, then the answer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Point, Position, format_move
from tutor.classroom.report import Example
from tutor.coach import concepts
from tutor.coach.sentences import either
from tutor.course.exercises import Exercise
from tutor.i18n import _, ngettext
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, Scroller, button, enable, pack_row, toolbar
from tutor.ui.widgets.overlays import Ghost, Highlight, Mark, Overlay, ghost_line
from tutor.ui.widgets.theme import px


class ProjectorScreen(Screen):
    """Stones can be put on the board to try the class's ideas; a right click takes one back."""

    def __init__(
        self, app: App, title: str, slides: Sequence[Example | Exercise], index: int = 0
    ) -> None:
        super().__init__(app, padding=12)
        self._slides, self._index, self._revealed = slides, index, False
        side = ttk.Frame(self)
        side.pack(side="right", fill="y", padx=(px(16), 0))
        self.board = BoardView(self, self._try, on_right_click=self._take_back, arrow_keys=False)
        self.board.pack(fill="both", expand=True)
        row = toolbar(side, bottom=True)
        self._previous = button(row, "", partial(self._turn, -1), icon="chevron-left")
        self._reveal = button(row, _("Show answer"), self._toggle_answer, "primary")
        self._next = button(row, "", partial(self._turn, 1), icon="chevron-right")
        pack_row(self._previous, self._reveal, self._next)
        pack_row(button(row, _("Full screen"), self._toggle_full_screen, "link"), side="right")
        scroller = Scroller(side, width=440)
        scroller.pack(fill="both", expand=True)
        Paragraph(scroller.body, title, font=theme.HEADING).pack(fill="x")
        self._place = Paragraph(scroller.body, muted=True)
        self._prompt = Paragraph(scroller.body, font=theme.TITLE)
        self._answer = Paragraph(scroller.body)
        self._answer.configure(font=theme.sized_font(px(21)))
        for paragraph in (self._place, self._prompt, self._answer):
            paragraph.pack(fill="x", pady=(0, px(14)))
        # A presenter's clicker sends Page Up and Page Down.
        for key, step in (("<Left>", -1), ("<Prior>", -1), ("<Right>", 1), ("<Next>", 1)):
            self.key(key, partial(self._turn, step))
        self.key("<space>", self._toggle_answer)
        self.key("<F11>", self._toggle_full_screen)
        self.key("<Escape>", self.on_leave)
        self._draw()

    def remember(self) -> dict[str, Any]:
        return {**self.arguments, "index": self._index}

    def on_leave(self) -> None:
        self.app.root.attributes("-fullscreen", False)

    def _toggle_full_screen(self) -> None:
        self.app.root.attributes("-fullscreen", not self.app.root.attributes("-fullscreen"))
        self.focus_set()

    def _turn(self, step: int) -> None:
        if 0 <= self._index + step < len(self._slides):
            self._index, self._revealed = self._index + step, False
            self._draw()

    def _toggle_answer(self) -> None:
        self._revealed = not self._revealed
        self._draw()

    def _try(self, point: Point) -> None:
        if self._slides and self.board.position.is_legal(point):
            self.board.show(self.board.position.play(point))

    def _take_back(self, _point: Point) -> None:
        if self._slides and len(self.board.position.moves) > len(self._start.moves):
            self.board.show(self.board.position.rewind(-1))

    def _draw(self) -> None:
        self.focus_set()  # a focused button would take the space bar too
        enable(self._previous, self._index)
        enable(self._next, self._index + 1 < len(self._slides))
        enable(self._reveal, self._slides)
        if not self._slides:
            self._prompt.set(_("No mistakes have been found yet. Review the class's games first."))
            return
        slide = self._slides[self._index]
        exercise = slide.exercise if isinstance(slide, Example) else slide
        self._start: Position = exercise.position
        facts = [f"{self._index + 1} / {len(self._slides)}"]
        facts += map(concepts.title, exercise.concepts[:1] if self._revealed else ())
        if isinstance(slide, Example):
            text = ngettext(
                "{count} pupil went wrong here", "{count} pupils went wrong here", slide.pupils
            )
            facts.append(text.format(count=slide.pupils))
        self._place.set(" · ".join(facts))
        self._prompt.set(exercise.prompt())
        self._reveal.configure(text=_("Hide answer") if self._revealed else _("Show answer"))
        overlays: list[Overlay] = []
        if exercise.played:
            overlays.append(Mark(exercise.played, "cross", theme.DANGER))
        if self._revealed:
            overlays += _answer_overlays(slide, exercise)
        self._answer.set(_answer_text(slide, exercise) if self._revealed else "")
        self.board.show(exercise.position, overlays)


def _answer_overlays(slide: Example | Exercise, exercise: Exercise) -> list[Overlay]:
    findings = slide.move.findings[:1] if isinstance(slide, Example) else ()
    lit = [stone for each in findings for stone in each.stones if stone in exercise.position.stones]
    line, side = exercise.line(), exercise.position.to_move
    stones = ghost_line(line, side) if len(line) > 1 else [Ghost(p, side) for p in exercise.answers]
    return [*map(Highlight, lit), *stones]


def _answer_text(slide: Example | Exercise, exercise: Exercise) -> str:
    moves = exercise.line()
    answer = either(exercise.answers) if len(moves) == 1 else " ".join(map(format_move, moves))
    line = _("Answer: {moves}").format(moves=answer or "–")
    return f"{line}\n\n{slide.explanation}" if isinstance(slide, Example) else line
