"""The screens for puzzles, lessons and progress."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS = {
    "retry": Destination("course.retry:RetryScreen"),
    "lessons": Destination("course.lessons:LessonListScreen", N_("Lessons"), "book"),
    "lesson": Destination("course.lesson:LessonScreen"),
    "puzzles": Destination("course.puzzles:PuzzleScreen", N_("Puzzles"), "puzzle"),
    "progress": Destination("course.progress:ProgressScreen", N_("Progress"), "graph-up"),
}
