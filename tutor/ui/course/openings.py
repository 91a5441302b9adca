"""The opening trainer: the 26 openings by name and picture, and the teachers' lines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import ttkbootstrap as ttk
from PIL import ImageTk

from gomoku import OPENINGS, ClassicalOpening, Position, parse_moves
from tutor.course import opening_drills
from tutor.course.attempts import AttemptLog
from tutor.course.lesson_store import LessonStore
from tutor.course.lessons import Lesson
from tutor.course.opening_drills import DrillSchedule
from tutor.data.session import Session
from tutor.home.due_openings import drills_of
from tutor.i18n import _, language
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import CreateOpeningDrillRoute, OpeningDetailRoute, OpeningDrillRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Header, Panel, Paragraph, box, button, label, pack_row
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px
from tutor.ui.widgets.thumbnails import thumbnail

COLUMNS = 7
CENTRAL_SQUARE = tuple(filter(None, parse_moves("f6 j10")))


@dataclass(frozen=True)
class _Tally:
    """A drill, or the 26 openings, with how much of it is known and how much has come back."""

    drill: Lesson | None
    known: int
    total: int
    due: int

    def __str__(self) -> str:
        text = _("You know {known} of {total}.").format(known=self.known, total=self.total)
        return f"{text} " + _("To go over today: {due}.").format(due=self.due) * bool(self.due)


def _tallies(session: Session) -> tuple[DrillSchedule, list[_Tally]]:
    schedule = DrillSchedule(AttemptLog(session).all())

    def tally(drill: Lesson | None) -> _Tally:
        cards = opening_drills.cards_of(drill)
        known = sum(schedule.is_known(card.id) for card in cards)
        return _Tally(drill, known, len(cards), len(schedule.due(cards)))

    return schedule, [*map(tally, [None, *drills_of(session)])]


class OpeningListScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app, padding=12)
        self._pictures: list[ImageTk.PhotoImage] = []
        self._header = header = Header(self, _("Openings"), _("Click an opening to study it."))
        if app.session.is_teacher:
            add = partial(app.show, CreateOpeningDrillRoute())
            pack_row(button(header.actions, _("Add a line from a library…"), add))
        learn = partial(app.show, OpeningDrillRoute())
        pack_row(button(header.actions, _("Learn the names"), learn, "primary big"))
        scroller = ScrollableFrame(self)
        scroller.pack(fill="both", expand=True)
        self._page = scroller.body
        load = partial(_tallies, app.session)
        self.load(load, lambda loaded: self._fill(*loaded))

    def _fill(self, schedule: DrillSchedule, tallies: list[_Tally]) -> None:
        names, *lines = tallies
        if names.known or names.due:
            self._header.subtitle.set(str(names))
        if lines:
            panel = Panel(self._page, theme.MINT, padding=10)
            panel.pack(fill="x", pady=(0, px(8)))
            label(panel, _("Your teacher's lines"), theme.HEADING).pack(anchor="w")
            for tally in lines:
                self._add_line(box(panel), tally)
        direct = _("Direct: White starts straight beside Black")
        indirect = _("Indirect: White starts on a slant")
        families = (direct, OPENINGS[:13]), (indirect, OPENINGS[13:])
        self.in_turn(partial(self._add_family, *family, schedule) for family in families)

    def _add_line(self, row: ttk.Frame, tally: _Tally) -> None:
        assert tally.drill
        row.pack(fill="x", pady=px(2))
        practise = partial(self.app.show, OpeningDrillRoute(drill=tally.drill))
        actions = [button(row, _("Practise"), practise)]
        if self.app.session.is_teacher:
            actions.append(button(row, _("Remove"), partial(self._remove, tally.drill), "link"))
        pack_row(label(row, str(tally), color=theme.MUTED), *actions, side="right")
        Paragraph(row, str(tally.drill.title), font=theme.LARGE).pack(fill="x", expand=True)

    def _add_family(
        self, title: str, openings: Sequence[ClassicalOpening], schedule: DrillSchedule
    ) -> None:
        label(self._page, title, theme.HEADING).pack(anchor="w")
        grid = ttk.Frame(self._page)
        grid.pack(fill="x", pady=(0, px(6)))
        grid.columnconfigure(tuple(range(COLUMNS)), weight=1, uniform="opening")
        for at, opening in enumerate(openings):
            position = Position(moves=opening.moves)
            self._pictures.append(thumbnail(self, position, px(80), CENTRAL_SQUARE))
            name = opening.chinese_name if language() == "zh" else opening.english_name
            tick = " ✓" * schedule.is_known(opening_drills.naming_id(opening))
            study = partial(self.app.show, OpeningDetailRoute(code=opening.code))
            card = button(grid, f"{opening.code} {name}{tick}", study, "link")
            card.configure(image=self._pictures[-1], compound="top")
            card.grid(row=at // COLUMNS, column=at % COLUMNS)

    def _remove(self, drill: Lesson) -> None:
        remove = partial(LessonStore(self.app.folder).remove, self.app.session, drill)
        confirmed = partial(self.run, remove, lambda _none: self.app.rebuild())
        question = _("Remove this line for everyone?")
        dialogs.confirm(self, question, str(drill.title), _("Remove"), confirmed, danger=True)
