"""The screens for lessons, puzzles, openings and progress."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS = {
    "retry": Destination("course.retry:RetryScreen"),
    "lessons": Destination("course.lessons:CourseScreen", N_("Lessons"), "book"),
    "lesson": Destination("course.lesson:LessonScreen"),
    "stage-test": Destination("course.stage_test:StageTestScreen"),
    "puzzles": Destination("course.puzzles:PuzzleHomeScreen", N_("Puzzles"), "puzzle"),
    "puzzle-set": Destination("course.puzzle_set:PuzzleSetScreen"),
    "rush": Destination("course.rush:RushScreen"),
    "openings": Destination("course.openings:OpeningsScreen"),
    "drill": Destination("course.drill:DrillScreen"),
    "new-drill": Destination("course.new_drill:NewDrillScreen"),
    "progress": Destination("course.progress:ProgressScreen", N_("Progress"), "graph-up"),
}
