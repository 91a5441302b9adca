"""Saving the reports for parents, to print."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from accounts import Account
from tutor.classroom.reports.term_report import save_term_reports
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.data.chosen_files import file_name
from tutor.data.settings import TERM_START
from tutor.i18n import _
from tutor.ui.shell.file_dialogs import ask_to_save
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.progress_dialog import run_with_progress
from tutor.ui.shell.screen import Screen


def print_term_reports(screen: Screen, classroom: Classroom, pupils: Sequence[Account]) -> None:
    """With no `pupils`, for the whole class."""

    def save() -> None:
        since = parse_date(start.get())
        dialog.destroy()
        screen.app.save_setting(TERM_START, str(since or ""))
        name = file_name(whose, _("Term reports"), str(date.today())) + ".html"
        if path := ask_to_save(screen, _("Term reports"), name):
            work = partial(save_term_reports, classroom, path, since, pupils)
            run_with_progress(
                screen, _("Term reports"), work, lambda _saved: screen.open_for_printing(path)
            )

    text = _(
        "Each pupil gets one page for their parents. "
        "Type the term's first day, such as 2027-02-22, or leave it empty to count everything."
    )
    whose = ", ".join(pupil.username for pupil in pupils)[:80] or classroom.name
    dialog = FormDialog(screen, f"{_('Term reports')} · {whose}", text)
    start = dialog.add_entry(_("First day"), screen.app.session.settings.get(TERM_START))
    dialog.add_submit(_("Print…"), save)
