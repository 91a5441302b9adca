"""Reading a student's progress for a screen."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from tutor.ui.shell.screen import Screen

T = TypeVar("T")


def load_progress(
    screen: Screen, load: Callable[[], T], on_done: Callable[[T], object], patience: float = 25
) -> None:
    """Like `screen.run`, but the last screen's attempt may first finish its way to the disk."""
    if screen.app.background.busy and patience:
        screen.later(10, lambda: load_progress(screen, load, on_done, patience - 1))
    else:
        screen.run(load, on_done)
