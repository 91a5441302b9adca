"""The register: one day to mark, beside each pupil's count for all lessons."""

from datetime import date
from functools import partial

import ttkbootstrap as ttk

from accounts import Account
from tutor.classroom.roster.attendance import Attendance
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.i18n import _
from tutor.ui.classroom.class_page import BaseClassPage
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import DropDownChoice, button, enable, pack_row, toolbar
from tutor.ui.widgets.table import Table, TableColumn

_ABSENCES_SHOWN = 6


class AttendancePage(BaseClassPage):
    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen, classroom)
        self._attendance, self._day = Attendance(classroom), date.today()
        self._lessons: dict[str, dict[date, bool]] = {}  # by pupil
        top = toolbar(self)
        self._choice = DropDownChoice(
            top, {self._day: _("Today")}, self._day, self._turn_to, width=12
        )
        self._count = ttk.Label(top, foreground=theme.MUTED)
        everyone = button(top, _("Everyone is here"), self._mark_all, "primary", icon="check-lg")
        pack_row(everyone, self._choice, button(top, _("Another day…"), self._ask_for_day, "link"))
        self._count.pack(side="right")
        row = toolbar(self, bottom=True)
        self._buttons = [
            button(row, _("Present"), partial(self._mark_selected, True)),
            button(row, _("Absent"), partial(self._mark_selected, False)),
        ]
        tip = _("Double-click a name to change it. A live lesson marks those who join.")
        pack_row(*self._buttons, ttk.Label(row, text=tip, foreground=theme.MUTED))
        columns: list[TableColumn[Account]] = [
            TableColumn(_("Pupil"), lambda pupil: pupil.username, 160),
            TableColumn(_("Home class"), lambda pupil: pupil.home_class, 100),
            TableColumn(_("Status"), self._status, 90),
            TableColumn(_("Lessons attended"), self._attended, 130, "center", self._times),
            TableColumn(_("Absent on"), self._absences, 300),
        ]
        self.table = Table(
            self,
            columns,
            on_open=lambda pupil: self._mark([pupil], not self._came(pupil)),
            on_select=self._selected,
            multiple=True,
            empty_text=_("No pupils yet. Paste their names, or open your class list."),
            color=lambda pupil: theme.DANGER if self._came(pupil) is False else None,
        )
        self.table.pack(fill="both", expand=True)
        self._selected([])
        self.load()

    def _came(self, pupil: Account) -> bool | None:
        """None if the pupil had no lesson on the chosen day."""
        return self._lessons[pupil.id].get(self._day)

    def load(self) -> None:
        self.screen.run(lambda: (self.classroom.pupils(), self._attendance.by_pupil()), self._show)

    def _show(self, loaded: tuple[list[Account], dict[str, dict[date, bool]]]) -> None:
        pupils, self._lessons = loaded
        days = sorted({self._day, date.today()}.union(*self._lessons.values()), reverse=True)
        labels = {day: _("Today") if day == date.today() else str(day) for day in days}
        self._choice.set_options(labels, self._day)
        chosen = self.table.selected
        self.table.set_rows(pupils)
        self.table.select(lambda pupil: chosen is not None and pupil.id == chosen.id)
        here = sum(bool(self._came(pupil)) for pupil in pupils)
        text = _("Present: {count} of {total}").format(count=here, total=len(pupils))
        self._count.configure(text=text)

    def _status(self, pupil: Account) -> str:
        return {True: _("Present"), False: _("Absent"), None: ""}[self._came(pupil)]

    def _times(self, pupil: Account) -> int:
        return sum(self._lessons[pupil.id].values())

    def _attended(self, pupil: Account) -> str:
        return f"{self._times(pupil)} / {len(self._lessons[pupil.id])}"

    def _absences(self, pupil: Account) -> str:
        missed = [f"{day:%m-%d}" for day, came in self._lessons[pupil.id].items() if not came]
        return "… " * (len(missed) > _ABSENCES_SHOWN) + ", ".join(missed[-_ABSENCES_SHOWN:])

    def _selected(self, pupils: list[Account]) -> None:
        for widget in self._buttons:
            enable(widget, pupils)

    def _turn_to(self, day: date) -> None:
        self._day = day
        self.load()

    def _ask_for_day(self) -> None:
        def turn(text: str) -> None:
            self._turn_to(parse_date(text) or date.today())

        prompt = _("Which day do you want to mark?")
        dialogs.ask_text(self, _("Attendance"), prompt, turn, initial=str(self._day))

    def _mark_all(self) -> None:
        self._mark(self.table.rows, True)

    def _mark_selected(self, present: bool) -> None:
        self._mark(self.table.selection, present)

    def _mark(self, pupils: list[Account], present: bool) -> None:
        ids = {pupil.id for pupil in pupils}
        self.change(partial(self._attendance.mark, self._day, ids, present=present))
