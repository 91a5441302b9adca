"""One table of the pupils in a lesson: who is done and who is stuck, or how each one answered."""

import tkinter as tk
from dataclasses import dataclass

from tutor.classroom.live.messages import Classwork, QuestionScore, solved_count
from tutor.classroom.live.room import Attendee, Room
from tutor.common.game_words import legible
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.shared_widgets import Poller
from tutor.ui.shell.routes import ROUTES, LessonRoute, SolvePuzzlesRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.table import Table, TableColumn

# The order of the rows, by their colour.
_STUCK, _AWAY, _WORKING, _DONE = _ORDER = theme.DANGER, theme.MUTED, theme.INK, theme.SUCCESS


@dataclass(frozen=True)
class _PupilRow:
    color: str
    cells: tuple[str, ...]


class PupilStatusTable(Table[_PupilRow]):
    """Those who need the teacher come first."""

    def __init__(self, parent: tk.Misc, room: Room | None, *, for_question: bool = False) -> None:
        titles = {_("Now"): 190, _("Solved"): 70, _("Easier"): 70, _("Harder"): 70}
        if for_question:
            titles = {_("Answer"): 80, _("Score"): 70}
        columns = [
            _column(at, *each) for at, each in enumerate(({_("Name"): 130} | titles).items())
        ]
        empty = _("Nobody has joined yet.")
        super().__init__(parent, columns, color=lambda row: row.color, empty_text=empty, height=6)
        self._row_of = _answer_row if for_question else _exercise_row
        self._drawn: list[_PupilRow] | None = None
        if room:
            Poller(self, lambda: (room.moment(), room.controls), lambda: self._draw(room))

    def _draw(self, room: Room) -> None:
        rows = [self._row_of(room, each) for each in room.wall()]
        rows.sort(key=lambda row: _ORDER.index(row.color))
        if rows != self._drawn:
            self._drawn = rows
            self.update_rows(rows)


def exercise_counts(room: Room) -> str:
    """With no names, so it may be projected."""
    colors = [_exercise_row(room, each).color for each in room.wall()]
    text = _("Done: {count} of {total}").format(count=colors.count(_DONE), total=len(colors))
    stuck = colors.count(_STUCK)
    return text + (" · " + _("Need help: {count}").format(count=stuck) if stuck else "")


def _column(index: int, title: str, width: int) -> TableColumn[_PupilRow]:
    return TableColumn(title, lambda row: row.cells[index], width)


def _exercise_row(room: Room, attendee: Attendee) -> _PupilRow:
    work = (room.controls.shown and room.controls.shown.classwork) or Classwork()
    results, now = room.results.get(attendee.person.id, {}), room.clock()
    solved, given_up = solved_count(work.for_everyone, results), room.given_up(attendee.person.id)
    color, status = _WORKING, words.activity(attendee, now, shows_stuck=True)
    if attendee.hand_is_up or attendee.is_stuck(now):
        color = _STUCK
    elif solved == len(work.for_everyone):
        color, status = _DONE, _("Done")
    elif not attendee.is_here:
        color = _AWAY
    elif given_up:
        color = _STUCK if room.needs_help(attendee) else _WORKING
        status = _("Gave up on {count}").format(count=given_up)
    elif attendee.activity.awaits_move and (
        ROUTES.get(attendee.activity.screen) in (LessonRoute, SolvePuzzlesRoute)
    ):
        status = _("Working")
    counts = (
        f"{solved_count(items, results)} / {len(items)}"
        if items and (at == 0 or (items != work.for_everyone and set(items) & set(results)))
        else ""
        for at, items in enumerate((work.for_everyone, work.easier, work.harder))
    )
    return _PupilRow(color, (attendee.person.name, status, *counts))


def _answer_row(room: Room, attendee: Attendee) -> _PupilRow:
    vote, right = attendee.vote, room.controls.answer.points
    score = room.scores.get(attendee.person.id, QuestionScore())
    color, sign = (_DONE, "√") if vote in right else (_STUCK, "×") if right else (_WORKING, "")
    answer = legible(f"{sign} {vote}") if vote else "–"
    total = f"{score.right} / {score.answered}" if score.answered else ""
    return _PupilRow(color if vote else _AWAY, (attendee.person.name, answer, total))
