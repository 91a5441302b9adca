"""What follows a signed-in pupil: credit for lessons, the lock on help, and a reminder.

The classroom's modules are imported late, on a thread where possible, so that signing in is quick.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from storage import StorageError
from tutor.data.session import Session
from tutor.i18n import _
from tutor.ui.shell.app import App

_FLUSH_SECONDS = 0.5
_WORK = ("attempts/", "games/", "homework/")


def begin(app: App) -> None:
    session = app.session
    if session.account is None or session.is_teacher:
        return

    def has_limits() -> bool:
        from tutor.classroom.homework.pupil_side import my_homework

        return any(work.homework.max_hints is not None for work in my_homework(session))

    def note(found: bool) -> None:
        if app.session is session and app.state.homework_may_lock is None:
            app.state.homework_may_lock = found

    app.run(has_limits, note, lambda _error: None)
    session.listeners.append(partial(_credit, app, session))
    app.state.help_locks.append(partial(_why_locked, app))
    if session.signer:
        app.state.before_sign_out.append(partial(_remind, app))


def _credit(app: App, session: Session, news: object) -> None:
    from tutor.classroom.homework.pupil_side import credit
    from tutor.course.exercises import Attempt

    if isinstance(news, Attempt):
        app.saves.put(("credit", news.id), news, partial(credit, session))


def _why_locked(app: App) -> str:
    if app.state.homework_may_lock is not False:
        from tutor.classroom.homework.pupil_side import without_help

        app.saves.flush(_FLUSH_SECONDS)
        with suppress(StorageError):
            if homework := without_help(app.session):
                text = _("Finish your homework “{title}” first. Then this opens again.")
                return text.format(title=homework.title)
    return ""


def _remind(app: App, leave: Callable[[], None]) -> None:
    def look() -> bool:
        from tutor.classroom.transfer.pupil_file_copies import has_unsent

        return session.school_class() is not None and has_unsent(session, within=_WORK)

    def ask(is_unsent: bool) -> None:
        from tutor.ui.classroom.transfer.pupil_side import remind

        if app.session is session:
            remind(app, leave) if is_unsent else leave()

    session = app.session
    app.run(look, ask, lambda _error: leave())
