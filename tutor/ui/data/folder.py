"""Where the data is kept: choosing the folder, backing it up, and restoring a backup."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ttkbootstrap as ttk

from tutor.classroom.transfer import backing_up, backup_schedule
from tutor.classroom.transfer.restoring import advice, restore
from tutor.data import backup
from tutor.data.backup_encryption import is_encrypted
from tutor.data.folder import (
    HOME_VARIABLE,
    DataFolder,
    choose_folder,
    default_folder,
    folder_within,
    forced_folder,
    portable_folder,
)
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_for_folder, ask_to_open, ask_to_save_privately
from tutor.ui.shell.password_dialog import PasswordDialog
from tutor.ui.shell.progress_dialog import run_with_progress
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Card, Header, Paragraph, button, enable, pack_row, toolbar
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


class DataFolderScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app, padding=20)
        subtitle = _("Accounts, games, classes and homework are all kept in one folder.")
        Header(self, _("Data folder"), subtitle)
        scroller = ScrollableFrame(self)
        scroller.pack(fill="both", expand=True)
        self._body = scroller.body

        text = _(
            "In a computer room, keep your folder on the teacher's computer, on a drive that is "
            "not wiped. Pupils join a lesson or use a USB stick. Do not share the folder with "
            "their computers: whoever can write to it can change marks. "
            "Changing the folder signs you out, and moves no data."
        )
        if forced := forced_folder():
            note = _("While --data-dir or {name} is set, the program starts with {path}.")
            text += "\n" + note.format(name=HOME_VARIABLE, path=forced)
        actions = {_("Choose another folder…"): self._choose}
        if (beside := portable_folder()) and app.folder.path != beside:
            actions[_("Keep the data beside the program")] = partial(self._use, beside)
        if default_folder() not in (app.folder.path, beside):
            actions[_("Use this computer's own folder")] = partial(self._use, None)
        self._section(str(app.folder.path), text, actions)

        text = _(
            "A backup is one zip file with everything in the folder. It is restored into a new "
            "folder, so nothing is overwritten. That is also the way to move your data."
        )
        if not app.signed_in:
            text += "\n" + _("Sign in as a teacher to make a backup.")
        actions = {_("Back up…"): self._back_up, _("Restore a backup…"): self._restore}
        back_up = self._section(_("Backups"), text, actions)[0]
        enable(back_up, False)
        allowed = partial(backup.may_back_up, app.session)
        self.run(allowed, partial(enable, back_up), on_error=lambda _folder_is_gone: None)

        if app.session.is_teacher:
            self._add_automatic_backups()

        text = _("This checks the data, the fonts and the engine, and says what to do about them.")
        self._section(
            _("Does something not work?"),
            text,
            {_("Check this computer"): app.diagnostics.check_computer},
        )

    def _add_automatic_backups(self) -> None:
        def describe() -> str:
            lines = []
            for place in filter(None, (backup_schedule.first_place(session), second)):
                latest = next(iter(backup_schedule.backups_in(place)), None)
                line = _("{path}: the latest is of {time}") if latest else _("{path}: none found")
                lines.append(line.format(path=place, time=latest and f"{latest:%Y-%m-%d %H:%M}"))
            return "\n".join(lines)

        session = self.app.session
        second = backup_schedule.second_place(session)
        text = _(
            "While you are signed in, a backup is made every hour and after each lesson. Choose a "
            "second place, such as a USB stick, in case this disk fails. The copies there open "
            "only with your password or your recovery code."
        )
        actions = {_("Choose a second place…"): self._ask_for_second_place}
        if second:
            actions[_("Use no second place")] = partial(self._set_second_place, None)
        self._section(_("Automatic backups"), text, actions, describe)

    def _ask_for_second_place(self) -> None:
        if place := ask_for_folder(self, _("Automatic backups")):
            self._set_second_place(place)

    def _set_second_place(self, place: Path | None) -> None:
        work = partial(backup_schedule.choose_second_place, self.app.session, place)
        run_with_progress(
            self, _("Backing up"), lambda _report: work(), lambda _done: self.app.rebuild()
        )

    def _section(
        self,
        title: str,
        text: str,
        actions: dict[str, Callable[[], None]],
        details: Callable[[], str] | None = None,
    ) -> list[ttk.Button]:
        card = Card(self._body, padding=16)
        card.pack(fill="x", pady=(0, px(12)))
        Paragraph(card.body, title, font=theme.HEADING).pack(fill="x")
        Paragraph(card.body, text, muted=True).pack(fill="x", pady=(px(4), px(4)))
        if details:
            small = Paragraph(card.body, font=theme.SMALL)
            small.pack(fill="x")
            self.run(details, small.set)
        row = toolbar(card.body, bottom=True)
        buttons = [button(row, label, action) for label, action in actions.items()]
        pack_row(*buttons)
        return buttons

    def _choose(self) -> None:
        if path := ask_for_folder(self, _("Data folder")):
            self._use(path)

    def _use(self, path: Path | None) -> None:
        def switch(folder: DataFolder) -> None:
            self.app.use_folder(folder)
            self.app.toast(_("Data folder: {path}").format(path=folder.path), "success")

        def choose() -> None:
            self.run(lambda: choose_folder(path and folder_within(path)), switch)

        self.app.after_saving(choose)

    def _back_up(self) -> None:
        def save(path: Path) -> None:
            work = partial(backing_up.back_up, self.app.session, path)
            run_with_progress(self, _("Backing up"), work, lambda _n: self.say_saved(path))

        ask_to_save_privately(self, _("Backups"), backup.backup_name(), save)

    def _restore(self) -> None:
        def offer(folder: DataFolder) -> None:
            message = _("Use {path} as the data folder now?").format(path=folder.path)
            message += f"\n\n{advice()}" if folder.classes_to_pick() else ""
            use = partial(self._use, folder.path)
            dialogs.confirm(self, _("The backup is restored"), message, _("Use it"), use)

        automatic = backup_schedule.first_place(self.app.session)
        archive = ask_to_open(self, _("Restore a backup"), {_("Backups"): "*.zip"}, automatic)
        if archive and (place := ask_for_folder(self, _("Where should it be restored?"))):
            target = backup.free_folder(place, archive)
            work = partial(restore, archive, target, in_use=self.app.folder.path)
            if is_encrypted(archive):
                message = _("Type the teacher's password, or their recovery code.")
                PasswordDialog(
                    self, _("Restore a backup"), message, lambda typed: work(password=typed), offer
                )
            else:
                run_with_progress(self, _("Restoring"), work, offer)
