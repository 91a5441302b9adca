"""The classroom: the screens of teachers and of their pupils."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

ON_ENTER = "classroom.visit:begin"
SCREENS = {
    "homework": Destination(
        "classroom.homework:HomeworkScreen", N_("Homework"), "journal-check", "students"
    ),
    "homework-puzzles": Destination("classroom.homework:HomeworkPuzzlesScreen"),
    "classes": Destination("classroom.classes:ClassesScreen", N_("Classes"), "people", "teachers"),
    "class-roster": Destination("classroom.roster:RosterScreen"),
    "class-assign": Destination("classroom.assign:AssignScreen"),
    "class-attempts": Destination("classroom.attempts:AttemptsScreen"),
    "class-questions": Destination("classroom.questions:QuestionsScreen"),
    "class-cases": Destination("classroom.cases:CasesScreen"),
    "class-projector": Destination("classroom.projector:project"),
    "class-sign-in": Destination("classroom.sign_in:ClassSignInScreen"),
}
