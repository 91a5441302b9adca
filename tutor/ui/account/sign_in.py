"""The first screen."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from accounts import Account
from tutor.data import recent_names
from tutor.data.folder import DataFolder
from tutor.data.session import Session
from tutor.data.settings import RECENT_ACCOUNTS, STARTING_RATING
from tutor.i18n import _
from tutor.ui.account.form_screen import BaseAccountFormScreen
from tutor.ui.account.recovery_code import enter_with_password
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import (
    ClassSignInRoute,
    DataFolderRoute,
    ForgotPasswordRoute,
    HomeRoute,
    LiveJoinRoute,
    PlayRoute,
    RegisterRoute,
    SignInRoute,
)
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    Panel,
    Paragraph,
    button,
    grid_evenly,
    label,
    restyle,
    set_text,
)
from tutor.ui.widgets.theme import px


def remember_name(app: App) -> None:
    if not app.session.is_guest:
        app.run(partial(recent_names.remember, app.folder, app.session.id))


def _sign_in(folder: DataFolder, username: str, password: str) -> Session:
    from tutor.classroom.transfer import (
        receiving_homework,  # too slow to import before the window is up
    )

    return receiving_homework.sign_in(folder, username, password)


class SignInScreen(BaseAccountFormScreen):
    def __init__(self, app: App, route: SignInRoute) -> None:
        super().__init__(app, _("Gomoku Tutor"), _("Play, find your mistakes, and get better."))
        self._names = ttk.Frame(self.form)
        self._names.pack(fill="x")
        self._username = self.add_field(_("Account name"), route.username)
        self._password = self.add_field(_("Password"), secret=True)
        self.add_main_button(_("Sign in"), self._submit)

        links = ttk.Frame(self.form)
        links.pack(fill="x", pady=px(4))
        button(links, _("Forgot password?"), self._recover, "link").pack(side="left")
        folder = partial(app.show, DataFolderRoute())
        button(links, _("Data folder"), folder, "link", icon="folder").pack(side="right")
        self._rule = ttk.Separator(self.form)
        self._rule.pack(fill="x", pady=(0, px(10)))
        self._add_other_ways()
        self.run(partial(recent_names.recent_accounts, app.folder), self._offer_names)
        self.run(
            partial(recent_names.has_accounts, app.folder),
            self._lead_newcomers,
            lambda _error: None,
        )

    def remember(self) -> Route:
        return SignInRoute(username=self._username.get())

    def _add_other_ways(self) -> None:
        show, others = self.app.show, ttk.Frame(self.form)
        self._other_ways = others
        others.pack(fill="x")
        ways: list[tuple[str, Callable[[], object], str]] = [
            (_("Create an account"), partial(show, RegisterRoute()), "person-plus"),
            (_("Play as guest"), self._play_as_guest, "play-circle"),
            (_("Pick your name"), partial(show, ClassSignInRoute()), "people"),
            (_("Join a lesson"), partial(show, LiveJoinRoute()), "broadcast"),
        ]
        self._ways = [
            button(others, text, command, "primary outline", icon=icon)
            for text, command, icon in ways
        ]
        grid_evenly(self._ways, 2, gap=3)

    def _lead_newcomers(self, has_accounts: bool) -> None:
        """With no account here, it is most likely a school computer that has been wiped."""
        if has_accounts:
            return
        lesson = Panel(self.form, theme.SKY)
        Paragraph(lesson, _("Type the lesson code from the teacher's screen.")).pack(fill="x")
        code = ttk.Entry(lesson, font=theme.HEADING, justify="center", width=15)
        join = button(
            lesson,
            _("Join a lesson"),
            lambda: self.app.show(LiveJoinRoute(code=code.get())),
            "primary",
        )
        join.pack(side="right", padx=(px(8), 0), pady=(px(4), 0), fill="y")
        code.pack(fill="x", pady=(px(4), 0))
        code.bind("<Return>", lambda _event: join.invoke())
        self._ways.pop().destroy()
        self._ways[-1].grid(columnspan=2)
        later = label(self.form, _("Already have an account?"), theme.HEADING)
        for part in (lesson, self._other_ways, self._rule, later):
            part.pack(before=self._names, fill="x", pady=(px(8), 0))
        restyle(self._main, "neutral")
        if not (self._username.get() or self._password.get()):
            code.focus_set()

    def _offer_names(self, accounts: list[Account]) -> None:
        if not accounts:
            return
        names = [button(self._names, it.name, partial(self._pick, it.username)) for it in accounts]
        for name in names:
            name.configure(width=1)  # a long name is cut off, and widens nothing
        grid_evenly(names, 3)
        forget = button(self._names, _("Forget these names"), self._forget_names, "link")
        forget.configure(padding=0)
        forget.grid(columnspan=3, sticky="e")

    def _pick(self, username: str) -> None:
        set_text(self._username, username)
        set_text(self._password, "")
        self._password.focus_set()

    def _forget_names(self) -> None:
        self.app.save_setting(RECENT_ACCOUNTS, [])
        self._names.destroy()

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
            enter = partial(enter_with_password, self.app, password=password)
            self.attempt(partial(_sign_in, self.app.folder, username, password), enter)

    def _recover(self) -> None:
        self.app.show(ForgotPasswordRoute(username=self._username.get()))

    def _play_as_guest(self) -> None:
        """After a first visit, a guest goes straight to the board."""
        guest = self.app.folder.guest()
        is_new = guest.settings.get(STARTING_RATING) < 0
        self.app.enter(guest, HomeRoute() if is_new else PlayRoute())
