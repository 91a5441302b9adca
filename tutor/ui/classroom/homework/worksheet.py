"""Saving a worksheet and its key, to print."""

from collections.abc import Sequence
from functools import partial

from tutor.classroom.reports.class_report import MistakeExample
from tutor.classroom.reports.worksheet import save_worksheet
from tutor.data.chosen_files import file_name
from tutor.i18n import _
from tutor.ui.shell.file_dialogs import ask_to_save
from tutor.ui.shell.screen import Screen


def print_worksheet(screen: Screen, title: str, examples: Sequence[MistakeExample]) -> None:
    if path := ask_to_save(screen, _("Worksheet"), file_name(title, _("Worksheet")) + ".html"):
        save = partial(save_worksheet, title, examples, path)
        screen.run(save, partial(screen.open_for_printing, path))
