"""The base of the three pages of a class."""

from collections.abc import Callable

import ttkbootstrap as ttk

from tutor.classroom.teacher import Classroom
from tutor.ui.shell.screen import Screen


class Page(ttk.Frame):
    """It lives as long as its screen, whose tasks it uses."""

    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen)
        self.screen, self.app, self.classroom = screen, screen.app, classroom

    def load(self) -> None:
        """Read from the disk, on a thread, what the page shows."""

    def change(self, change: Callable[[], object]) -> None:
        def failed(error: Exception) -> None:
            self.load()  # a part of it may have been done
            self.app.report(error)

        self.screen.run(change, lambda _result: self.load(), failed)
