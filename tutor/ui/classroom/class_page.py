"""The base of the pages of a class."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.homework import marking
from tutor.classroom.roster.classroom import Classroom
from tutor.ui.shell.screen import Screen


class BaseClassPage(ttk.Frame):
    """It lives as long as its screen, whose tasks it uses."""

    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen)
        self.screen, self.app, self.classroom = screen, screen.app, classroom
        self._is_settling = False

    def load(self) -> None:
        """Read from the disk, on a thread, what the page shows."""

    def settle_marks(self) -> None:
        """Have the engine judge any solutions that left the answer key, and then load again."""

        def judge(attempts: list[marking.AttemptAwaitingEngine]) -> None:
            self._is_settling = bool(attempts)
            if attempts:
                self.screen.submit(
                    marking.verdicts_job, attempts, on_done=partial(record, attempts)
                )

        def record(attempts: list[marking.AttemptAwaitingEngine], verdicts: list[bool]) -> None:
            self._is_settling = False
            self.change(partial(marking.record_verdicts, self.app.session, attempts, verdicts))

        if not self._is_settling:
            self._is_settling = True
            self.screen.run(lambda: list(marking.doubtful_attempts(self.classroom)), judge)

    def change(
        self, change: Callable[[], object], then: Callable[[], object] = lambda: None
    ) -> None:
        def changed(_result: object) -> None:
            self.load()
            then()

        def failed(error: Exception) -> None:
            self.load()  # a part of it may have been done
            self.app.report(error)

        self.screen.run(change, changed, failed)
