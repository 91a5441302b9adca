"""The first screen."""

from tutor.i18n import _
from tutor.ui.account.entrance import Entrance
from tutor.ui.app import App
from tutor.ui.theme import px
from tutor.ui.widgets import button


class SignInScreen(Entrance):
    def __init__(self, app: App, username: str = "") -> None:
        super().__init__(app, _("Gomoku Tutor"), _("Play, find your mistakes, and get better."))
        name = self.add_field(_("Account name"), username)
        password = self.add_field(_("Password"), secret=True)

        def sign_in() -> None:
            typed = name.get(), password.get()
            self.attempt(lambda: app.folder.sign_in(*typed), app.enter)

        self.add_main_button(_("Sign in"), sign_in)
        guest = button(self.form, _("Play as guest"), lambda: app.enter(app.folder.guest()))
        guest.pack(fill="x", pady=px(8))
