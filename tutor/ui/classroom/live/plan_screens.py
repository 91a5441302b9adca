"""A plan as it runs: as slides alone, or beside the teacher's notes."""

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point, Position
from tutor.classroom.live.errors import LiveError
from tutor.classroom.plans.model import ExerciseStep, GameStep
from tutor.classroom.plans.printing import replies_to, teacher_notes
from tutor.classroom.reports.worksheet import answer_text
from tutor.classroom.teaching.lesson_log import TITLE_STEP
from tutor.common.game_words import legible
from tutor.i18n import _
from tutor.ui.classroom.live.class_table import PupilStatusTable
from tutor.ui.classroom.live.presenter import BACK_KEYS, NEXT_KEYS, LessonPresenter
from tutor.ui.classroom.live.shared_widgets import Poller
from tutor.ui.shell.app import App
from tutor.ui.shell.projector import SlideView
from tutor.ui.shell.routes import PlanSlidesRoute, TeachLessonRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import (
    Header,
    MenuItem,
    Panel,
    Paragraph,
    Switch,
    button,
    enable,
    menu_button,
    pack_if,
    pack_row,
    toolbar,
)
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.shortening import shortened
from tutor.ui.widgets.theme import px

NOTES_WIDTH = 400
MENU_LETTERS = 40


def _presenter(app: App) -> LessonPresenter:
    if not isinstance(presenter := app.state.presenter, LessonPresenter):
        raise LiveError("The lesson is over.")
    return presenter


def _try_stone(presenter: LessonPresenter, point: Point) -> None:
    presenter.change(partial(presenter.run.try_stone, point))


def _add_next(screen: Screen, parent: ttk.Frame, presenter: LessonPresenter) -> None:
    """Back and Next at the bottom of `parent`, and their keys."""

    def press(action: Callable[[], object]) -> None:
        screen.focus_set()  # a focused button would take the space bar too
        action()

    def draw() -> None:
        go_on.configure(text=presenter.next_words())
        enable(back, presenter.run.log.step != TITLE_STEP)

    row = toolbar(parent, bottom=True)
    back = button(row, _("Previous"), partial(press, presenter.back))
    go_on = button(row, "-", partial(press, presenter.next), "primary big")
    back.pack(side="left", fill="y", padx=(0, px(6)))
    go_on.pack(fill="x")
    for keys, action in ((NEXT_KEYS, presenter.next), (BACK_KEYS, presenter.back)):
        for key in keys:
            screen.key(key, action)
    Poller(row, presenter.look, draw)


class PlanSlidesScreen(Screen):
    """For a projector that copies the teacher's screen."""

    def __init__(self, app: App) -> None:
        presenter = _presenter(app)
        super().__init__(app, padding=12)
        view = SlideView(self, presenter.slide_title, partial(_try_stone, presenter))
        self.board = view.board
        leave = partial(app.replace, TeachLessonRoute())
        row = toolbar(view.side, bottom=True)
        pack_row(button(row, _("Teacher's view (Esc)"), leave, "link"))
        _add_next(self, view.side, presenter)
        self.key("<Escape>", leave)
        self.key("<space>", presenter.next)
        presenter.follow(view)

    def on_show(self) -> None:
        self.app.fill_screen(True)

    def on_leave(self) -> None:
        self.app.fill_screen(False)


class TeachPlanScreen(Screen):
    """The teacher's view of a lesson that has no room."""

    def __init__(self, app: App) -> None:
        presenter = _presenter(app)
        super().__init__(app, padding=10)
        header = Header(self, presenter.title)
        pack_row(button(header.actions, _("End lesson"), presenter.ask_to_end, "danger outline"))
        PlanStepView(self, presenter)


