"""A pupil who signs in as usual joins the lesson, if this computer has been in one before."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.ui.shell.app import App

if TYPE_CHECKING:
    from tutor.classroom.live.joining import SignedInPupil


def resume(app: App) -> None:
    session = app.session

    # Imported late: most pupils need none of the network's libraries.
    def look() -> SignedInPupil | None:
        from tutor.classroom.live.address import last_host

        if (at := last_host(session)) is None:
            return None
        from tutor.classroom.live import joining

        return joining.resume(session, at)

    def join(pupil: SignedInPupil | None) -> None:
        if pupil and app.session is session and app.state.lesson_bar is None:
            from tutor.ui.classroom.live.pupil_bar import PupilLessonBar

            PupilLessonBar(app, pupil)

    if session.signer:
        app.run(look, join)
