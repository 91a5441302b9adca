"""The shell: the top bar, the current screen and the way back, messages, and the polling loop."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import ttkbootstrap as ttk

from gomoku import ExplainedError
from tutor import i18n
from tutor.data import damaged_file_messages
from tutor.data.folder import DataFolder
from tutor.data.session import Session
from tutor.data.settings import LANGUAGE, SHOW_ADVANCED, SettingDefinition
from tutor.i18n import _, explain
from tutor.jobs.background_thread import BackgroundThreads
from tutor.jobs.engine_process import EngineProcess
from tutor.jobs.save_queue import SaveQueue
from tutor.ui.shell.bars import EngineCompilingBar, SaveFailedBar, Toast, TopBar
from tutor.ui.shell.diagnostics import Diagnostics
from tutor.ui.shell.file_dialogs import ask_to_save, open_file
from tutor.ui.shell.navigation import Route, ScreenProtocol, load
from tutor.ui.shell.routes import AccountRoute, ClassesRoute, HomeRoute, SignInRoute
from tutor.ui.shell.shortcut_keys import ShortcutKeys
from tutor.ui.shell.state import AppState
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import clear
from tutor.ui.widgets.system_checks import NO_CHINESE_FONT, chinese_family

if TYPE_CHECKING:
    from tutor.data.games import SavedGameStore
    from tutor.play.store import PlayedGameSaver

T = TypeVar("T")
POLL_MILLISECONDS = 15
HISTORY_LENGTH = 50
SAVE_SECONDS = 5
# Each is given the app whenever somebody signs in. They are named, since the shell is below them.
ON_SIGN_IN = (
    "home.screen:record_activity",
    "play.confirmations:guard_rated_game",
    "classroom.pupil_watchers:begin",
    "classroom.live.rejoining:resume",
    "account.sign_in:remember_name",
    "data.backup_timer:begin",
)


class App:
    """`session` is a guest's until someone signs in. `state` is made anew with each session."""

    def __init__(self, root: tk.Tk, folder: DataFolder, engine: EngineProcess) -> None:
        self.root, self.folder, self.engine = root, folder, engine
        self.background = BackgroundThreads()
        self.saves = SaveQueue()
        self.diagnostics = Diagnostics(root, self.background, lambda: self.folder.path)
        self.session: Session = folder.guest()
        self.signed_in = False
        self.language_is_fixed = False  # by the command line, which outranks a user's setting
        self._sign_in_language = i18n.language()
        self.state = AppState()
        self.screen: ScreenProtocol | None = None
        self.route = Route()  # that of no screen, until one opens
        self._history: list[Route] = []
        self.keys = ShortcutKeys(root, lambda: self.screen.shortcuts if self.screen else {})
        self._problems_seen = 0
        self._top_bar = TopBar(root, self)
        self._top_bar.pack(fill="x")
        self._engine_bar = EngineCompilingBar(root)
        self._save_bar = SaveFailedBar(root, self._copy_unsaved)
        self.content = ttk.Frame(root)
        self.content.pack(fill="both", expand=True)
        self._toast = Toast(root)
        root.report_callback_exception = lambda _kind, error, _trace: self.on_bug(error)
        root.bind("<Alt-Left>", lambda _event: self.back())
        self._poll_timer = root.after(POLL_MILLISECONDS, self._poll)

    # Moving between screens

    def show(self, route: Route) -> None:
        """Open a screen. Back returns to this one."""
        self._ask_to_leave(partial(self._open, route, keep_current=True))

    def replace(self, route: Route) -> None:
        """Open a screen in place of this one, which Back then skips."""
        self._ask_to_leave(partial(self._open, route))

    def open_tab(self, route: Route) -> None:
        if route != self.route:
            self.show(route)

    def back(self) -> None:
        if self.can_go_back:
            self._ask_to_leave(
                lambda: self._open(self._history.pop() if self._history else self._first)
            )

    def rebuild(self) -> None:
        """Build the current screen again from what it remembers."""
        if self.screen:
            self._open(self.screen.remember())

    def is_on(self, *routes: type[Route]) -> bool:
        return isinstance(self.route, routes)

    @property
    def can_go_back(self) -> bool:
        return bool(self._history) or not self.is_on(type(self._first))

    @property
    def tab(self) -> Route | None:
        """The top bar's tab that the current screen was reached from."""
        routes = (self.route, *reversed(self._history))
        return next((each for each in routes if each.tab or isinstance(each, AccountRoute)), None)

    @property
    def _first(self) -> Route:
        """Where a session begins, and where Back ends."""
        if not self.signed_in:
            return SignInRoute()
        return ClassesRoute() if self.session.is_teacher else HomeRoute()

    def why_no_help(self) -> str:
        """Why hints, and the screens that give help, are locked just now. Empty if they are not."""
        return next(filter(None, (lock() for lock in self.state.help_locks)), "")

    def why_closed(self, route: Route) -> str:
        if route.gives_help and (reason := self.why_no_help()):
            return reason
        return next(filter(None, (lock(route) for lock in self.state.screen_locks)), "")

    def _ask_to_leave(self, leave: Callable[[], None]) -> None:
        if self.screen is None or self.screen.may_leave(leave):
            leave()

    def _open(self, route: Route, keep_current: bool = False) -> None:
        if reason := self.why_closed(route):
            self.toast(reason, "warning")
            if self.screen is None or self.is_on(type(route)):
                self._open(self._first)
            return
        again = partial(self._open, route, keep_current)
        if self.screen and route.gives_help and any(ask(again) for ask in self.state.before_help):
            return
        if self.screen and keep_current:
            self._history = [*self._history[-HISTORY_LENGTH:], self.screen.remember()]
        self._close_screen()
        self.route = route
        self._top_bar.refresh()  # First, since a screen starts threads that would slow it.
        try:
            screen = route.build(self)
        except Exception as error:
            # A record may have gone since it was listed: stay where the user can carry on.
            self._close_screen()
            if self.can_go_back:
                self.back()
            self.report(error)
            return
        self.screen = screen
        screen.pack(fill="both", expand=True)
        screen.focus_set()
        screen.on_show()

    def _close_screen(self) -> None:
        screen, self.screen = self.screen, None
        if screen:
            screen.on_leave()
        clear(self.content)

    # Who is here, and in which language

    def enter(self, session: Session, route: Route | None = None) -> None:
        """Start a signed-in user's or a guest's session."""
        self._change_session(session, signed_in=True)
        for target in ON_SIGN_IN:
            load(target)(self)
        self._open(route or self._first)
        # Another program may have met the damage, and set the file aside.
        self.run(lambda: damaged_file_messages.news_for(session), self._tell_of_damage)

    def sign_out(self, then: Route | None = None) -> None:
        self._prepare_to_sign_out(partial(self.use_folder, self.folder, then))

    def use_folder(self, folder: DataFolder, route: Route | None = None) -> None:
        """Sign out, and offer the accounts of this data folder."""
        if folder is not self.folder:
            self.folder, self._problems_seen = folder, 0
        self._change_session(folder.guest(), signed_in=False)
        self._open(route or self._first)

    def _change_session(self, session: Session, signed_in: bool) -> None:
        self._end_session()
        if not self.signed_in:
            self._sign_in_language = i18n.language()
        self.session, self.signed_in = session, signed_in
        if not self.language_is_fixed:
            self._apply_language(session.settings.get(LANGUAGE) or self._sign_in_language)

    def _end_session(self) -> None:
        self._close_screen()
        self._toast.hide()
        self.engine.cancel_all()
        self.saves.flush(SAVE_SECONDS)
        self.saves.drop()
        self.state.close()
        self.state = AppState()
        self._history.clear()

    def set_language(self, code: str) -> None:
        self.language_is_fixed = False
        self._apply_language(code)
        self.save_setting(LANGUAGE, code)
        self._toast.hide()
        self.rebuild()
        self.warn_of_missing_font()

    def _apply_language(self, code: str) -> None:
        i18n.set_language(code)
        self.root.title(_("Gomoku Tutor"))

    @property
    def shows_advanced(self) -> bool:
        return self.session.settings.get(SHOW_ADVANCED)

    def show_advanced(self, wanted: bool) -> None:
        self.save_setting(SHOW_ADVANCED, wanted)
        self.rebuild()

    def warn_of_missing_font(self) -> None:
        if i18n.language() == "zh" and chinese_family(self.root) is None:
            box = dialogs.Dialog(self.root, "No Chinese font", NO_CHINESE_FONT)
            box.add_button("Keep Chinese")
            box.add_button("Use English", partial(self.set_language, "en"), default=True)

    def run(
        self,
        work: Callable[[], T],
        on_done: Callable[[T], object] = lambda _result: None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        """Like `Screen.run`, for work whose answer is wanted even if the screen is left."""
        self.background.start(lambda _context: work(), on_done, on_error or self.report)

    def save_setting(self, setting: SettingDefinition[T], value: T) -> None:
        """Remember a choice for this user. A slow disk does not hold up the window."""
        settings = self.session.settings
        settings.remember(setting, value)
        self.run(settings.save)

    def games(self, owner_id: str | None = None) -> SavedGameStore:
        """Kept for the whole session, so that its index is read once."""
        from tutor.data.games import SavedGameStore  # late, so that the window opens sooner

        key = owner_id or self.session.id
        if key not in self.state.games:
            self.state.games[key] = SavedGameStore(self.session, owner_id)
        return self.state.games[key]

    def game_store(self) -> PlayedGameSaver:
        """Where this user's games go, with the classroom listening."""
        # Imported late, so that the window opens sooner.
        from tutor.classroom.homework.pupil_side import hear_of_game
        from tutor.play.store import PlayedGameSaver

        return PlayedGameSaver(self.session, self.saves, hear_of_game)

    def _copy_unsaved(self) -> None:
        if path := ask_to_save(self.root, "", ".sgf", "SGF"):
            store, saved = self.game_store(), _("A copy is in {path}.")
            self.run(
                lambda: store.copy_unsaved(path),
                lambda _result: self.toast(saved.format(path=path), "success"),
            )

    def fill_screen(self, wanted: bool) -> None:
        """Give the whole display to the current screen, without the top bar."""
        self.root.attributes("-fullscreen", wanted)
        self._top_bar.pack_forget()
        if not wanted:
            self._top_bar.pack(fill="x", before=self.root.pack_slaves()[0])

    def help_items(self) -> dict[str, Callable[[], object]]:
        return {
            _("Guides"): partial(self.run, _open_guides),
            _("Check this computer"): self.diagnostics.check_computer,
        }

    # Messages

    def toast(
        self,
        text: str,
        kind: str = "dark",
        action: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        """A passing note. `kind` is "dark", "success", "warning" or "danger"."""
        self._toast.show(text, kind, action)

    def report(self, error: Exception) -> None:
        """Tell the user why something failed."""
        if _is_expected(error):
            text = explain(error)
            dialogs.tell(self.root, _("That did not work"), text[:1].upper() + text[1:])
        else:
            self.on_bug(error)

    def on_bug(self, error: BaseException) -> None:
        """An error escaped a callback. The window carries on, and the trace goes to a log."""
        if isinstance(error, KeyboardInterrupt):
            self._quit()
            return
        if isinstance(error, Exception) and _is_expected(error):
            self.report(error)
            return
        if not self.diagnostics.tell_of_bug(error):
            cause = f"{type(error).__name__}: {error}"
            self.toast(_("Something went wrong: {cause}").format(cause=cause), "danger")

    def _report_damaged_files(self) -> None:
        problems = self.folder.problems[self._problems_seen :]
        if problems and not self.root.grab_current():
            self._problems_seen += len(problems)
            self._tell_of_damage(
                [damaged_file_messages.describe(self.folder, each) for each in problems]
            )

    def _tell_of_damage(self, news: list[str]) -> None:
        if news:
            dialogs.tell(self.root, _("Some files could not be read"), "\n\n".join(news))

    # Polling and closing

    def _poll(self) -> None:
        self._poll_timer = self.root.after(POLL_MILLISECONDS, self._poll)
        self.background.poll()
        self.engine.poll()
        self._engine_bar.follow(self.engine.status, self.engine.pid is not None, self.content)
        self._save_bar.follow(self.saves.problem, self.content)
        self._report_damaged_files()

    def close(self) -> None:
        self._prepare_to_sign_out(self._quit)

    def _prepare_to_sign_out(self, leave: Callable[[], None]) -> None:
        for step in self.state.before_sign_out:
            leave = partial(step, leave)
        self._ask_to_leave(partial(self.after_saving, leave))

    def after_saving(self, leave: Callable[[], None]) -> None:
        """Leave once all work is on the disk, or once the user agrees to lose the rest."""

        def lose_work() -> None:
            self.saves.drop()
            leave()

        if self.saves.flush(SAVE_SECONDS):
            leave()
            return
        message = _("It will be lost if you leave now. Stay, and it is saved as soon as it can be.")
        dialog = dialogs.Dialog(self.root, _("Some work is not saved"), message)
        dialog.add_button(_("Leave anyway"), lose_work, danger=True)
        dialog.add_button(_("Stay"), default=True)

    def _quit(self) -> None:
        self.shut_down()
        self.engine.close()
        self.root.destroy()

    def shut_down(self) -> None:
        """End the session and let saves finish, leaving the root window and the engine alive."""
        self._end_session()
        self.root.after_cancel(self._poll_timer)
        self.background.wait(SAVE_SECONDS)
        self.keys.unbind_all()


def _open_guides() -> None:
    from tutor.export.guides import guide_page  # late, so that the window opens sooner

    open_file(guide_page(i18n.language()))


def _is_expected(error: Exception) -> bool:
    return isinstance(error, OSError | ExplainedError)
