"""Six positions that find a pupil's starting point."""

from tutor.course.exercises import Attempt
from tutor.course.stages import stages
from tutor.data.settings import COURSE_START, FIRST_LEVEL
from tutor.home.placement import STEPS, Placement
from tutor.i18n import _
from tutor.play.opponents import character_of_level
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.course.steps import AHEAD, SEEN, ProgressHeading
from tutor.ui.home.welcome import start_at
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import HomeRoute, PlacementRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.controls import Panel, Paragraph, button, label
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.theme import px


class PlacementScreen(Screen):
    def __init__(self, app: App, route: PlacementRoute) -> None:
        super().__init__(app)
        self.placement = route.placement
        self._has_answered = False
        self.run(lambda: route.placement or Placement(), self._begin)

    def remember(self) -> Route:
        return PlacementRoute(placement=self.placement)

    def _begin(self, placement: Placement) -> None:
        self.placement = placement
        self.view = ExerciseView(self, on_attempt=self._mark, on_next=self._next)
        self.view.pack(fill="both", expand=True)
        self._heading = ProgressHeading(self.view.top, _("Find your level"))
        note = _("You have one try at each. If you do not know, just go on.")
        Paragraph(self.view.bottom, note, muted=True, font=theme.LARGE).pack(fill="x")
        self._ask(placement)

    def _ask(self, placement: Placement) -> None:
        if placement.is_over:
            self.view.destroy()
            self._finish(placement)
            return
        place = _("Position {number} of {total}")
        done = len(placement.answers)
        track = [SEEN if index < done else AHEAD for index in range(len(STEPS))]
        self._heading.show(place.format(number=done + 1, total=len(STEPS)), track, done)
        self.view.start(placement.puzzle.exercise(), max_hints=0, max_undos=0)
        self._has_answered = False

    def _mark(self, attempt: Attempt | None) -> None:
        if self.placement and not self._has_answered:
            self._has_answered = True
            self.placement.answer(bool(attempt and attempt.score == 1))

    def _next(self) -> None:
        self.view.finish()
        self._mark(None)
        if self.placement:
            self._ask(self.placement)

    def _finish(self, placement: Placement) -> None:
        start_at(self.app, placement.rating)
        settings = self.app.session.settings
        rival = character_of_level(settings.get(FIRST_LEVEL))
        stage = next(it for it in stages() if it.id == settings.get(COURSE_START))
        page = Panel(self, theme.MINT, padding=32)
        page.pack(expand=True)
        picture = label(page)
        picture.configure(image=face(rival.face, 130, "glad"))
        picture.pack()
        label(page, _("Here is where you start"), theme.TITLE).pack(pady=px(8))
        for line in (
            _("You solved {solved} of {total}.").format(
                solved=sum(placement.answers), total=len(STEPS)
            ),
            _("Your first opponent: {name}").format(name=rival.name),
            _("Your first lessons: {title}").format(title=stage.title),
        ):
            label(page, line, theme.LARGE).pack(pady=px(2))
        go = button(page, _("Continue"), lambda: self.app.replace(HomeRoute()), "primary big")
        go.pack(fill="x", pady=(px(16), 0))
        sounds.play("success")
