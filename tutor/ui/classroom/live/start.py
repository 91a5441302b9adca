"""Starting a lesson. Until the teacher presses the button, nothing listens."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tutor.classroom.roster.classroom import Classroom
from tutor.data.settings import LIVE_CLASS
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import ClassesRoute, LiveRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Choice, Panel, Paragraph, button, enable
from tutor.ui.widgets.scrolling import Scroller
from tutor.ui.widgets.theme import px

if TYPE_CHECKING:
    from tutor.classroom.live.host import Host


def open_lesson(app: App) -> Screen:
    if app.state.lesson_bar is None:
        return StartScreen(app)
    from tutor.ui.classroom.live.wall import WallScreen

    return WallScreen(app)


class StartScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        scroller = Scroller(self, width=520, centred=True)
        scroller.pack(fill="y", expand=True)
        self._column = scroller.body
        Paragraph(self._column, _("A live lesson"), font=theme.TITLE).pack(fill="x")
        about = _(
            "Your pupils join from their own computers, over the room's network. You see every "
            "board, send positions, ask for moves and pair them for games. Their work comes to "
            "this computer, and goes back to whichever one they sit at next time."
        )
        Paragraph(self._column, about, font=theme.LARGE).pack(fill="x", pady=px(8))
        self.run(partial(Classroom.all, app.session), self._offer)

    def _offer(self, classrooms: list[Classroom]) -> None:
        panel = Panel(self._column, theme.MINT)
        panel.pack(fill="x", pady=px(8))
        if not classrooms:
            Paragraph(panel, _("Make a class before you start a lesson.")).pack(fill="x")
            go = partial(self.app.show, ClassesRoute())
            button(panel, _("Classes"), go, "primary big").pack(fill="x", pady=(px(8), 0))
            return
        names = {each.id: each.name for each in classrooms}
        names |= {"": _("All classes")} if len(names) > 1 else {}
        usual = self.app.session.settings.get(LIVE_CLASS) or classrooms[0].id
        self._class = Choice(panel, names, usual)
        self._class.pack(fill="x")
        self._go = button(panel, _("Start lesson"), self._start, "primary big", icon="broadcast")
        self._go.pack(fill="x", pady=(px(8), 0))
        note = _("If Windows asks whether Gomoku Tutor may use the network, allow it.")
        Paragraph(self._column, note, muted=True).pack(fill="x")

    def _start(self) -> None:
        app, session, class_id = self.app, self.app.session, self._class.value

        def listen(_context: object) -> Host:
            from tutor.classroom.live.host import Host

            return Host(session, class_id)

        def begin(host: Host) -> None:
            from tutor.ui.classroom.live.teacher_bar import TeacherBar

            if app.session is not session:
                host.close()
                return
            TeacherBar(app, host)
            if app.is_on(LiveRoute):
                app.rebuild()

        def refuse(error: Exception) -> None:
            if self._go.winfo_exists():
                enable(self._go, True)
            app.report(error)

        enable(self._go, False)
        app.save_setting(LIVE_CLASS, class_id)
        # Not the screen's task: a host that has started must be kept, or closed.
        app.background.start(listen, begin, refuse)
