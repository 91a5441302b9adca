"""Saving the reports for parents, to print."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from accounts import Account
from tutor.classroom.reports.term_report import checked_term_start, save_term_reports
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.data.chosen_files import file_name
from tutor.data.settings import TERM_START
from tutor.i18n import _
from tutor.ui.shell.file_dialogs import ask_to_save_privately
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.progress_dialog import run_with_progress
from tutor.ui.shell.screen import Screen


def print_term_reports(screen: Screen, classroom: Classroom, pupils: Sequence[Account]) -> None:
    """With no `pupils`, for the whole class."""

    def submit() -> None:
        typed = start.get()
        dialog.attempt(lambda: checked_term_start(parse_date(typed)), save)

    def save(since: date | None) -> None:
        screen.app.save_setting(TERM_START, str(since or ""))
        name = file_name(whose, _("Term reports"), str(date.today())) + ".html"
        ask_to_save_privately(screen, _("Term reports"), name, partial(write, since))

    def write(since: date | None, path: Path) -> None:
        work = partial(save_term_reports, classroom, path, since, pupils)
        run_with_progress(
            screen, _("Term reports"), work, lambda _saved: screen.open_for_printing(path)
        )

    text = _(
        "Each pupil gets one page for their parents. "
        "Type the term's first day, such as 2026-09-01, or leave it empty to count everything."
    )
    whose = ", ".join(pupil.username for pupil in pupils)[:80] or classroom.name
    dialog = FormDialog(screen, f"{_('Term reports')} · {whose}", text)
    start = dialog.add_entry(_("First day"), screen.app.session.settings.get(TERM_START))
    dialog.add_submit(_("Print…"), submit)
