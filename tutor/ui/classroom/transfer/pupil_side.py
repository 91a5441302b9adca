"""Handing work in to a stick: the one that was used last, unless the pupil picks another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tutor.classroom.transfer import handing_in
from tutor.classroom.transfer.usb_stick import last_place
from tutor.i18n import _
from tutor.ui.shell.app import SAVE_SECONDS, App
from tutor.ui.shell.file_dialogs import ask_for_folder
from tutor.ui.widgets.dialogs import Dialog, ProgressDialog


def hand_in(app: App) -> None:
    if place := _place(app):
        dialog = Dialog(app.root, _("Hand in"), _where(place))
        dialog.add_button(_("Cancel"))
        _offer(app, dialog, place, None)
    else:
        _save(app, None, None)


def remind(app: App, leave: Callable[[], None]) -> None:
    place, text = _place(app), _("Your teacher does not have your latest work yet.")
    text += "\n\n" + (_where(place) if place else _("Plug in the class's stick, and hand it in."))
    dialog = Dialog(app.root, _("Hand in before you go?"), text, width=460)
    dialog.add_button(_("Stay"))
    dialog.add_button(_("Leave anyway"), leave)
    _offer(app, dialog, place, leave)


def _place(app: App) -> Path | None:
    school_class = app.session.school_class()
    return last_place(app.folder, school_class.id) if school_class else None


def _where(place: Path) -> str:
    return _("Your work will be saved in {path}.").format(path=place)


def _offer(app: App, dialog: Dialog, place: Path | None, then: Callable[[], None] | None) -> None:
    if place:
        dialog.add_button(_("Somewhere else…"), partial(_save, app, None, then))
    dialog.add_button(_("Hand in"), lambda: _save(app, _place(app), then), default=True)


def _save(app: App, place: Path | None, then: Callable[[], None] | None) -> None:
    def work(folder: Path, _context: object) -> Path:
        app.saves.flush(SAVE_SECONDS)
        return handing_in.hand_in(session, folder / handing_in.work_file_name(session))

    def end(outcome: Path | Exception) -> None:
        waiting.destroy()
        if isinstance(outcome, Exception):
            app.report(outcome)
            return
        if then:
            then()
        else:
            app.toast(_("Handed in: {path}").format(path=outcome), "success")

    session = app.session
    if folder := place or ask_for_folder(app.root, _("Choose the class's stick")):
        waiting = ProgressDialog(app.root, _("Hand in"))
        app.background.start(partial(work, folder), end, end)
