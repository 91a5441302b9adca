"""Getting into a class: by its code, by a homework file, or by picking your name in it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from accounts import Account, SchoolClass
from tutor.classroom.roster.sign_in_names import name_labels
from tutor.classroom.transfer import receiving_homework
from tutor.data.session import Session
from tutor.data.settings import LAST_SIGN_IN_CLASS
from tutor.i18n import _, explain
from tutor.sync.bundles import BundleKind
from tutor.ui.classroom.roster.name_buttons import NameGrid, ask_for_code
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import ClassSignInRoute, LiveJoinRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import DropDownChoice, Header, button, pack_row, restyle
from tutor.ui.widgets.dialogs import ask_text


def ask_to_join(screen: Screen) -> None:
    """For a pupil who made their own account."""

    def join(code: str) -> None:
        screen.run(
            partial(screen.app.session.join_class, code), lambda _class: screen.app.rebuild()
        )

    ask_text(screen, _("Join a class"), _("Type the code from your teacher."), join)


def open_homework_file(
    screen: Screen, on_done: Callable[[receiving_homework.HomeworkFileImportResult], object]
) -> None:
    def opened(received: receiving_homework.HomeworkFileImportResult) -> None:
        def unlock(code: str) -> None:
            work = partial(
                receiving_homework.unlock, screen.app.folder, received.school_class.id, code
            )
            screen.run(work, lambda _none: opened(replace(received, is_locked=False)), refused)

        def refused(error: Exception) -> None:
            ask_text(screen, _("Class code"), explain(error), unlock)

        if received.is_locked and screen.app.session.signer is None:
            text = _(
                "Type the class code from your teacher to see the names. Without it, go back "
                "and sign in with the account name and the code on your card."
            )
            ask_text(screen, _("Class code"), text, unlock)
            return
        on_done(received)
        text = replace(received, is_locked=False).describe()
        screen.app.toast(text, "success" if received.is_news else "warning")

    kinds = {_("Homework files"): f"*{BundleKind.HOMEWORK.suffix}"}
    if path := ask_to_open(screen, _("Open a homework file"), kinds):
        screen.run(partial(receiving_homework.receive_homework, screen.app.folder, path), opened)


class ClassSignInScreen(Screen):
    def __init__(self, app: App, route: ClassSignInRoute) -> None:
        super().__init__(app, padding=20)
        self._class_id = route.class_id or app.session.settings.get(LAST_SIGN_IN_CLASS)
        self._header = Header(self, _("Pick your name"), _("Then type the code on your card."))
        opener = partial(open_homework_file, self, lambda got: self._switch(got.school_class.id))
        pack_row(
            button(self._header.actions, _("Open a homework file…"), opener, icon="usb-drive"),
            side="right",
        )
        self._join = button(
            self._header.actions, _("Join a lesson"), partial(app.show, LiveJoinRoute())
        )
        pack_row(self._join, side="right")
        self._grid: NameGrid[Account] = NameGrid(self, self._ask_for_code)
        self._grid.pack(fill="both", expand=True)
        self.run(app.folder.classes_to_pick, self._show_classes)

    def remember(self) -> Route:
        return ClassSignInRoute(class_id=self._class_id)

    def _switch(self, class_id: str) -> None:
        self.app.replace(ClassSignInRoute(class_id=class_id))

    def _show_classes(self, classes: list[SchoolClass]) -> None:
        if not classes:
            restyle(self._join, "primary")
            self._header.subtitle.set(
                _(
                    "There is no class on this computer yet. Join your teacher's lesson, or open "
                    "the homework file from your teacher."
                )
            )
            return
        names = {each.id: each.name for each in classes}
        choice = DropDownChoice(self._header.actions, names, self._class_id, self._switch, width=18)
        pack_row(ttk.Label(self._header.actions, text=_("Class")), choice, side="right")
        self._class_id = choice.value
        self.run(partial(self.app.folder.pupils_to_pick, self._class_id), self._show_names)

    def _show_names(self, pupils: list[Account]) -> None:
        self._grid.show(list(zip(name_labels(pupils), pupils, strict=True)))

    def _ask_for_code(self, pupil: Account) -> None:
        def enter(session: Session) -> None:
            self.app.save_setting(LAST_SIGN_IN_CLASS, self._class_id)
            self.app.enter(session)

        sign_in = partial(receiving_homework.sign_in, self.app.folder, pupil.username)
        ask_for_code(self, pupil.name, sign_in, enter)
