"""What the wall shows of a pupil's window: the screen's name, its board, and wrong tries."""

from tutor.classroom.live.messages import PupilActivity
from tutor.course.exercise_flow import ExerciseInProgress, ExerciseStatus
from tutor.ui.classroom.live.shared_widgets import board_on, within
from tutor.ui.course.exercise_view import ExerciseView
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import LiveGameRoute, PlayRoute


class PupilActivityReporter:
    """It looks at the widgets, so that no screen need know of the lesson."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._practice: ExerciseInProgress | None = None
        self._was_refuted, self._wrong_tries = False, 0

    def activity(self) -> PupilActivity:
        app, name = self._app, self._app.route.name
        # The host has a game's board.
        if app.is_on(LiveGameRoute) or (board := board_on(app)) is None:
            return PupilActivity(name, shows_game=app.is_on(LiveGameRoute))
        practice = next((view.practice for view in within(app.screen, ExerciseView)), None)
        if practice is None:
            awaits_move = app.is_on(PlayRoute) and bool(board.hover and board.position.moves)
            return PupilActivity(name, board.position, awaits_move)
        if practice is not self._practice:
            self._practice, self._was_refuted, self._wrong_tries = practice, False, 0
        is_refuted = practice.state is ExerciseStatus.REFUTED
        self._wrong_tries += is_refuted and not self._was_refuted
        self._was_refuted = is_refuted
        return PupilActivity(name, board.position, not practice.is_over, self._wrong_tries)
