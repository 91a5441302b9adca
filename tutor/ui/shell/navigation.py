"""Every screen, by name. A screen's module is imported when it is first shown."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from tutor.data.session import Session
from tutor.i18n import N_

HOME = "play"
SIGN_IN = "sign-in"


class Page(Protocol):
    """What the shell asks of the screen that it shows. `Screen` explains each part."""

    arguments: dict[str, Any]
    shortcuts: dict[str, Callable[[], object]]

    def remember(self) -> dict[str, Any]: ...
    def on_show(self) -> None: ...
    def on_leave(self) -> None: ...
    def may_leave(self, leave: Callable[[], None]) -> bool: ...
    def pack(self, *, fill: Literal["both"], expand: bool) -> object: ...
    def focus_set(self) -> None: ...


class Navigator(Protocol):
    """What the top bar needs of the app."""

    session: Session
    signed_in: bool

    @property
    def can_go_back(self) -> bool: ...
    @property
    def tab(self) -> str: ...
    def back(self) -> None: ...
    def open_tab(self, name: str) -> None: ...
    def set_language(self, code: str) -> None: ...


@dataclass(frozen=True)
class Destination:
    """`target` is "module:Class" below `tutor.ui`. One with a `title` has a tab in the top bar.

    `icon` names a Bootstrap icon. `audience` only hides a tab: the features check permissions.
    """

    target: str
    title: str = ""
    icon: str = ""
    audience: Literal["everyone", "members", "students", "teachers"] = "everyone"

    def load(self) -> Callable[..., Page]:
        module, _colon, name = self.target.partition(":")
        screen: Callable[..., Page] = getattr(importlib.import_module(f"tutor.ui.{module}"), name)
        return screen

    def has_tab_for(self, session: Session) -> bool:
        member = not session.is_guest
        admitted = {
            "everyone": True,
            "members": member,
            "students": member and not session.is_teacher,
            "teachers": session.is_teacher,
        }
        return bool(self.title) and admitted[self.audience]


SCREENS: dict[str, Destination] = {
    # Playing
    HOME: Destination("play.screen:PlayScreen", N_("Play"), "play-circle"),
    "review": Destination("coach.screen:ReviewScreen"),
    "retry": Destination("course.retry:RetryScreen"),
    #
    # Learning
    "lessons": Destination("course.lessons:LessonListScreen", N_("Lessons"), "book"),
    "lesson": Destination("course.lesson:LessonScreen"),
    "puzzles": Destination("course.puzzles:PuzzleScreen", N_("Puzzles"), "puzzle"),
    "progress": Destination("course.progress:ProgressScreen", N_("Progress"), "graph-up"),
    #
    # Records
    "records": Destination("library.library:LibraryScreen", N_("Records"), "collection"),
    "study": Destination("library.study:StudyScreen", N_("Study"), "diagram-3"),
    "editor": Destination("library.editor:EditorScreen"),
    "explorer": Destination("library.explorer:ExplorerScreen"),
    "projector": Destination("library.projector:project"),
    #
    # The classroom
    "homework": Destination(
        "classroom.homework:HomeworkScreen", N_("Homework"), "journal-check", "students"
    ),
    "homework-puzzles": Destination("classroom.homework:HomeworkPuzzlesScreen"),
    "classes": Destination("classroom.classes:ClassesScreen", N_("Classes"), "people", "teachers"),
    "class-roster": Destination("classroom.roster:RosterScreen"),
    "class-assign": Destination("classroom.assign:AssignScreen"),
    "class-attempts": Destination("classroom.attempts:AttemptsScreen"),
    "class-cases": Destination("classroom.cases:CasesScreen"),
    "class-projector": Destination("classroom.projector:project"),
    "class-sign-in": Destination("classroom.sign_in:ClassSignInScreen"),
    "data-folder": Destination("data.folder:DataFolderScreen"),
    #
    # The lab
    "lab": Destination("lab.page:open_page", N_("Lab"), "cpu"),
    #
    # Accounts
    SIGN_IN: Destination("account.sign_in:SignInScreen"),
    "register": Destination("account.register:RegisterScreen"),
    "recover": Destination("account.register:RecoverScreen"),
    "account": Destination("account.profile:AccountScreen"),
}
