"""Joining a lesson from any computer, an empty one too: find the lesson, then pick your name."""

from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.homework import pupil_side
from tutor.classroom.live import joining
from tutor.classroom.live.game import Person
from tutor.classroom.live.joining import FoundLesson, SignedInPupil
from tutor.classroom.live.messages import AskSalt
from tutor.i18n import _, explain
from tutor.ui.classroom.live.pupil_bar import PupilBar
from tutor.ui.classroom.roster.names import NameGrid, ask_for_code
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import HomeRoute, HomeworkRoute, LiveJoinRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    Choice,
    Header,
    Panel,
    Paragraph,
    button,
    enable,
    pack_row,
    restyle,
)
from tutor.ui.widgets.scrolling import Scroller
from tutor.ui.widgets.theme import px

SEARCH_AGAIN_MILLISECONDS = 2000


class JoinScreen(Screen):
    def __init__(self, app: App, route: LiveJoinRoute) -> None:
        super().__init__(app, padding=20)
        self._listed: list[FoundLesson] = []
        if route.found:
            self._offer_names(route.found, route.class_id)
        else:
            self._offer_lessons()
            self._search()

    # Which lesson

    def _offer_lessons(self) -> None:
        scroller = Scroller(self, width=460, centred=True)
        scroller.pack(fill="y", expand=True)
        column = scroller.body
        Paragraph(column, _("Join a lesson"), font=theme.TITLE).pack(fill="x")
        self._status = Paragraph(column, _("Looking for your teacher's lesson…"), font=theme.LARGE)
        self._status.pack(fill="x", pady=px(8))
        self._lessons = ttk.Frame(column)
        self._lessons.pack(fill="x")
        panel = Panel(column, theme.SKY)
        panel.pack(fill="x", pady=px(14))
        Paragraph(panel, _("Or type the lesson code from the teacher's screen.")).pack(fill="x")
        self._code = ttk.Entry(panel, font=theme.TITLE, justify="center", width=16)
        self._code.pack(fill="x", pady=px(8))
        self._go = button(panel, _("Join"), self._locate, "primary")
        self._code.bind("<Return>", lambda _event: self._go.invoke())
        self._go.pack(fill="x")
        self._problem = Paragraph(column)
        self._problem.pack(fill="x")
        self.later(1, self._code.focus_set)

    def _search(self) -> None:
        def failed(error: Exception) -> None:
            self._list([])
            self._status.set(explain(error))

        self.run(joining.discover, self._list, failed)

    def _list(self, lessons: list[FoundLesson]) -> None:
        self.later(SEARCH_AGAIN_MILLISECONDS, self._search)
        lessons.sort(key=lambda each: each.teacher)
        if lessons == self._listed:
            return
        self._listed = lessons
        advice = _("Click the lesson whose code is on the teacher's screen.")
        self._status.set(advice if lessons else _("Looking for your teacher's lesson…"))
        restyle(self._go, "neutral" if lessons else "primary")
        for old in self._lessons.winfo_children():
            old.destroy()
        for found in lessons:
            title = found.classes[0].name if len(found.classes) == 1 else _("All classes")
            text = f"{title[:20]} · {found.teacher[:16]}\n{found.code}"
            choose = button(self._lessons, text, partial(self._open, found), "primary big")
            choose.pack(fill="x", pady=px(4))

    def _locate(self) -> None:
        def refuse(error: Exception) -> None:
            self._problem.set(explain(error), theme.DANGER)
            enable(self._go, True)

        self._problem.set(_("Looking for your teacher's lesson…"), theme.MUTED)
        enable(self._go, False)
        self.run(partial(joining.locate, self._code.get()), self._open, refuse)

    def _open(self, found: FoundLesson, class_id: str = "") -> None:
        self.app.replace(LiveJoinRoute(found=found, class_id=class_id))

    # Which pupil

    def _offer_names(self, found: FoundLesson, class_id: str) -> None:
        header = Header(self, _("Pick your name"), _("Then type the code on your card."))
        header.pack(fill="x")
        classes = {each.id: each.name for each in found.classes}
        if not classes:
            return
        choice = Choice(header.actions, classes, class_id, partial(self._open, found), width=18)
        pack_row(ttk.Label(header.actions, text=_("Class")), choice, side="right")
        grid: NameGrid[Person] = NameGrid(self, partial(self._ask_for_code, found))
        grid.pack(fill="both", expand=True)

        def lost(error: Exception) -> None:
            self.app.replace(LiveJoinRoute())
            self.app.toast(explain(error), "warning")

        names = partial(joining.names, found.address, choice.value)
        self.run(names, lambda people: grid.show([(each.name, each) for each in people]), lost)

    def _ask_for_code(self, found: FoundLesson, person: Person) -> None:
        app = self.app

        def join(code: str) -> tuple[SignedInPupil, Route]:
            entry = joining.join(app.folder, found.address, AskSalt(person.id), code)
            return entry, HomeworkRoute() if pupil_side.waiting_homework(
                entry.session
            ) else HomeRoute()

        def enter(joined: tuple[SignedInPupil, Route]) -> None:
            app.enter(joined[0].session, joined[1])
            PupilBar(app, joined[0])

        ask_for_code(self, person.name, join, enter)
