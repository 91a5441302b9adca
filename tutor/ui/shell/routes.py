"""A route for every screen. Tabs stand in the order of this file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.i18n import N_
from tutor.ui.shell.navigation import Route, TabDefinition

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from accounts import Account
    from gomoku import Color, Position, Rule, Symmetry
    from records import GameRecord
    from tutor.classroom.events.model import Event
    from tutor.classroom.homework.model import Homework, PupilHomeworkProgress
    from tutor.classroom.live.joining import FoundLesson
    from tutor.classroom.reports.class_games import PupilGameSummary
    from tutor.classroom.reports.class_report import ClassReport, MistakeExample, PupilReport
    from tutor.coach.analysis.opening_decisions import TournamentOpening
    from tutor.coach.analysis.review import Review
    from tutor.common.concepts import Concept, PositionTrait
    from tutor.course.exercise_flow import HelpLimits
    from tutor.course.exercises import Attempt
    from tutor.course.lesson_draft import LessonDraft
    from tutor.course.lessons import Lesson
    from tutor.home.placement import PlacementTest
    from tutor.library.study import Study
    from tutor.play.game import GameTerms


class BaseSlidesRoute(Route):
    index: int | None = None  # the slide to come back to


# Home


class HomeRoute(Route):
    name, screen = "home", "home.screen:HomeScreen"
    tab = TabDefinition(N_("Home"), "house", "learners")


class WelcomeRoute(Route):
    name, screen = "welcome", "home.welcome:WelcomeScreen"
    has_homework: bool = False


class PlacementTestRoute(Route):
    name, screen = "placement", "home.placement:PlacementTestScreen"
    placement: PlacementTest | None = None


class RulesIntroRoute(Route):
    name, screen = "first-five", "home.rules_tutorial:RulesIntroScreen"
    step: int = 0


# Play


class PlayRoute(Route):
    name, screen = "play", "play.screen:PlayScreen"
    tab = TabDefinition(N_("Play"), "play-circle")
    position: Position | None = None
    side: Color | None = None
    terms: GameTerms | None = None
    returning: bool = False


# Coach


class ReviewRoute(Route):
    name, screen = "review", "coach.screen:ReviewScreen"
    gives_help = True
    position: Position | None = None
    owner_id: str | None = None
    number: int | None = None
    page: int = 0
    side: Color | None = None
    game_id: str = ""
    student: Color | None = None
    black: str = ""
    white: str = ""
    played_at: float | None = None
    tournament_opening: TournamentOpening | None = None


# Course


class RetryMistakesRoute(Route):
    name, screen = "retry", "course.retry_mistakes:RetryMistakesScreen"
    review: Review | None = None
    side: Color | None = None
    limit: int | None = None
    trait: PositionTrait | None = None
    is_look: bool = False


class CourseRoute(Route):
    name, screen = "lessons", "course.lessons:CourseScreen"
    tab = TabDefinition(N_("Lessons"), "book")


class LessonRoute(Route):
    name, screen = "lesson", "course.lesson:LessonScreen"
    lesson_id: str = ""
    lesson: Lesson | None = None
    rule: Rule | None = None
    step: int | None = None
    solved: frozenset[str] = frozenset()
    on_attempt: Callable[[Attempt], object] | None = None
    limits: HelpLimits | None = None


class LessonEditorRoute(Route):
    name, screen = "lesson-editor", "classroom.lesson_editor:LessonEditorScreen"
    lesson: Lesson | None = None
    position: Position | None = None
    draft: LessonDraft | None = None


class StageTestRoute(Route):
    name, screen = "stage-test", "course.stage_test:StageTestScreen"
    test: Lesson
    following: Lesson | None = None


class PuzzlesRoute(Route):
    name, screen = "puzzles", "course.puzzles:PuzzleHomeScreen"
    tab = TabDefinition(N_("Puzzles"), "puzzle")


class SolvePuzzlesRoute(Route):
    name, screen = "puzzle-set", "course.puzzle_set:SolvePuzzlesScreen"
    topic: Concept | None = None
    count: int | None = None
    puzzle_ids: Sequence[str] = ()
    features: Sequence[PositionTrait] = ()


class PuzzleRushRoute(Route):
    name, screen = "rush", "course.puzzle_rush:PuzzleRushScreen"


class OpeningListRoute(Route):
    name, screen = "openings", "course.openings:OpeningListScreen"


class OpeningDetailRoute(Route):
    name, screen = "opening", "course.opening:OpeningDetailScreen"
    gives_help = True
    code: str = "D4"


class OpeningDrillRoute(Route):
    name, screen = "drill", "course.opening_drill:OpeningDrillScreen"
    drill: Lesson | None = None


class CreateOpeningDrillRoute(Route):
    name, screen = "new-drill", "course.new_opening_drill:CreateOpeningDrillScreen"
    record: GameRecord | None = None
    node: int = 0


class ProgressRoute(Route):
    name, screen = "progress", "course.progress:ProgressScreen"
    tab = TabDefinition(N_("Progress"), "graph-up", shown="later")
    user_id: str | None = None


# Library


class RecordsRoute(Route):
    name, screen = "records", "library.records_screen:open_records"
    tab = TabDefinition(N_("Records"), "collection", shown="later")
    owner_id: str | None = None
    on_pick: Callable[[GameRecord], object] | None = None
    class_id: str = ""
    in_bin: bool = False
    filters: dict[str, Any] | None = None
    selected: str = ""


class StudyRoute(Route):
    name, screen = "study", "library.study:StudyScreen"
    tab = TabDefinition(N_("Study"), "diagram-3", shown="later")
    gives_help = True
    game_id: str = ""
    owner_id: str | None = None
    record: GameRecord | None = None
    position: Position | None = None
    node: int | None = None
    study: Study | None = None
    editing: bool | None = None  # By default a stored game opens in the viewer.
    with_annotation: bool = True
    symmetry: Symmetry | None = None


class PositionEditorRoute(Route):
    name, screen = "editor", "library.position_editor:PositionEditorScreen"
    gives_help = True
    position: Position | None = None
    on_done: Callable[[Position], object] | None = None


class PositionSearchRoute(Route):
    name, screen = "explorer", "library.position_search:PositionSearchScreen"
    gives_help = True
    position: Position | None = None
    owner_id: str | None = None


class StudySlidesRoute(BaseSlidesRoute):
    name, screen = "projector", "library.projector:project"
    gives_help = True
    study: Study


# Classroom


class PupilHomeworkRoute(Route):
    name, screen = "homework", "classroom.homework.pupil_homework:PupilHomeworkScreen"
    tab = TabDefinition(N_("Homework"), "journal-check", "pupils")


class HomeworkPuzzlesRoute(Route):
    name, screen = "homework-puzzles", "classroom.homework.pupil_homework:HomeworkPuzzlesScreen"
    homework_id: str
    index: int | None = None


class ClassesRoute(Route):
    name, screen = "classes", "classroom.classes:ClassesScreen"
    tab = TabDefinition(N_("Classes"), "people", "teachers")
    class_id: str = ""
    page: str = ""


class AddPupilsRoute(Route):
    name, screen = "class-roster", "classroom.roster.add_pupils:AddPupilsScreen"
    class_id: str
    text: str = ""


class AssignHomeworkRoute(Route):
    name, screen = "class-assign", "classroom.homework.assign:AssignHomeworkScreen"
    class_id: str


class HomeworkAttemptsRoute(Route):
    name, screen = "class-attempts", "classroom.homework.attempts:HomeworkAttemptsScreen"
    pupil: Account
    work: PupilHomeworkProgress


class ClassQuestionsRoute(Route):
    name, screen = "class-questions", "classroom.homework.question_results:QuestionResultsScreen"
    class_id: str
    homework: Homework
    item: str = ""


class MistakeExamplesRoute(Route):
    name, screen = "class-cases", "classroom.reports.heat_map_details:MistakeExamplesScreen"
    report: ClassReport
    row: PupilReport | None
    concept: Concept | None
    game_id: str = ""


class PupilGameReviewRoute(ReviewRoute):
    """For the pupil's teacher, who may be at `index` on a way through several `games`."""

    screen = "classroom.reports.pupil_review:PupilGameReviewScreen"
    games: Sequence[PupilGameSummary] = ()
    index: int = 0

    @classmethod
    def among(cls, games: Sequence[PupilGameSummary], index: int) -> PupilGameReviewRoute:
        game = games[index]
        return cls(
            game_id=game.entry.id,
            owner_id=game.pupil.id,
            number=game.moment.number if game.moment else game.entry.length,
            side=game.side,
            games=games,
            index=index,
        )


