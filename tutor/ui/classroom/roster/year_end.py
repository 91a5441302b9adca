"""The end of a school year: next year's name for the class, and who is leaving."""

from collections.abc import Callable
from functools import partial

from accounts import Account
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.school_year import move_up, next_name, past_name
from tutor.data.settings import LIVE_CLASS
from tutor.i18n import _
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import Form, button, enable, entry, label, row
from tutor.ui.widgets.table import Table, TableColumn


def ask_to_move_up(screen: Screen, classroom: Classroom, on_done: Callable[[str], object]) -> None:
    """`on_done` gets the id of the class to show."""
    screen.run(classroom.pupils, lambda pupils: _YearEndDialog(screen, classroom, pupils, on_done))


class _YearEndDialog(dialogs.Dialog):
    def __init__(
        self,
        screen: Screen,
        classroom: Classroom,
        pupils: list[Account],
        on_done: Callable[[str], object],
    ) -> None:
        text = _(
            "The pupils go on in a new class, with the same cards, games and progress. This class "
            "keeps the year's marks, and its homework is closed. Click those who are leaving: "
            "they are archived."
        )
        super().__init__(screen, _("End of the school year"), text, width=520)
        self._screen, self._classroom, self._on_done = screen, classroom, on_done
        self._pupils, self._leavers = pupils, set[Account]()
        form = Form(self.body)
        form.pack(fill="x")
        self._name = form.add(_("Next year's class"), entry(form, next_name(classroom.name)))
        self._old = form.add(_("Keep this year as"), entry(form, past_name(classroom.name)))
        columns: list[TableColumn[Account]] = [
            TableColumn(_("Name"), lambda pupil: pupil.username),
            TableColumn(_("Home class"), lambda pupil: pupil.home_class),
            TableColumn(
                _("Next year"), lambda p: _("Leaves") if p in self._leavers else _("Moves up")
            ),
        ]
        self.table = Table(row(self.body), columns, on_select=self._toggle, height=6)
        self.table.pack(fill="x")
        line = row(self.body)
        self._count = label(line)
        self._count.pack(side="left")
        button(line, _("Everyone leaves"), self._toggle_all, "link").pack(side="right")
        self._go = self.add_submit(_("End the year"), self._submit)
        self._show()

    def _toggle(self, pupils: list[Account]) -> None:
        if pupils:
            self._leavers ^= set(pupils)
            self._show()

    def _toggle_all(self) -> None:
        self._toggle([each for each in self._pupils if each not in self._leavers] or self._pupils)

    def _show(self) -> None:
        top, leaving = self.table.tree.yview()[0], len(self._leavers)
        self.table.set_rows(self._pupils)
        self.table.tree.yview_moveto(top)
        text, staying = _("Moving up: {staying} · Leaving: {leaving}"), len(self._pupils) - leaving
        self._count.configure(text=text.format(staying=staying, leaving=leaving))
        enable(self._name, staying)

    def _submit(self) -> None:
        def refused(error: Exception) -> None:
            if self.winfo_exists():
                enable(self._go, True)
            self._screen.app.report(error)

        def moved(following: Classroom | None) -> None:
            app = self._screen.app
            if following and app.session.settings.get(LIVE_CLASS) == self._classroom.id:
                app.save_setting(LIVE_CLASS, following.id)
            self._on_done((following or self._classroom).id)

        enable(self._go, False)
        names = self._name.get(), self._old.get()
        work = partial(move_up, self._classroom, *names, list(self._leavers))
        self._screen.run(work, moved, refused)
