"""Six positions that find a pupil's starting point."""

from tutor.course.exercise_flow import ONE_TRY
from tutor.course.exercises import Attempt
from tutor.course.stages import stages
from tutor.data.settings import COURSE_START, FIRST_LEVEL
from tutor.home.placement import STEPS, PlacementTest
from tutor.i18n import N_, _
from tutor.play.opponents import character_of_level
from tutor.ui.course.exercise_screen import AHEAD, SEEN, BaseExerciseScreen
from tutor.ui.course.message_page import IntroOrResultPage
from tutor.ui.home.welcome import start_at
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import HomeRoute, PlacementTestRoute
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.controls import Paragraph


class PlacementTestScreen(BaseExerciseScreen):
    PLACE, NEXT, LAST = N_("Position {number} of {total}"), N_("Next position"), N_("Finish")

    def __init__(self, app: App, route: PlacementTestRoute) -> None:
        super().__init__(app)
        self.run(lambda: route.placement or PlacementTest(), self._start)

    def remember(self) -> Route:
        return PlacementTestRoute(placement=self.placement) if self.total else self.app.route

    def _start(self, placement: PlacementTest) -> None:
        self.placement = placement
        self.begin(_("Find your level"), len(STEPS), len(placement.answers))

    def build_panel(self) -> None:
        note = _("You have one try at each. If you do not know, just go on.")
        Paragraph(self.view.bottom, note, muted=True, font=theme.LARGE).pack(fill="x")

    def open_step(self) -> None:
        self.view.start(self.placement.puzzle.exercise(), ONE_TRY)

    def color(self, index: int) -> str:
        return SEEN if index < self.index else AHEAD

    def note(self, attempt: Attempt) -> None:
        self.placement.answer(attempt.score == 1)

    def turn(self, direction: int = 1) -> None:
        self.view.finish()
        if self.index not in self.attempts:  # To pass a position is to miss it.
            self.placement.answer(False)
        super().turn(direction)

    def finish(self) -> None:
        placement = self.placement
        start_at(self.app, placement.rating)
        settings = self.app.session.settings
        opponent = character_of_level(settings.get(FIRST_LEVEL))
        stage = next(it for it in stages() if it.id == settings.get(COURSE_START))
        solved = _("You solved {solved} of {total}.")
        IntroOrResultPage(
            self,
            [("flag-fill", theme.PRIMARY)],
            _("Here is where you start"),
            solved.format(solved=sum(placement.answers), total=len(STEPS)),
            _("Your first opponent: {name}").format(name=opponent.name),
            _("Your first lessons: {title}").format(title=stage.title),
        ).offer(_("Continue"), HomeRoute())
        sounds.play("success")
