"""What outlives a screen, from signing in until signing out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from datetime import date

    from tutor.course.exercises import Exercise
    from tutor.data.games import SavedGameStore
    from tutor.lab.state import LabState
    from tutor.library.study import Study
    from tutor.play.turns import TurnController
    from tutor.ui.shell.navigation import Route


class Closable(Protocol):
    def close(self) -> None: ...


class ClosableWithBackup(Closable, Protocol):
    def back_up(self, *, at_once: bool) -> None: ...


@dataclass
class AppState:
    # A lock gives the reason why help, or a screen, is closed just now, and "" if it is open.
    help_locks: list[Callable[[], str]] = field(default_factory=list)
    screen_locks: list[Callable[[Route], str]] = field(default_factory=list)
    # Each says whether it has asked a question, on a yes to which it opens the screen with help.
    before_help: list[Callable[[Callable[[], None]], bool]] = field(default_factory=list)
    # Each may ask a question before it calls the function that it is given, which signs out.
    before_sign_out: list[Callable[[Callable[[], None]], None]] = field(default_factory=list)

    # By homework. "" is the free game.
    flows: dict[str, TurnController] = field(default_factory=dict)
    # By owner, so that each index is read once.
    games: dict[str, SavedGameStore] = field(default_factory=dict)
    study: Study | None = None
    lab: LabState | None = None
    lesson_bar: Closable | None = None  # the teacher's or the pupil's, during a live lesson
    presenter: Closable | None = None  # while the teacher gives a lesson, live or not
    backup_timer: ClosableWithBackup | None = None
    open_stages: set[str] = field(default_factory=set)  # those unfolded on the course map
    cheered_on: date | None = None  # when the home screen last played its fanfare
    # False once it is known that no homework limits hints, so that no screen waits for the disk.
    homework_may_lock: bool | None = None

    # What the teacher last chose on the classes screen.
    class_id: str = ""
    class_page: str = "pupils"
    homework_id: str = ""
    picked_puzzles: dict[str, list[Exercise]] = field(default_factory=dict)  # by class, to be set
    report_days: int | None = None

    def close(self) -> None:
        for running in (self.lab, self.presenter, self.lesson_bar, self.backup_timer):
            if running is not None:
                running.close()
