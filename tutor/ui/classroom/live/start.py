"""Choosing a class and a plan, and starting a lesson. Until then, nothing listens."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tutor.classroom.plans.model import Plan
from tutor.classroom.plans.plan_file import read_plan, shipped_plans
from tutor.classroom.plans.printing import save_plan
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.teaching.lesson_log import LessonLog, LessonLogStore, next_plan
from tutor.classroom.teaching.running_plan import LessonRun
from tutor.course.lesson_store import OWN_PREFIX
from tutor.data.chosen_files import file_name
from tutor.data.settings import LIVE_CLASS
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.plan_page import PlanPreviewPage
from tutor.ui.classroom.live.plan_screens import TeachPlanScreen
from tutor.ui.classroom.live.presenter import LessonPresenter
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open
from tutor.ui.shell.routes import (
    ClassesRoute,
    LessonSummaryRoute,
    PlanSlidesRoute,
    TeachLessonRoute,
)
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    DropDownChoice,
    MenuItem,
    Panel,
    Paragraph,
    box,
    button,
    enable,
    menu_button,
    pack_row,
    toolbar,
)
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

if TYPE_CHECKING:
    from tutor.classroom.live.host import Host

SUMMARIES_LISTED = 40


def open_lesson(app: App) -> Screen:
    if app.state.lesson_bar is None:
        return TeachPlanScreen(app) if app.state.presenter else StartLessonScreen(app)
    from tutor.ui.classroom.live.room_overview import RoomOverviewScreen

    return RoomOverviewScreen(app)


class StartLessonScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        scroller = ScrollableFrame(self, width=420)
        scroller.pack(side="left", fill="y", padx=(0, px(20)))
        self._column = scroller.body
        Paragraph(self._column, _("Teach a lesson"), font=theme.TITLE).pack(fill="x")
        self._plans: dict[str, Plan] = {}
        self._logs: dict[str, list[LessonLog]] = {}

        def load() -> list[Classroom]:
            classrooms = Classroom.all(app.session)
            self._plans = {plan.id: plan for plan in shipped_plans()}
            self._logs = {each.id: LessonLogStore(each).all() for each in classrooms}
            return classrooms

        self.run(load, self._offer)

    def _offer(self, classrooms: list[Classroom]) -> None:
        panel, app = Panel(self._column, theme.MINT), self.app
        panel.pack(fill="x", pady=px(8))
        if not classrooms:
            Paragraph(panel, _("Make a class before you start a lesson.")).pack(fill="x")
            go = partial(app.show, ClassesRoute())
            button(panel, _("Classes"), go, "primary big").pack(fill="x", pady=(px(8), 0))
            return
        names = {each.id: each.name for each in classrooms}
        names |= {"": _("All classes")} if len(names) > 1 else {}
        usual = app.state.class_id or app.session.settings.get(LIVE_CLASS) or classrooms[0].id
        self._class = DropDownChoice(panel, names, usual, self._choose_class)
        self._plan = DropDownChoice(panel, {"": ""}, "", lambda _plan_id: self._show_plan())
        for choice in (self._class, self._plan):
            choice.pack(fill="x", pady=(0, px(6)))
        row = box(panel)
        row.pack(fill="x")
        self._print = button(row, _("Print the plan…"), self._print_plan, icon="printer")
        self._open = button(row, _("Open a plan file…"), self._open_file, "link")
        pack_row(self._print, self._open)
        self._go = button(panel, _("Start lesson"), self._start, "primary big", icon="broadcast")
        self._project = button(panel, _("Start with a projector only"), self._start_alone)
        live = _(
            "Your pupils join from their own computers, over the room's network. "
            "If Windows asks whether Gomoku Tutor may use the network, allow it."
        )
        alone = _("The pupils need no computers. They answer aloud, and play on real boards.")
        for control, note in ((self._go, live), (self._project, alone)):
            control.pack(fill="x", pady=(px(14), px(4)))
            Paragraph(panel, note, muted=True).pack(fill="x")
        row = toolbar(self._column)
        self._earlier = menu_button(row, _("Summaries of earlier lessons"), self._list_summaries)
        pack_row(self._earlier)
        self._page = PlanPreviewPage(self)
        self._page.pack(fill="both", expand=True)
        self._choose_class(self._class.value)

    @property
    def _chosen(self) -> Plan | None:
        return self._plans.get(self._plan.value)

    def _choose_class(self, class_id: str) -> None:
        """A plan sets homework, and has a next one, so it is for one class."""
        logs = self._logs.get(class_id, [])
        self._offer_plans(next_plan(shipped_plans(), logs) if class_id else None)
        for control in (self._plan, self._open):
            enable(control, class_id)
        enable(self._earlier, logs)

    def _offer_plans(self, chosen: Plan | None) -> None:
        taught = {log.plan for log in self._logs.get(self._class.value, []) if log.is_taught}
        titles = {
            plan.id: words.plan_title(plan) + "  √" * (plan.id in taught)
            for plan in self._plans.values()
        }
        self._plan.set_options({"": _("No plan")} | titles, chosen.id if chosen else "")
        self._show_plan()

    def _show_plan(self) -> None:
        self._page.show(self._chosen)
        for control in (self._print, self._project):
            enable(control, self._chosen)

    def _open_file(self) -> None:
        def add(plan: Plan) -> None:
            own = replace(plan, id=OWN_PREFIX + plan.id)
            self._plans[own.id] = own
            self._offer_plans(own)

        if path := ask_to_open(self, "", {_("Lesson plans"): "*.toml *.txt"}):
            self.run(partial(read_plan, path), add)

    def _print_plan(self) -> None:
        if plan := self._chosen:
            name = file_name(words.plan_title(plan)) + ".html"
            self.save_file("", name, partial(save_plan, plan))

    def _list_summaries(self) -> list[MenuItem]:
        class_id, show = self._class.value, self.app.show
        return [
            (
                words.log_title(log),
                partial(show, LessonSummaryRoute(class_id=class_id, log_id=log.id)),
            )
            for log in self._logs[class_id][:SUMMARIES_LISTED]
        ]

    def _start_alone(self) -> None:
        def begin(run: LessonRun) -> None:
            LessonPresenter(self.app, run)
            self.app.show(PlanSlidesRoute())

        self.app.save_setting(LIVE_CLASS, self._class.value)
        self.run(partial(LessonRun, self.app.session, self._class.value, self._chosen), begin)

    def _start(self) -> None:
        app, session, class_id, plan = self.app, self.app.session, self._class.value, self._chosen

        def listen() -> tuple[Host, LessonRun]:
            from tutor.classroom.live.host import Host

            host = Host(session, class_id)
            try:
                return host, LessonRun(session, class_id, plan, host.room)
            except BaseException:
                host.close()
                raise

        def begin(started: tuple[Host, LessonRun]) -> None:
            from tutor.ui.classroom.live.teacher_bar import TeacherLessonBar

            if app.session is not session or app.state.presenter:
                started[0].close()
                return
            TeacherLessonBar(app, *started)
            if app.is_on(TeachLessonRoute):
                app.rebuild()

        def refuse(error: Exception) -> None:
            if self._go.winfo_exists():
                enable(self._go, True)
            app.report(error)

        enable(self._go, False)
        app.save_setting(LIVE_CLASS, class_id)
        # Not the screen's task: a host that has started must be kept, or closed.
        app.run(listen, begin, refuse)
