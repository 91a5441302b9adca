"""The base of every screen."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.jobs.background_thread import BackgroundJob
from tutor.jobs.engine_process import EngineRequest
from tutor.jobs.engine_worker import Job, JobContext
from tutor.ui.shell.app import SAVE_SECONDS, App
from tutor.ui.shell.file_dialogs import ask_to_save, ask_to_save_privately, open_file
from tutor.ui.shell.navigation import Route
from tutor.ui.widgets.theme import px

T = TypeVar("T")
ErrorHandler = Callable[[Exception], object]
REREAD_MILLISECONDS = 3000


class Screen(ttk.Frame):
    """A page of the window, built in `__init__(app, route)`.

    It is destroyed when it is left, and built again from `remember()` on the way back or in
    another language. Its tasks, timers and keys end with it, so no late answer can reach it.
    """

    def __init__(self, app: App, padding: int = 16) -> None:
        super().__init__(app.content, padding=px(padding))
        self.app = app
        self.shortcuts: dict[str, Callable[[], object]] = {}
        self._work: list[BackgroundJob | EngineRequest] = []
        self._timers: set[str] = set()

    def remember(self) -> Route:
        """The route that rebuilds the screen as it is now; by default, the one it opened with."""
        return self.app.route

    def on_show(self) -> None:
        """Called once the screen is in the window: the moment to set the focus."""

    def on_leave(self) -> None:
        """Called before the screen is destroyed, also when the window closes."""

    def may_leave(self, leave: Callable[[], None]) -> bool:
        """To ask about unsaved work first, return False and call `leave` once the user agrees."""
        return True

    def run(
        self,
        work: Callable[[], T],
        on_done: Callable[[T], object] = lambda _result: None,
        on_error: ErrorHandler | None = None,
    ) -> BackgroundJob:
        """Run `work` on a thread. It must not touch Tk. Errors are shown unless handled."""
        return self.run_job(lambda _context: work(), on_done, on_error=on_error)

    def load(self, read: Callable[[], T], on_done: Callable[[T], object]) -> None:
        """Like `run`, once the games and attempts that are on their way have reached the disk."""

        def read_when_saved() -> T:
            self.app.saves.flush(SAVE_SECONDS)
            return read()

        self.run(read_when_saved, on_done)

    def run_job(
        self,
        work: Callable[[JobContext], T],
        on_done: Callable[[T], object],
        *,
        on_progress: Callable[[Any], object] | None = None,
        on_error: ErrorHandler | None = None,
    ) -> BackgroundJob:
        """Like `run`, for work that watches `context.stop` and calls `context.report`."""
        task = self.app.background.start(work, on_done, on_error or self.app.report, on_progress)
        self._own(task)
        return task

    def submit(
        self,
        job: Job,
        /,
        *args: Any,
        on_done: Callable[[Any], object],
        on_progress: Callable[[Any], object] | None = None,
        on_error: ErrorHandler | None = None,
        **kwargs: Any,
    ) -> EngineRequest:
        """Run `job(context, *args, **kwargs)` in the engine process: see `EngineProcess.submit`."""
        request = self.app.engine.submit(
            job,
            *args,
            on_done=on_done,
            on_progress=on_progress,
            on_error=on_error or self.app.report,
            **kwargs,
        )
        self._own(request)
        return request

    def later(self, milliseconds: int, action: Callable[[], object]) -> str:
        """Like `after`, but dropped when the screen is left."""

        def fire() -> None:
            self._timers.discard(timer)
            action()

        timer = self.after(milliseconds, fire)
        self._timers.add(timer)
        return timer

    def keep_reading(self, read: Callable[[], T], on_read: Callable[[T], object]) -> None:
        """Run `read` on a thread every few seconds, for news on the disk. It may fail unseen."""

        def again(_error: object = None) -> None:
            self.later(REREAD_MILLISECONDS, lambda: self.run(read, hear, again))

        def hear(news: T) -> None:
            again()
            on_read(news)

        again()

    def in_turn(self, parts: Iterable[Callable[[], object]]) -> None:
        """Build a large page one part now and the next in a moment, so that it never stalls."""
        waiting = iter(parts)
        if part := next(waiting, None):
            part()
            self.later(1, lambda: self.in_turn(waiting))

    def key(self, sequence: str, action: Callable[[], object]) -> None:
        """A shortcut such as "<Left>" for the whole screen, except while typing in a field."""
        self.shortcuts[sequence] = action
        self.app.keys.listen_for(sequence)

    def save_file(
        self,
        title: str,
        name: str,
        write: Callable[[Path], object],
        kind: str = "",
        *,
        private: bool = False,
    ) -> None:
        """Ask where, as `ask_to_save` does, and `write` on a thread. A web page is for printing."""

        def save(path: Path) -> None:
            tell = self.open_for_printing if name.endswith(".html") else self.say_saved
            self.run(partial(write, path), lambda _result: tell(path))

        if private:
            ask_to_save_privately(self, title, name, save)
        elif path := ask_to_save(self, title, name, kind):
            save(path)

    def say_saved(self, path: Path) -> None:
        self.app.toast(_("Saved {path}").format(path=path), "success")

    def open_for_printing(self, *paths: Path) -> None:
        """The browser does the printing, since Tk cannot on every system."""
        for path in reversed(paths):
            self.run(partial(open_file, path))
        text = _("Saved {path}. Print it from your browser.")
        self.app.toast(text.format(path=", ".join(path.name for path in paths)), "success")

    def destroy(self) -> None:
        for work in self._work:
            work.cancel()
        for timer in self._timers:
            self.after_cancel(timer)
        super().destroy()

    def _own(self, work: BackgroundJob | EngineRequest) -> None:
        self._work = [*(earlier for earlier in self._work if earlier.pending), work]
