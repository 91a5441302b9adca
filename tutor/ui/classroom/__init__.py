"""The classroom: the screens of teachers and of their pupils."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

ON_ENTER = "classroom.visit:begin"
SCREENS = {
    "homework": Destination(
        "classroom.homework.pupil_homework:HomeworkScreen",
        N_("Homework"),
        "journal-check",
        "students",
    ),
    "homework-puzzles": Destination("classroom.homework.pupil_homework:HomeworkPuzzlesScreen"),
    "classes": Destination("classroom.classes:ClassesScreen", N_("Classes"), "people", "teachers"),
    "class-roster": Destination("classroom.roster.add_pupils:RosterScreen"),
    "class-assign": Destination("classroom.homework.assign:AssignScreen"),
    "class-attempts": Destination("classroom.homework.attempts:AttemptsScreen"),
    "class-questions": Destination("classroom.homework.questions:QuestionsScreen"),
    "class-cases": Destination("classroom.reports.cases:CasesScreen"),
    "class-projector": Destination("classroom.reports.projector:project"),
    "class-sign-in": Destination("classroom.roster.sign_in:ClassSignInScreen"),
}
