"""The end of a school year: next year's name for the class, and who is leaving."""

from collections.abc import Callable
from functools import partial

from accounts import Account
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.school_year import move_up, next_name, past_name
from tutor.data.settings import LIVE_CLASS
from tutor.i18n import _
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import button, enable, label, row
from tutor.ui.widgets.table import TableColumn, TickTable


def ask_to_move_up(screen: Screen, classroom: Classroom, on_done: Callable[[str], object]) -> None:
    """`on_done` gets the id of the class to show."""
    screen.run(classroom.pupils, partial(_ask, screen, classroom, on_done))


def _ask(
    screen: Screen, classroom: Classroom, on_done: Callable[[str], object], pupils: list[Account]
) -> None:
    def count() -> None:
        leaving = len(table.ticked)
        text, staying = _("Moving up: {staying} · Leaving: {leaving}"), len(pupils) - leaving
        totals.configure(text=text.format(staying=staying, leaving=leaving))
        enable(name, staying)

    def toggle_all() -> None:
        table.toggle({*pupils} - {*table.ticked} or pupils)

    def submit() -> None:
        dialog.attempt(partial(move_up, classroom, name.get(), old.get(), table.ticked), moved)

    def moved(following: Classroom | None) -> None:
        if following and screen.app.session.settings.get(LIVE_CLASS) == classroom.id:
            screen.app.save_setting(LIVE_CLASS, following.id)
        on_done((following or classroom).id)

    text = _(
        "The pupils go on in a new class, with the same cards, games and progress. This class "
        "keeps the year's marks, and its homework is closed. Click those who are leaving: "
        "they are archived."
    )
    dialog = FormDialog(screen, _("End of the school year"), text, width=520)
    name = dialog.form.add_entry(_("Next year's class"), next_name(classroom.name))
    old = dialog.form.add_entry(_("Keep this year as"), past_name(classroom.name))
    columns: list[TableColumn[Account]] = [
        TableColumn(_("Name"), lambda pupil: pupil.username, 200),
        TableColumn(_("Home class"), lambda pupil: pupil.home_class),
    ]
    table = TickTable(row(dialog.body), _("Leaves"), columns, pupils, on_tick=count, height=6)
    table.pack(fill="x")
    line = row(dialog.body)
    totals = label(line)
    totals.pack(side="left")
    button(line, _("Everyone leaves"), toggle_all, "link").pack(side="right")
    dialog.add_submit(_("End the year"), submit)
    count()
