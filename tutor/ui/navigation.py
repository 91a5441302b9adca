"""Every screen, by name. A screen's module is imported when it is first shown."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from tutor.i18n import N_

if TYPE_CHECKING:
    from tutor.services.session import Session
    from tutor.ui.screen import Screen

HOME = "play"
SIGN_IN = "sign-in"


@dataclass(frozen=True)
class Destination:
    """`target` is "module:Class" below `tutor.ui`. One with a `title` has a tab in the top bar.

    `icon` names a Bootstrap icon. `audience` only hides a tab: the services check permissions.
    """

    target: str
    title: str = ""
    icon: str = ""
    audience: Literal["everyone", "members", "students", "teachers"] = "everyone"

    def load(self) -> Callable[..., Screen]:
        module, _colon, name = self.target.partition(":")
        screen: Callable[..., Screen] = getattr(importlib.import_module(f"tutor.ui.{module}"), name)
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
    "review": Destination("review.screen:ReviewScreen"),
    "retry": Destination("review.retry:RetryScreen"),
    #
    # Learning
    "lessons": Destination("learning.lessons:LessonListScreen", N_("Lessons"), "book"),
    "lesson": Destination("learning.lesson:LessonScreen"),
    "puzzles": Destination("learning.puzzles:PuzzleScreen", N_("Puzzles"), "puzzle"),
    "progress": Destination("learning.progress:ProgressScreen", N_("Progress"), "graph-up"),
    #
    # Records
    "records": Destination("records.library:LibraryScreen", N_("Records"), "collection"),
    "study": Destination("records.study:StudyScreen", N_("Study"), "diagram-3"),
    "editor": Destination("records.editor:EditorScreen"),
    "explorer": Destination("records.explorer:ExplorerScreen"),
    "projector": Destination("records.projector:ProjectorScreen"),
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
    "class-projector": Destination("classroom.projector:ProjectorScreen"),
    "class-sign-in": Destination("classroom.sign_in:ClassSignInScreen"),
    "data-folder": Destination("classroom.data_folder:DataFolderScreen"),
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