class MistakeSlidesRoute(BaseSlidesRoute):
    name, screen = "class-projector", "classroom.reports.projector:project"
    title: str
    slides: Sequence[MistakeExample]


class ClassSignInRoute(Route):
    name, screen = "class-sign-in", "classroom.roster.sign_in:ClassSignInScreen"
    class_id: str = ""


# Live


class TeachLessonRoute(Route):
    name, screen = "live", "classroom.live.start:open_lesson"
    tab = TabDefinition(N_("Live"), "broadcast", "teachers")
    is_live = True


class PlanSlidesRoute(Route):
    name, screen = "live-slides", "classroom.live.plan_screens:PlanSlidesScreen"
    is_live = True


class LessonSummaryRoute(Route):
    name, screen = "live-summary", "classroom.live.summary:LessonSummaryScreen"
    class_id: str
    log_id: str


class LiveBoardRoute(Route):
    name, screen = "live-board", "classroom.live.teacher_board:TeacherBoardScreen"
    is_live = True


class WatchPupilRoute(Route):
    name, screen = "live-pupil", "classroom.live.pupil_board:WatchPupilScreen"
    is_live = True
    pupil_id: str


class LiveProjectorRoute(BaseSlidesRoute):
    name, screen = "live-projector", "classroom.live.pupil_board:PupilBoardProjector"
    is_live = True
    pupil_id: str


