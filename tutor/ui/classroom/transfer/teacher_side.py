"""The teacher's end of the stick: sending a class out, and collecting the work."""

from collections.abc import Callable
from functools import partial

from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import collecting, sending_homework
from tutor.i18n import _
from tutor.ui.shell.file_dialogs import ask_for_folder, ask_to_save
from tutor.ui.shell.progress_dialog import run_with_progress
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import ScrollingText


def send(screen: Screen, classroom: Classroom) -> None:
    def explain_next_step(_result: None) -> None:
        text = _(
            "On each pupil's computer, choose Pick your name, then Open a homework file. "
            "Pupils hand in from their Homework page, to the same stick."
        )
        code = _("The first time, each computer asks for the class code: {code}")
        text += "\n\n" + code.format(code=classroom.school_class().code)
        dialogs.tell(screen, _("The homework file is saved"), text)

    name = sending_homework.homework_file_name(classroom)
    if path := ask_to_save(screen, _("Save the homework file"), name):
        work = partial(sending_homework.send_homework, classroom, path)
        run_with_progress(screen, _("Saving the homework file"), work, explain_next_step)


def collect(screen: Screen, on_done: Callable[[], object]) -> None:
    def collected(files: list[collecting.WorkFileImportResult]) -> None:
        on_done()
        refused_first = sorted(files, key=lambda f: f.error is None and not any(f.warnings()))
        merged = sum(file.error is None for file in files)
        title = _("Collected {count} of {total} files").format(count=merged, total=len(files))
        dialog = dialogs.Dialog(screen, title, width=520)
        text = "\n".join(file.describe() for file in refused_first)
        ScrollingText(dialog.body, text, height=8).pack(fill="x")
        dialog.add_button(_("OK"), default=True)

    if folder := ask_for_folder(screen, _("Choose the stick or folder with the work")):
        run_with_progress(
            screen,
            _("Collecting work"),
            lambda report: list(collecting.collect(screen.app.session, [folder], report)),
            collected,
        )
