"""A lesson in the teacher's window, live or not. It outlives the screens that show it."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from gomoku import ExplainedError
from tutor import i18n
from tutor.classroom.events.lesson_plan_swiss import event_of
from tutor.classroom.events.model import Event
from tutor.classroom.plans.model import GameStep, HomeworkStep, QuestionStep
from tutor.classroom.teaching.lesson_log import TITLE_STEP
from tutor.classroom.teaching.running_plan import LessonRun
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.plan_slides import Picture, slide_of
from tutor.ui.classroom.live.shared_widgets import Poller
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.projector import Slide, SlideView, toggle_full_screen
from tutor.ui.shell.routes import EventRoute, LessonSummaryRoute, PlanSlidesRoute, TeachLessonRoute
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.theme import px

NEXT_KEYS, BACK_KEYS = ("<Next>", "<Right>"), ("<Prior>", "<Left>")  # a clicker sends either


class LessonPresenter:
    """Most projectors copy the teacher's screen, so `shows_notes` is off until they ask.

    A live lesson has a `code` to show, and its own way to `end_room` before `finish`.
    """

    def __init__(
        self,
        app: App,
        run: LessonRun,
        code: Picture | None = None,
        end_room: Callable[[], object] | None = None,
    ) -> None:
        self.app, self.run, self._code = app, run, code
        self.ask_to_end = end_room or self.finish
        self.shows_notes, self.lesson_code = False, ""
        self._worker = ThreadPoolExecutor(1, "lesson")
        self._window: tk.Toplevel | None = None
        app.state.presenter = self

    def change(self, work: Callable[[], Any], then: Callable[[Any], object] = bool) -> None:
        """Change the lesson, off Tk's thread and in the order of the clicks."""
        outcome = self._worker.submit(work)
        self.app.run(outcome.result, then)

    def look(self) -> object:
        """It changes whenever what is shown of the plan may have."""
        run, room = self.run, self.run.room
        live = (room.moment(), room.controls) if room else None
        return run.log, run.tried, live, self.shows_notes, i18n.language()

    def slide(self) -> Slide:
        return slide_of(self.run, self._code)

    @property
    def title(self) -> str:
        return words.plan_title(self.run.plan) if self.run.plan else ""

    @property
    def slide_title(self) -> str:
        """With the lesson code, for a pupil who is late or whose computer has restarted."""
        return self.title + (f"\n{_('Lesson code')} {self.lesson_code}" if self.lesson_code else "")

    def next_words(self) -> str:
        run, step = self.run, self.run.step
        if run.is_interrupted:
            return _("Show this step again")
        if run.is_at_end:
            return _("End lesson")
        if run.has_more_stages:
            if isinstance(step, QuestionStep) or (run.exercise and not run.exercise[1]):
                return _("Next: show the answer")
            if isinstance(step, GameStep):
                return _("Next: open the event") if step.is_round else _("Next: start the games")
            if isinstance(step, HomeworkStep):
                return _("Next: set the homework")
        return _("Next")

    def next(self) -> None:
        run, room, go_on = self.run, self.run.room, partial(self.change, self.run.next)
        games = room.referee.games() if room else []
        playing = sum(not (game.verdict or game.terms.event) for game in games)
        if run.is_at_end:
            self.ask_to_end()
        elif room and playing and run.terms and not (run.has_more_stages or run.is_interrupted):

            def call_off() -> None:
                self.change(room.referee.call_off_friendlies)
                go_on()

            title = _("Games still being played: {count}").format(count=playing)
            message = _("Games that are called off are kept, with no result.")
            dialog = dialogs.Dialog(self.app.root, title, message, width=520)
            dialog.add_button(_("Call them off"), call_off)
            dialog.add_button(_("Go on while they finish"), go_on)
            dialog.add_button(_("Wait for them"), default=True)
        else:
            is_round = isinstance(run.step, GameStep) and run.step.is_round
            if is_round and run.has_more_stages and not run.is_interrupted:
                self.change(partial(event_of, run), self._open_event)
            if run.log.step == TITLE_STEP and not self.shows_notes:
                self.app.open_tab(PlanSlidesRoute())
            go_on()

    def _open_event(self, event: Event) -> None:
        self.app.show(EventRoute(event_id=event.id))

    def back(self) -> None:
        self.change(self.run.back)

    def finish(self) -> None:
        app, run = self.app, self.run
        self.close()
        app.state.presenter = None
        route: Route = TeachLessonRoute()
        try:
            for class_id in run.finish()[:1]:
                route = LessonSummaryRoute(class_id=class_id, log_id=run.log.id)
        except ExplainedError as error:
            app.report(error)
        if timer := app.state.backup_timer:
            timer.back_up(at_once=True)
        if app.route.is_live:
            app.replace(route)

    def open_window(self) -> None:
        """For a projector that is a second screen. The teacher drags the window there."""
        if self._window and self._window.winfo_exists():
            self._window.lift()
            return
        self._window = window = tk.Toplevel(self.app.root, padx=px(12), pady=px(12))
        window.configure(background=theme.BACKGROUND)
        window.title(_("Drag me to the projector, then double-click"))
        window.geometry(f"{px(900)}x{px(520)}")
        view = SlideView(window, self.slide_title)
        for keys, action in (
            (NEXT_KEYS, self.next),
            (BACK_KEYS, self.back),
            (("<F11>", "<Double-Button-1>"), partial(toggle_full_screen, window)),
            (("<Escape>",), partial(window.attributes, "-fullscreen", False)),
        ):
            for key in keys:
                window.bind(key, partial(_on_key, action))
        self.follow(view)

    def follow(self, view: SlideView) -> None:
        """Keep a view on the current slide, which is drawn again only when it differs."""

        def draw() -> None:
            if drawn != [slide := self.slide()]:
                drawn[:] = [slide]
                view.show(slide)

        drawn: list[Slide] = []
        Poller(view, self.look, draw)

    def close(self) -> None:
        self._worker.shutdown()
        if self._window:
            self._window.destroy()


def _on_key(action: Callable[[], object], _event: object) -> None:
    action()
