"""The signed-in user's own page: password, class, approvals, and the way out."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from accounts import Account, SchoolClass
from tutor import __version__
from tutor.i18n import _
from tutor.players.lost_game_memory import Experience
from tutor.ui.account.recovery_code import show_recovery_code
from tutor.ui.classroom.roster.sign_in import ask_to_join
from tutor.ui.coach.audience_picker import AudienceChoice
from tutor.ui.shell.advanced_menu import AdvancedSection
from tutor.ui.shell.app import App
from tutor.ui.shell.password_dialog import PasswordDialog
from tutor.ui.shell.routes import DataFolderRoute, RegisterRoute, WelcomeRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Card, Header, Paragraph, button
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


class AccountScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        scroller = ScrollableFrame(self, width=720)
        scroller.pack(fill="y", expand=True)
        self._page = scroller.body
        session = app.session
        header = Header(self._page, session.name, self._role())
        leave = _("Sign in") if session.is_guest else _("Sign out")
        button(header.actions, leave, app.sign_out, "primary", icon="box-arrow-right").pack()
        self._news = ttk.Frame(self._page)
        self._news.pack(fill="x")
        if not session.is_teacher:
            text = _("Are the lessons and the games too easy, or too hard?")
            self._row(self._page, text, {_("Choose my level"): partial(app.show, WelcomeRoute())})
        voice = self._row(self._page, _("How should the coach explain things?"), {})
        AudienceChoice(voice, app).pack(side="right")
        if session.is_guest:
            text = _("A guest's games are shared by everyone who uses this computer as a guest.")
            self._row(self._page, text, {_("Create an account"): self._create_account})
        else:
            if not session.signer:  # A card's account is the teacher's to change.
                self._add_password_rows()
            self.run(self._look_up, self._show_news)
        advanced = AdvancedSection(self._page, app)
        advanced.pack(fill="x", pady=(px(4), 0))
        text = _("Level 8 remembers the games that it lost, and tries other moves next time.")
        self._row(advanced.body, text, {_("Clear its memory"): self._clear_experience})
        about = _("Gomoku Tutor {version}. Data folder: {folder}")
        text = about.format(version=__version__, folder=app.folder.path)
        Paragraph(self._page, text, muted=True, font=theme.SMALL).pack(fill="x", pady=px(8))
        folder = partial(app.show, DataFolderRoute())
        button(self._page, _("Data folder"), folder, "link", icon="folder").pack(anchor="w")

    def _role(self) -> str:
        account = self.app.session.account
        if account is None:
            return _("You are playing without an account.")
        if account.awaits_approval:
            return _("Another teacher must approve you, on their own account page.")
        text = _("Teacher account {name}") if account.is_teacher else _("Student account {name}")
        return text.format(name=account.username)

    def _row(
        self, parent: ttk.Frame, text: str, actions: dict[str, Callable[[], object]]
    ) -> ttk.Frame:
        card = Card(parent)
        card.pack(fill="x", pady=px(4))
        for label, action in reversed(actions.items()):
            control = button(card.body, label, action)
            control.configure(width=-18 if len(actions) == 1 else -8)
            control.pack(side="right", padx=(px(8), 0))
        Paragraph(card.body, text).pack(side="left", fill="x", expand=True)
        return card.body

    def _clear_experience(self) -> None:
        def done(_result: None) -> None:
            self.app.toast(_("Level 8 remembers no lost game."), "success")

        title = _("Make level 8 forget its lost games?")
        message = _("This applies to everyone who uses this data folder. Saved games are kept.")
        clear = partial(self.run, Experience.of(self.app.folder).clear, done)
        dialogs.confirm(self, title, message, _("Forget them"), clear)

    # The class, and teachers who wait

    def _look_up(self) -> tuple[SchoolClass | None, list[Account]]:
        session = self.app.session
        school_class = session.school_class()
        return school_class, session.pending_teachers() if session.is_teacher else []

    def _show_news(self, news: tuple[SchoolClass | None, list[Account]]) -> None:
        school_class, applicants = news
        session = self.app.session
        for applicant in applicants:
            text = _("{name} asks to be a teacher.").format(name=applicant.username)
            decisions: dict[str, Callable[[], object]] = {
                _("Approve"): partial(self._change, session.approve, applicant.id),
                _("Decline"): partial(self._change, session.decline, applicant.id),
            }
            self._row(self._news, text, decisions)
        if school_class:
            text = _("You are in the class {name}. Its teacher can see your games.")
            self._row(self._news, text.format(name=school_class.name), {})
        elif session.account and not session.is_teacher and not session.account.awaits_approval:
            text = _("Join a class to get homework. Its teacher will see your games.")
            self._row(self._news, text, {_("Join a class"): partial(ask_to_join, self)})

    def _change(self, change: Callable[[str], object], argument: str) -> None:
        self.run(partial(change, argument), lambda _result: self.app.rebuild())

    # The password

    def _add_password_rows(self) -> None:
        text = _("Choose a new password.")
        self._row(self._page, text, {_("Change password"): self._change_password})
        text = _("Get a code in case you forget your password.")
        self._row(self._page, text, {_("New recovery code"): self._new_code})
        text = _("Erase this account and its games.")
        self._row(self._page, text, {_("Delete account"): self._delete})

    def _change_password(self) -> None:
        def done(_result: None) -> None:
            self.app.toast(_("Your password was changed."), "success")

        work = self.app.session.change_password
        PasswordDialog(self, _("Change password"), "", work, done, wants_new=True)

    def _new_code(self) -> None:
        message, work = _("The old code will stop working."), self.app.session.new_recovery_code
        PasswordDialog(
            self, _("New recovery code"), message, work, partial(show_recovery_code, self.app)
        )

    def _delete(self) -> None:
        def done(_result: None) -> None:
            self.app.use_folder(self.app.folder)
            self.app.toast(_("The account was deleted."))

        session = self.app.session
        message = _("All your games and progress will be erased. This cannot be undone.")
        if session.is_teacher:
            message += "\n" + _(
                "The classes that only you teach end too. Your pupils keep their accounts."
            )
        PasswordDialog(
            self, _("Delete account"), message, session.delete_account, done, danger=True
        )

    def _create_account(self) -> None:
        self.app.sign_out(then=RegisterRoute())
