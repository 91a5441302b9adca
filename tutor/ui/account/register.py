"""The two screens that end with a new password and a new recovery code."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from accounts import Role
from tutor.data.session import Session
from tutor.data.settings import RECOVERY_CODE_OWED
from tutor.i18n import _
from tutor.ui.account.form_screen import BaseAccountFormScreen
from tutor.ui.account.recovery_code import show_recovery_code
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.password_dialog import mismatch
from tutor.ui.shell.routes import AccountRoute, ForgotPasswordRoute, RegisterRoute
from tutor.ui.widgets.theme import px


class _NewPasswordScreen(BaseAccountFormScreen):
    route: RegisterRoute | ForgotPasswordRoute

    def add_password_fields(self, label: str) -> None:
        self._password = self.add_field(label, secret=True)
        self._again = self.add_field(_("The same password again"), secret=True)

    def remember(self) -> Route:
        return replace(self.route, username=self.fields[0].get())

    def set_password(self, open_session: Callable[[str], tuple[Session, str]]) -> None:
        password = self._password.get()
        if problem := mismatch(password, self._again.get()):
            self.refuse(problem)
        else:
            self.attempt(partial(open_session, password), self._enter)

    def _enter(self, answer: tuple[Session, str]) -> None:
        session, code = answer
        waiting = session.account is not None and session.account.awaits_approval
        self.app.enter(session, AccountRoute() if waiting else None)
        if isinstance(self.route, RegisterRoute) and not (waiting or session.is_teacher):
            self.app.save_setting(RECOVERY_CODE_OWED, True)  # A child plays first.
        else:
            show_recovery_code(self.app, code)


class RegisterScreen(_NewPasswordScreen):
    def __init__(self, app: App, route: RegisterRoute) -> None:
        subtitle = _("An account keeps your games and your progress.")
        super().__init__(app, _("Create an account"), subtitle)
        self.route = route
        self._username = self.add_field(_("Account name"), route.username)
        self.add_password_fields(_("Password"))
        self._role = tk.StringVar(self, Role.STUDENT)
        roles = ttk.Frame(self.form)
        roles.pack(fill="x", pady=(px(12), 0))
        labels = {Role.STUDENT: _("I am a student"), Role.TEACHER: _("I am a teacher")}
        for role, label in labels.items():
            choice = ttk.Radiobutton(roles, text=label, value=role.value, variable=self._role)
            choice.pack(side="left", padx=(0, px(24)))
            choice.bind("<Return>", lambda _event: self._main.invoke())
        self.add_main_button(_("Register"), self._create_account)

    def _create_account(self) -> None:
        role = Role(self._role.get())
        self.set_password(partial(self.app.folder.register, self._username.get(), role=role))


class ForgotPasswordScreen(_NewPasswordScreen):
    def __init__(self, app: App, route: ForgotPasswordRoute) -> None:
        subtitle = _("Type your recovery code, or ask your teacher.")
        super().__init__(app, _("Forgot password?"), subtitle)
        self.route = route
        self._username = self.add_field(_("Account name"), route.username)
        self._code = self.add_field(_("Recovery code"))
        self.add_password_fields(_("New password"))
        self.add_main_button(_("Set the new password"), self._recover)

    def _recover(self) -> None:
        self.set_password(partial(self.app.folder.recover, self._username.get(), self._code.get()))
