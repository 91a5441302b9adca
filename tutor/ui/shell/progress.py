"""A long job behind a progress bar that can be cancelled."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.dialogs import ProgressDialog

T = TypeVar("T")
Progress = Callable[[int, int], None]


class _CancelledError(Exception):
    """Raised inside a job, at its next step, once the user has cancelled it."""


def run_with_progress(
    screen: Screen, title: str, work: Callable[[Progress], T], on_done: Callable[[T], object]
) -> None:
    """Run `work(report)` behind a progress bar. Cancelling ends it at its next report."""

    def report(stopped: Callable[[], bool], send: Callable[[object], None], *step: int) -> None:
        if stopped():
            raise _CancelledError
        send(step)

    def finish(result: T) -> None:
        dialog.destroy()
        on_done(result)

    def fail(error: Exception) -> None:
        dialog.destroy()
        if not isinstance(error, _CancelledError):
            screen.app.report(error)

    # Only stopped, never dropped: work that was past its last report still shows its result.
    dialog = ProgressDialog(screen, title, on_cancel=lambda: task.stop())
    task = screen.run_job(
        lambda context: work(partial(report, context.stop.is_set, context.report)),
        finish,
        on_progress=lambda step: dialog.advance(*step),
        on_error=fail,
    )
