"""A long job behind a progress bar that can be cancelled."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from tutor.jobs.background_thread import BackgroundJob
from tutor.jobs.engine_worker import Job, JobContext
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.dialogs import Dialog, ProgressDialog

T = TypeVar("T")
Progress = Callable[[int, int], None]


class _CancelledError(Exception):
    """Raised inside a job, at its next step, once the user has cancelled it."""


def run_behind(
    screen: Screen,
    dialog: Dialog,
    work: Callable[[JobContext], T],
    on_done: Callable[[T], object],
    on_progress: Callable[[Any], object] | None = None,
) -> BackgroundJob:
    """Run a job, and close `dialog` when it ends, however it ends."""
    done, fail = (partial(_end, dialog, then) for then in (on_done, screen.app.report))
    return screen.run_job(work, done, on_progress=on_progress, on_error=fail)


def submit_with_progress(
    screen: Screen, title: str, job: Job, subject: object, on_done: Callable[[Any], object]
) -> None:
    """Run `job(context, subject)` in the engine process, behind a dialog that can cancel it."""
    dialog = ProgressDialog(screen, title, on_cancel=lambda: request.cancel())
    done, fail = (partial(_end, dialog, then) for then in (on_done, screen.app.report))
    request = screen.submit(job, subject, on_done=done, on_error=fail)


def _end(dialog: Dialog, then: Callable[[Any], object], outcome: object) -> None:
    if dialog.winfo_exists():
        dialog.destroy()
    if not isinstance(outcome, _CancelledError):
        then(outcome)


def run_with_progress(
    screen: Screen, title: str, work: Callable[[Progress], T], on_done: Callable[[T], object]
) -> None:
    """Run `work(report)` behind a progress bar. Cancelling ends it at its next report."""

    def job(context: JobContext) -> T:
        def report(done: int, total: int) -> None:
            if context.stop.is_set():
                raise _CancelledError
            context.report((done, total))

        return work(report)

    # Only stopped, never dropped: work that was past its last report still shows its result.
    dialog = ProgressDialog(screen, title, on_cancel=lambda: task.stop())
    task = run_behind(screen, dialog, job, on_done, lambda step: dialog.advance(*step))
