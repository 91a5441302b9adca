"""Backs up soon after a teacher signs in, and then whenever another backup is due."""

from functools import partial

from tutor.i18n import _, explain
from tutor.ui.shell.app import App

FIRST_MILLISECONDS = 5_000
AGAIN_MILLISECONDS = 300_000


def begin(app: App) -> None:
    if app.session.is_teacher:
        app.state.backup_timer = BackupTimer(app)


class BackupTimer:
    def __init__(self, app: App) -> None:
        self._app, self._has_warned = app, False
        self._timer = app.root.after(FIRST_MILLISECONDS, self._look)

    def close(self) -> None:
        self._app.root.after_cancel(self._timer)

    def back_up(self, *, at_once: bool) -> None:
        from tutor.classroom.transfer.backup_schedule import back_up_if_due  # slow to import

        work = partial(back_up_if_due, self._app.session, at_once=at_once)
        self._app.run(work, on_error=self._warn)

    def _look(self) -> None:
        self._timer = self._app.root.after(AGAIN_MILLISECONDS, self._look)
        self.back_up(at_once=False)

    def _warn(self, error: Exception) -> None:
        if self._app.state.backup_timer is self and not self._has_warned:
            self._has_warned = True
            text = _("The automatic backup was not made: {cause}")
            self._app.toast(text.format(cause=explain(error)), "warning")
