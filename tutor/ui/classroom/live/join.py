"""Joining a lesson from any computer, an empty one too: type its code, then pick your name."""

from functools import partial

import ttkbootstrap as ttk

from storage import plain
from tutor.classroom.homework import pupil_side
from tutor.classroom.live import joining
from tutor.classroom.live.game import LivePlayer
from tutor.classroom.live.joining import FoundLesson, SignedInPupil
from tutor.classroom.live.messages import AskSalt
from tutor.data.session import Session
from tutor.data.settings import GAME_TERMS
from tutor.home.daily_plan import plan_for
from tutor.i18n import _, explain
from tutor.play.game import GameTerms
from tutor.players.game_ratings import RatedResultStore
from tutor.ui.classroom.live.pupil_bar import PupilLessonBar
from tutor.ui.classroom.roster.name_buttons import NameGrid, ask_for_code
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import HomeRoute, LiveJoinRoute, PupilHomeworkRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    DropDownChoice,
    Header,
    Panel,
    Paragraph,
    button,
    enable,
    pack_row,
)
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


def _choose_opponent(session: Session) -> None:
    """The teacher's board may come before the question about their level is answered."""
    if not session.settings.get(GAME_TERMS):
        level = RatedResultStore(session).suggested_level()
        session.settings.set(GAME_TERMS, plain(GameTerms(opponent=f"level{level}")))


class JoinScreen(Screen):
    def __init__(self, app: App, route: LiveJoinRoute) -> None:
        super().__init__(app, padding=20)
        if route.found:
            self._offer_names(route.found, route.class_id)
        else:
            self._ask_for_lesson(route.code)

    # Which lesson

    def _ask_for_lesson(self, typed: str) -> None:
        scroller = ScrollableFrame(self, width=460, centred=True)
        scroller.pack(fill="y", expand=True)
        column = scroller.body
        Paragraph(column, _("Join a lesson"), font=theme.TITLE).pack(fill="x")
        panel = Panel(column, theme.SKY)
        panel.pack(fill="x", pady=px(14))
        Paragraph(panel, _("Type the lesson code from the teacher's screen.")).pack(fill="x")
        self._code = ttk.Entry(panel, font=theme.TITLE, justify="center", width=16)
        self._code.insert(0, typed)
        self._code.pack(fill="x", pady=px(8))
        self._go = button(panel, _("Join"), self._locate, "primary")
        self._code.bind("<Return>", lambda _event: self._go.invoke())
        self._go.pack(fill="x")
        self._problem = Paragraph(column)
        self._problem.pack(fill="x")
        self.later(1, self._code.focus_set)
        self._endpoint = ""
        if typed.strip():
            self._locate()

    def _locate(self) -> None:
        def refuse(error: Exception) -> None:
            self._problem.set(explain(error), theme.DANGER)
            enable(self._go, True)

        def go_on(found: FoundLesson) -> None:
            if found.classes:
                self._open(found)
                return
            self._endpoint = f"{found.address.host}:{found.address.port}/"
            self._code.delete(0, "end")
            self._problem.set(_("The lesson is there. Now type its lesson code."), theme.MUTED)
            enable(self._go, True)

        typed = self._code.get()
        self._problem.set(_("Looking for your teacher's lesson…"), theme.MUTED)
        enable(self._go, False)
        self.run(
            partial(joining.locate, typed if "/" in typed else self._endpoint + typed),
            go_on,
            refuse,
        )

    def _open(self, found: FoundLesson, class_id: str = "") -> None:
        self.app.replace(LiveJoinRoute(found=found, class_id=class_id))

    # Which pupil

    def _offer_names(self, found: FoundLesson, class_id: str) -> None:
        header = Header(self, _("Pick your name"), _("Then type the code on your card."))
        classes = {each.id: each.name for each in found.classes}
        choice = DropDownChoice(
            header.actions, classes, class_id, partial(self._open, found), width=18
        )
        pack_row(ttk.Label(header.actions, text=_("Class")), choice, side="right")
        grid: NameGrid[LivePlayer] = NameGrid(self, partial(self._ask_for_code, found))
        grid.pack(fill="both", expand=True)
        pupils = next(each.pupils for each in found.classes if each.id == choice.value)
        grid.show([(each.name, each) for each in pupils])

    def _ask_for_code(self, found: FoundLesson, person: LivePlayer) -> None:
        app = self.app

        def join(code: str) -> tuple[SignedInPupil, Route]:
            entry = joining.join(app.folder, found.address, AskSalt(person.id), code)
            _choose_opponent(entry.session)
            # The home screen asks a new pupil for their level, and then leads to the homework.
            is_known = not plan_for(entry.session).is_stranger
            has_homework = is_known and pupil_side.waiting_homework(entry.session)
            return entry, PupilHomeworkRoute() if has_homework else HomeRoute()

        def enter(joined: tuple[SignedInPupil, Route]) -> None:
            app.enter(joined[0].session, joined[1])
            PupilLessonBar(app, joined[0])

        ask_for_code(self, person.name, join, enter)
