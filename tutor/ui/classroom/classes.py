"""The teacher's home: one class at a time, with its pupils, homework and dashboard."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.roster.classroom import Classroom
from tutor.data.settings import SHOWN_CLASS
from tutor.i18n import N_, _
from tutor.ui.classroom.class_page import BaseClassPage
from tutor.ui.classroom.events.listing import EventsPage
from tutor.ui.classroom.homework.homework_page import ClassHomeworkPage
from tutor.ui.classroom.reports.dashboard import Dashboard
from tutor.ui.classroom.roster.attendance_page import AttendancePage
from tutor.ui.classroom.roster.pupils_page import PupilsPage
from tutor.ui.classroom.roster.sharing import ask_to_share
from tutor.ui.classroom.roster.year_end import ask_to_move_up
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import ClassesRoute, DataFolderRoute, TeachLessonRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import DropDownChoice, button, menu_button, pack_row, toolbar
from tutor.ui.widgets.theme import px

_PAGES: dict[str, tuple[str, Callable[[Screen, Classroom], BaseClassPage]]] = {
    "pupils": (N_("Pupils"), PupilsPage),
    "homework": (N_("Homework"), ClassHomeworkPage),
    "dashboard": (N_("Dashboard"), Dashboard),
    "attendance": (N_("Attendance"), AttendancePage),
    "events": (N_("Events"), EventsPage),
}


class ClassesScreen(Screen):
    def __init__(self, app: App, route: ClassesRoute) -> None:
        super().__init__(app, padding=12)
        self._wanted = route.class_id or app.state.class_id or app.session.settings.get(SHOWN_CLASS)
        self._page_name = route.page or app.state.class_page
        self.page: BaseClassPage | None = None
        self.run(partial(Classroom.all, app.session), self._build)

    def remember(self) -> Route:
        return ClassesRoute()  # the class and page are kept for the whole visit instead

    def _build(self, classrooms: list[Classroom]) -> None:
        if not classrooms:
            self._welcome()
            return
        classroom = next((each for each in classrooms if each.id == self._wanted), classrooms[0])
        self.app.state.class_id, self.app.state.class_page = classroom.id, self._page_name
        bar = toolbar(self)
        names = {each.id: each.name for each in classrooms}
        DropDownChoice(bar, names, classroom.id, self._switch, width=20).pack(
            side="left", padx=(0, px(16))
        )
        for name, (title, _make) in _PAGES.items():
            show = partial(self.app.replace, ClassesRoute(page=name))
            style = "dark" if name == self._page_name else "link"
            pack_row(button(bar, _(title), show, style))
        actions: dict[str, Callable[[], object]] = {
            _("New class…"): self._ask_for_class,
            _("Rename the class…"): partial(self._rename, classroom),
            _("Share or hand over…"): partial(ask_to_share, self, classroom),
            _("End of the school year…"): partial(ask_to_move_up, self, classroom, self._switch),
            _("Change the class code"): partial(self._change, classroom.change_code),
            _("Delete the class…"): partial(self._delete, classroom),
            _("Data folder and backups…"): partial(self.app.show, DataFolderRoute()),
        }
        teach = button(
            bar, _("Teach a lesson"), partial(self.app.show, TeachLessonRoute()), "primary"
        )
        pack_row(teach, menu_button(bar, _("Manage"), actions), side="right")
        ttk.Separator(self).pack(fill="x", pady=(0, px(8)))
        self.page = _PAGES[self._page_name][1](self, classroom)
        self.page.pack(fill="both", expand=True)

    def _welcome(self) -> None:
        box = ttk.Frame(self)
        box.place(relx=0.5, rely=0.42, anchor="center")
        ttk.Label(box, text=_("Start your first class"), font=theme.TITLE).pack()
        text = _(
            "Add your pupils from a list, hand out their sign-in cards, and set homework. "
            "The dashboard then shows what the class needs to learn next."
        )
        label = ttk.Label(box, text=text, wraplength=px(460), justify="center")
        label.configure(foreground=theme.MUTED)
        label.pack(pady=px(12))
        button(box, _("New class…"), self._ask_for_class, "primary", icon="plus-lg").pack()

    def _switch(self, class_id: str, page: str = "") -> None:
        self.app.save_setting(SHOWN_CLASS, class_id)
        self.app.replace(ClassesRoute(class_id=class_id, page=page))

    def _ask_for_class(self) -> None:
        def create(name: str) -> None:
            work = partial(Classroom.create, self.app.session, name)
            self.run(work, lambda classroom: self._switch(classroom.id, "pupils"))

        dialogs.ask_text(self, _("New class"), _("What is the class called?"), create)

    def _rename(self, classroom: Classroom) -> None:
        def rename(name: str) -> None:
            self._change(partial(classroom.rename, name))

        prompt = _("What is the class called?")
        dialogs.ask_text(self, _("Rename the class"), prompt, rename, initial=classroom.name)

    def _delete(self, classroom: Classroom) -> None:
        dialogs.confirm(
            self,
            _("Delete {name}?").format(name=classroom.name),
            _("Its homework and marks are deleted. Its pupils keep their accounts and games."),
            _("Delete"),
            partial(self._change, classroom.delete),
            danger=True,
        )

    def _change(self, change: Callable[[], object]) -> None:
        self.run(change, lambda _result: self.app.rebuild())
