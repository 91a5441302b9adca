"""The shell: the top bar, the current screen and the way back, messages, and the polling loop."""

from __future__ import annotations

import re
import sys
import tkinter as tk
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tkinter import filedialog
from tkinter import ttk as plain_ttk
from typing import TYPE_CHECKING, Any

import ttkbootstrap as ttk

from gomoku import ExplainedError
from tutor import i18n
from tutor.data import damage
from tutor.data.folder import DataFolder
from tutor.data.session import Session
from tutor.i18n import _, explain
from tutor.jobs.background import Background
from tutor.jobs.engine_process import EngineProcess
from tutor.jobs.save_queue import SaveQueue
from tutor.ui.shell.bars import EngineBar, SaveBar, Toast, TopBar
from tutor.ui.shell.destination import Page, load
from tutor.ui.shell.navigation import ACCOUNT, ON_ENTER, SCREENS, SIGN_IN, first_screen
from tutor.ui.shell.trouble import Trouble
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.probes import NO_CHINESE_FONT, chinese_family

if TYPE_CHECKING:
    from tutor.play.store import GameStore

POLL_MILLISECONDS = 15
HISTORY_LENGTH = 50
SAVE_SECONDS = 5
IS_MAC = sys.platform == "darwin"


@dataclass
class _Visit:
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