class JoinCodeSlideRoute(BaseSlidesRoute):
    name, screen = "live-code", "classroom.live.join_code:project_code"
    is_live = True


class LiveJoinRoute(Route):
    name, screen = "live-join", "classroom.live.join:JoinScreen"
    is_live = True
    code: str = ""  # as typed on the first screen
    found: FoundLesson | None = None
    class_id: str = ""


class LiveSharedBoardRoute(Route):
    name, screen = "live-shown", "classroom.live.teacher_board_for_pupil:SharedBoardScreen"
    is_live = True


class InviteClassmateRoute(Route):
    name, screen = "live-classmates", "classroom.live.invitations:InviteClassmateScreen"
    is_live = True


class LiveGameRoute(Route):
    name, screen = "live-game", "classroom.live.game:LiveGameScreen"
    is_live = True


# Events


class EventRoute(Route):
    name, screen = "event", "classroom.events.screen:EventScreen"
    event_id: str
    number: int = 0


class EventProjectorRoute(BaseSlidesRoute):
    name, screen = "event-projector", "classroom.events.slides:EventProjector"
    event: Event
    number: int


# Lab


class LabRoute(Route):
    name, screen = "lab", "lab.page:open_page"
    tab = TabDefinition(N_("Lab"), "cpu", shown="advanced")
    gives_help = True
    page: str = ""
    position: Position | None = None


# Account


class SignInRoute(Route):
    name, screen = "sign-in", "account.sign_in:SignInScreen"
    username: str = ""


class RegisterRoute(Route):
    name, screen = "register", "account.register:RegisterScreen"
    username: str = ""


class ForgotPasswordRoute(Route):
    name, screen = "recover", "account.register:ForgotPasswordScreen"
    username: str = ""


class AccountRoute(Route):
    name, screen = "account", "account.account_page:AccountScreen"


# Data


class DataFolderRoute(Route):
    name, screen = "data-folder", "data.folder:DataFolderScreen"


ROUTES: dict[str, type[Route]] = {
    route.name: route
    for route in (*Route.__subclasses__(), *BaseSlidesRoute.__subclasses__())
    if route is not BaseSlidesRoute
}
TABS: dict[Route, TabDefinition] = {route(): route.tab for route in ROUTES.values() if route.tab}