class PlanStepView(ttk.Frame):
    """The step and its notes, beside its board, the class's table, or `pupils`, for the wall."""

    def __init__(self, screen: Screen, presenter: LessonPresenter) -> None:
        super().__init__(screen)
        self._presenter, self._run = presenter, presenter.run
        side = ttk.Frame(self)
        side.pack(side="right", fill="y", padx=(px(16), 0))
        self._add_tools(side, screen.app)
        _add_next(screen, side, presenter)
        scroller = ScrollableFrame(side, width=NOTES_WIDTH)
        scroller.pack(fill="both", expand=True)
        self._place = Paragraph(scroller.body, muted=True)
        self._headline = Paragraph(scroller.body, font=theme.HEADING)
        self._progress = Paragraph(scroller.body, font=theme.BOLD)
        for paragraph in (self._place, self._headline, self._progress):
            paragraph.pack(fill="x", pady=(0, px(4)))
        self._panel = Panel(scroller.body, theme.CREAM, padding=10)
        self._notes = Paragraph(self._panel)
        self._notes.pack(fill="x")
        self.pupils, self._table = ttk.Frame(self), PupilStatusTable(self, self._run.room)
        self._scores = PupilStatusTable(self, self._run.room, for_question=True)
        self.board = BoardView(self, partial(_try_stone, presenter), arrow_keys=False)
        self.pack(fill="both", expand=True)
        self._drawn: object = None
        Poller(self, lambda: (presenter.look(), self._wall.value), self._draw)

    def _add_tools(self, side: ttk.Frame, app: App) -> None:
        def show_notes(wanted: bool) -> None:
            presenter.shows_notes = wanted

        def open_window() -> None:
            presenter.open_window()
            app.toast(_("Once the slides are on the projector, turn on My notes."))

        presenter, row = self._presenter, toolbar(side)
        ways: dict[str, Callable[[], object]] = {
            _("Fill this screen with the slides"): partial(app.show, PlanSlidesRoute()),
            _("Open a window for a second screen"): open_window,
        }
        pack_row(menu_button(row, _("Slides"), ways), menu_button(row, _("Go to"), self._steps))
        pack_row(Switch(row, _("My notes"), presenter.shows_notes, show_notes), side="right")
        self._wall = Switch(side, _("Show the pupils' boards"))
        pack_if(self._wall, self._run.room, anchor="w", pady=(0, px(6)))

    def _steps(self) -> list[MenuItem]:
        texts = (legible(str(step.shown.text)) for step in self._run.steps)
        return [
            (
                f"{index + 1}. {shortened(text, MENU_LETTERS)}",
                partial(self._presenter.change, partial(self._run.go_to, index)),
            )
            for index, text in enumerate(texts)
        ]

    def _draw(self) -> None:
        run, step, slide = self._run, self._run.step, self._presenter.slide()
        is_private = self._presenter.shows_notes
        is_playing = isinstance(step, GameStep) and run.log.stage
        shows_wall = run.room and (self._wall.value or step is None or is_playing)
        is_classwork = run.room and isinstance(step, ExerciseStep)
        shows_table = is_classwork and is_private and not shows_wall  # It names who is stuck.
        shows_board = not (shows_wall or shows_table)
        has_scores = shows_board and is_private and run.asked and not run.is_interrupted
        pack_if(self.pupils, shows_wall, fill="both", expand=True)
        pack_if(self._table, shows_table, fill="both", expand=True)
        pack_if(self.board, shows_board, fill="both", expand=True)
        pack_if(self._scores, has_scores, side="right", fill="y", before=self.board)
        if isinstance(slide.picture, Position) and slide != self._drawn:
            self.board.numbers, self.board.forbidden = slide.numbered, slide.marks_forbidden
            self.board.show(slide.picture, slide.overlays)
        self._drawn = slide
        self._place.set(slide.caption)
        pack_if(self._place, slide.caption, fill="x", pady=(0, px(4)), before=self._headline)
        is_title = run.log.step == TITLE_STEP
        self._headline.set(self._presenter.title if is_title else str(slide.headline))
        self._progress.set(slide.answer)
        pack_if(self._progress, slide.answer, fill="x", pady=(0, px(4)), after=self._headline)
        hidden = _("Turn on My notes to see your words, if the class cannot see this screen.")
        if is_classwork:
            hidden = _("Turn on My notes to see who is stuck, if the class cannot see this screen.")
        self._notes.set(self._teachers_words() if is_private else hidden)
        pack_if(self._panel, self._notes.words, fill="x", pady=(px(4), 0))

    def _teachers_words(self) -> str:
        run, step = self._run, self._run.step
        if step is None:
            before = (run.plan.aim, run.plan.prepare) if run.plan and not run.is_at_end else ()
            return "\n\n".join(filter(None, map(str, before)))
        if run.exercise:
            return answer_text(run.exercise[0])
        if run.asked:  # Now the replies to what was really answered are what matters.
            return "\n\n".join(map(" · ".join, replies_to(step, run.asked.points)))
        notes = (f"{label} · {text}" for label, text in teacher_notes(step))
        return "\n\n".join(filter(None, [legible(str(step.say)), *notes]))