class App:
    """`session` is a guest's until someone signs in.

    `kept` holds what outlives a screen. At sign-out, whatever in it has a `close` is closed.

    For one visit, a feature may add to `gates`, which give the reason why a screen is closed or
    "" if it is open, and to `farewells`, which may ask a question before they call `leave`.
    """

    def __init__(self, root: tk.Tk, folder: DataFolder, engine: EngineProcess) -> None:
        self.root, self.folder, self.engine = root, folder, engine
        self.background = Background()
        self.saves = SaveQueue()
        self.trouble = Trouble(root, self.background, lambda: self.folder.path)
        self.session: Session = folder.guest()
        self.signed_in = False
        self.language_is_fixed = False  # by the command line, which outranks a user's setting
        self._entrance_language = i18n.language()
        self.kept: dict[str, Any] = {}
        self.gates: list[Callable[[str], str]] = []
        self.farewells: list[Callable[[Callable[[], None]], None]] = []
        self.screen: Page | None = None
        self.screen_name = ""
        self._history: list[_Visit] = []
        self._keys: set[str] = set()
        self._problems_seen = 0
        self._top_bar = TopBar(root, self)
        self._top_bar.pack(fill="x")
        self._engine_bar = EngineBar(root)
        self._save_bar = SaveBar(root, self._copy_unsaved)
        self.stage = ttk.Frame(root)
        self.stage.pack(fill="both", expand=True)
        self._toast = Toast(root)
        root.report_callback_exception = lambda _kind, error, _trace: self.on_bug(error)
        root.bind("<Alt-Left>", lambda _event: self.back())
        self._poll_timer = root.after(POLL_MILLISECONDS, self._poll)

    # Moving between screens

    def show(self, name: str, /, **arguments: Any) -> None:
        """Open a screen of `navigation.SCREENS`. Back returns to this one."""
        self._ask_to_leave(partial(self._open, _Visit(name, arguments), keep_current=True))

    def replace(self, name: str, /, **arguments: Any) -> None:
        """Open a screen in place of this one, which Back then skips."""
        self._ask_to_leave(partial(self._open, _Visit(name, arguments)))

    def open_tab(self, name: str) -> None:
        if name != self.screen_name or (self.screen and self.screen.arguments):
            self.show(name)

    def back(self) -> None:
        if self.can_go_back:
            self._ask_to_leave(
                lambda: self._open(self._history.pop() if self._history else _Visit(self._first))
            )

    def rebuild(self) -> None:
        """Build the current screen again from what it remembers."""
        if self.screen:
            self._open(_Visit(self.screen_name, self.screen.remember()))

    @property
    def can_go_back(self) -> bool:
        return bool(self._history) or self.screen_name != self._first

    @property
    def tab(self) -> str:
        """The top bar's tab that the current screen was reached from."""
        names = [self.screen_name, *(visit.name for visit in reversed(self._history))]
        return next(
            (name for name in names if name == ACCOUNT or (name and SCREENS[name].title)), ""
        )

    @property
    def _first(self) -> str:
        return first_screen(self.session) if self.signed_in else SIGN_IN

    def why_closed(self, name: str) -> str:
        """The first gate's reason against a screen, or against a "hint". Empty if there is none."""
        return next(filter(None, (gate(name) for gate in self.gates)), "")

    def _ask_to_leave(self, leave: Callable[[], None]) -> None:
        if self.screen is None or self.screen.may_leave(leave):
            leave()

    def _open(self, visit: _Visit, keep_current: bool = False) -> None:
        if reason := self.why_closed(visit.name):
            self.toast(reason, "warning")
            if self.screen is None or visit.name == self.screen_name:
                self._open(_Visit(self._first))
            return
        build = SCREENS[visit.name].load()
        if self.screen and keep_current:
            left = _Visit(self.screen_name, self.screen.remember())
            self._history = [*self._history[-HISTORY_LENGTH:], left]
        self._close_screen()
        self.screen_name = visit.name
        try:
            screen = build(self, **visit.arguments)
        except Exception as error:
            # A record may have gone since it was listed: stay where the user can carry on.
            self._close_screen()
            if self.can_go_back:
                self.back()
            self._top_bar.refresh()
            self.report(error)
            return
        self.screen, screen.arguments = screen, visit.arguments
        screen.pack(fill="both", expand=True)
        self._top_bar.refresh()
        screen.focus_set()
        screen.on_show()

    def _close_screen(self) -> None:
        screen, self.screen = self.screen, None
        if screen:
            screen.on_leave()
        for child in self.stage.winfo_children():
            child.destroy()

    # Who is here, and in which language

    def enter(self, session: Session, screen: str = "", /, **arguments: Any) -> None:
        """Start a signed-in user's or a guest's visit."""
        self._change_session(session, signed_in=True)
        for target in ON_ENTER:
            load(target)(self)
        self._open(_Visit(screen or self._first, arguments))
        # Another program may have met the damage, and set the file aside.
        self.background.start(
            lambda _context: damage.news_for(session), self._tell_of_damage, self.report
        )

    def sign_out(self, then: str = SIGN_IN) -> None:
        self._take_leave(partial(self.use_folder, self.folder, then))

    def use_folder(self, folder: DataFolder, screen: str = SIGN_IN) -> None:
        """Sign out, and offer the accounts of this data folder."""
        if folder is not self.folder:
            self.folder, self._problems_seen = folder, 0
        self._change_session(folder.guest(), signed_in=False)
        self._open(_Visit(screen))

    def _change_session(self, session: Session, signed_in: bool) -> None:
        self._end_visit()
        if not self.signed_in:
            self._entrance_language = i18n.language()
        self.session, self.signed_in = session, signed_in
        if not self.language_is_fixed:
            self._apply_language(session.settings.get("language", self._entrance_language))

    def _end_visit(self) -> None:
        self._close_screen()
        self._toast.hide()
        self.engine.cancel_all()
        self.saves.flush(SAVE_SECONDS)
        self.saves.drop()
        for kept in self.kept.values():
            if hasattr(kept, "close"):
                kept.close()
        self.kept.clear()
        self.gates.clear()
        self.farewells.clear()
        self._history.clear()

    def set_language(self, code: str) -> None:
        self.language_is_fixed = False
        self._apply_language(code)
        self.save_setting("language", code)
        self._toast.hide()
        self.rebuild()
        self.warn_of_missing_font()

    def _apply_language(self, code: str) -> None:
        i18n.set_language(code)
        self.root.title(_("Gomoku Tutor"))

    def warn_of_missing_font(self) -> None:
        if i18n.language() == "zh" and chinese_family(self.root) is None:
            box = dialogs.Dialog(self.root, "No Chinese font", NO_CHINESE_FONT)
            box.add_button("Keep Chinese")
            box.add_button("Use English", partial(self.set_language, "en"), default=True)

    def save_setting(self, key: str, value: Any) -> None:
        """Remember a choice for this user. A slow disk does not hold up the window."""
        settings = self.session.settings
        settings.remember(key, value)
        self.background.start(lambda _context: settings.save(), lambda _result: None, self.report)

    def game_store(self) -> GameStore:
        """Where this user's games go, with the classroom listening."""
        # Imported late, so that the window opens sooner.
        from tutor.classroom.homework.pupil_side import hear_of_game
        from tutor.play.store import GameStore

        return GameStore(self.session, self.saves, hear_of_game)

    def _copy_unsaved(self) -> None:
        kinds = [("SGF", "*.sgf")]
        if name := filedialog.asksaveasfilename(defaultextension=".sgf", filetypes=kinds):
            store, saved = self.game_store(), _("A copy is in {path}.")
            self.background.start(
                lambda _context: store.copy_unsaved(Path(name)),
                lambda _result: self.toast(saved.format(path=name), "success"),
                self.report,
            )

    def fill_screen(self, wanted: bool) -> None:
        """Give the whole display to the current screen, without the top bar."""
        self.root.attributes("-fullscreen", wanted)
        self._top_bar.pack_forget()
        if not wanted:
            self._top_bar.pack(fill="x", before=self.root.pack_slaves()[0])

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
        if not self.trouble.tell_of_bug(error):
            cause = f"{type(error).__name__}: {error}"
            self.toast(_("Something went wrong: {cause}").format(cause=cause), "danger")

    def _report_damaged_files(self) -> None:
        problems = self.folder.problems[self._problems_seen :]
        if problems and not self.root.grab_current():
            self._problems_seen += len(problems)
            self._tell_of_damage([damage.describe(self.folder, each) for each in problems])

    def _tell_of_damage(self, news: list[str]) -> None:
        if news:
            dialogs.tell(self.root, _("Some files could not be read"), "\n\n".join(news))

    # Keys, polling and closing

    def listen_for(self, sequence: str) -> None:
        if sequence not in self._keys:
            on_mac = sequence.replace("Control", "Command") if IS_MAC else sequence
            for keys in {sequence, on_mac}:
                self._keys.add(keys)
                self.root.bind(keys, partial(self._on_key, sequence))

    def _on_key(self, sequence: str, event: tk.Event[tk.Misc]) -> str | None:
        action = self.screen.shortcuts.get(sequence) if self.screen else None
        if action is None or _takes_key(event.widget, sequence):
            return None
        action()
        return "break"

    def _poll(self) -> None:
        self._poll_timer = self.root.after(POLL_MILLISECONDS, self._poll)
        self.background.poll()
        self.engine.poll()
        self._engine_bar.follow(self.engine.status, self.engine.pid is not None, self.stage)
        self._save_bar.follow(self.saves.problem, self.stage)
        self._report_damaged_files()

    def close(self) -> None:
        self._take_leave(self._quit)

    def _take_leave(self, leave: Callable[[], None]) -> None:
        for farewell in self.farewells:
            leave = partial(farewell, leave)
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
        """End the visit and let saves finish, leaving the root window and the engine alive."""
        self._end_visit()
        self.root.after_cancel(self._poll_timer)
        self.background.wait(SAVE_SECONDS)
        for sequence in self._keys:
            self.root.unbind(sequence)


def _is_expected(error: Exception) -> bool:
    return isinstance(error, OSError | ExplainedError)


def _takes_key(widget: object, sequence: str) -> bool:
    """Whether the focused widget has its own use for a shortcut's key."""
    if re.fullmatch(r"<(Escape|F\d+)>", sequence):
        return False
    moves = sequence[1:-1] in ("Up", "Down", "Left", "Right", "Home", "End", "Prior", "Next")
    if isinstance(widget, plain_ttk.Entry) and widget.instate(["readonly"]):
        return moves
    if isinstance(widget, tk.Entry | tk.Text):
        editable = str(widget.cget("state")) == "normal"
        return editable and sequence not in ("<Control-s>", "<Control-n>", "<Control-o>")
    return moves and isinstance(widget, plain_ttk.Treeview | plain_ttk.Scale | tk.Listbox)
