"""Closing the screens that would find a move for a pupil, during a lesson or homework."""

from collections.abc import Callable

from tutor.ui.shell.app import App

_HINT = "hint"  # No screen: a free game asks the gates for it before it gives a hint.
_HELP = {"study", "editor", "explorer", "projector", "review", "lab", _HINT}


def lock_analysis(app: App, reason: Callable[[], str]) -> None:
    """For the rest of this visit, they are closed whenever `reason` gives one."""
    app.gates.append(lambda name: reason() if name.partition("-")[0] in _HELP else "")


def enforce(app: App) -> None:
    """Leave the current screen if it has just been closed."""
    if app.why_closed(app.screen_name):
        app.rebuild()
