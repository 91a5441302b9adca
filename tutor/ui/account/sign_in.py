"""The first screen."""

from functools import partial
from typing import Any

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.ui.account.entrance import Entrance
from tutor.ui.shell.app import App
from tutor.ui.widgets.controls import button
from tutor.ui.widgets.theme import px


class SignInScreen(Entrance):
    def __init__(self, app: App, username: str = "") -> None:
        super().__init__(app, _("Gomoku Tutor"), _("Play, find your mistakes, and get better."))
        self._username = self.add_field(_("Account name"), username)
        self._password = self.add_field(_("Password"), secret=True)
        self.add_main_button(_("Sign in"), self._submit)

        links = ttk.Frame(self.form)
        links.pack(fill="x", pady=px(4))
        button(links, _("Forgot password?"), self._recover, "link").pack(side="left")
        register = partial(app.show, "register")
        button(links, _("Create an account"), register, "link").pack(side="right")

        ttk.Separator(self.form).pack(fill="x", pady=(0, px(12)))
        others = ttk.Frame(self.form)
        others.pack(fill="x")
        others.columnconfigure((0, 1), weight=1, uniform="half")
        pick = partial(app.show, "class-sign-in")
        button(others, _("Pick your name"), pick, icon="people").grid(sticky="ew", padx=(0, px(4)))
        guest = button(others, _("Play as guest"), self._play_as_guest, icon="play-circle")
        guest.grid(row=0, column=1, sticky="ew", padx=(px(4), 0))
        folder = partial(app.show, "data-folder")
        button(self.form, _("Data folder"), folder, "link", icon="folder").pack(pady=px(6))

    def remember(self) -> dict[str, Any]:
        return {"username": self._username.get()}

    def _submit(self) -> None:
        username, password = self._username.get(), self._password.get()
        if not username.strip():
            self.refuse(_("Type a name."))
            self._username.focus_set()
        elif not password:  # an Enter pressed too early must not count as a wrong password
            self.refuse(_("Type a password."))
            self._password.focus_set()
        else:
            self._password.selection_range(0, "end")
            self.sign_in(username, password)

    def _recover(self) -> None:
        self.app.show("recover", username=self._username.get())

    def _play_as_guest(self) -> None:
        self.app.enter(self.app.folder.guest())
