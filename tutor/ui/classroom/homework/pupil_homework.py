"""A pupil's homework: what is set, the way into each task, and handing in by file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from accounts import SchoolClass
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import (
    AttemptResult,
    GameTask,
    Homework,
    LessonTask,
    PupilHomeworkProgress,
    PuzzleTask,
)
from tutor.classroom.homework.task_sources import lesson_of
from tutor.classroom.transfer import receiving_homework
from tutor.course.exercise_flow import HelpLimits
from tutor.course.exercises import Attempt
from tutor.i18n import N_, _
from tutor.play.game import GameTerms
from tutor.ui.classroom.homework.mark_dialog import show_mark
from tutor.ui.classroom.homework.words import limits_text, status_text
from tutor.ui.classroom.roster.sign_in import ask_to_join, open_homework_file
from tutor.ui.classroom.transfer.pupil_side import hand_in
from tutor.ui.course.exercise_screen import BaseExerciseScreen
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import HomeworkPuzzlesRoute, LessonRoute, PlayRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Card, Header, Paragraph, button, enable, pack_row
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


def _record(app: App, homework: Homework, attempt: Attempt) -> None:
    app.saves.put(attempt.id, attempt, partial(pupil_side.record_attempt, app.session, homework))


def _note_opened(app: App, homework: Homework) -> None:
    if homework.max_hints is not None:
        app.state.homework_may_lock = True
        app.saves.put(
            ("opened", homework.id), homework, partial(pupil_side.note_opened, app.session)
        )


def _limits(homework: Homework) -> HelpLimits:
    return HelpLimits(homework.max_hints, homework.max_undos, show_answer=False)


class PupilHomeworkScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        session = app.session

        def read() -> tuple[SchoolClass | None, list[PupilHomeworkProgress]]:
            receiving_homework.open_private_data(session)
            return session.school_class(), pupil_side.my_homework(session)

        self.load(read, lambda loaded: self._build(*loaded))

    def _build(self, school_class: SchoolClass | None, works: list[PupilHomeworkProgress]) -> None:
        def follow(latest: list[PupilHomeworkProgress]) -> None:
            if latest != works and not self.grab_current():
                self.app.rebuild()

        self.keep_reading(partial(pupil_side.my_homework, self.app.session), follow)
        self.app.state.homework_may_lock = any(
            work.homework.max_hints is not None for work in works
        )
        if school_class is None:
            subtitle = _("Join a class to get homework. Its teacher will see your games.")
        elif not works:
            subtitle = _("{name} has no homework at the moment.").format(name=school_class.name)
        else:
            subtitle = school_class.name
        header = Header(self, _("Homework"), subtitle)
        if self.app.session.signer:
            receive = partial(open_homework_file, self, lambda _arrival: self.app.rebuild())
            pack_row(
                button(header.actions, _("Open a homework file…"), receive),
                button(header.actions, _("Hand in…"), partial(hand_in, self.app), icon="usb-drive"),
                side="right",
            )
        elif school_class is None:
            button(self, _("Join a class"), partial(ask_to_join, self), "primary").pack(anchor="w")
        scroller = ScrollableFrame(self)
        scroller.pack(fill="both", expand=True)
        for index, work in enumerate(works):
            card = self._card(scroller.body, work, urgent=index == 0 and work.is_owed)
            card.pack(fill="x", pady=(0, px(10)))

    def _card(self, parent: ttk.Frame, work: PupilHomeworkProgress, urgent: bool) -> Card:
        homework, card = work.homework, Card(parent, padding=14)
        top = ttk.Frame(card.body)
        top.pack(fill="x")
        status, color = _status(work)
        if work.attempts or work.corrections:
            why = button(top, _("How it was reached"), partial(show_mark, self, work), "link")
            why.pack(side="right")
        ttk.Label(top, text=status, foreground=color, font=theme.BOLD).pack(side="right")
        Paragraph(top, homework.title, font=theme.HEADING).pack(fill="x")
        due = _("Due on {date}").format(date=homework.due) if homework.due else ""
        if facts := " · ".join(filter(None, [due, limits_text(homework)])):
            Paragraph(card.body, facts, muted=True).pack(fill="x")
        if homework.instructions:
            Paragraph(card.body, homework.instructions).pack(fill="x", pady=(px(4), 0))
        for text, done, total, start in self._tasks(work):
            row = ttk.Frame(card.body)
            row.pack(fill="x", pady=(px(8), 0))
            verb = _("Start") if not done else _("Continue") if done < total else _("Try again")
            opener = button(row, verb, start, "primary" if urgent and done < total else "neutral")
            urgent = urgent and done >= total
            opener.configure(width=10)
            opener.pack(side="right")
            ttk.Label(row, text=f"{done} / {total}", width=8, anchor="center").pack(side="right")
            ttk.Progressbar(row, value=done, maximum=total, length=px(160)).pack(side="right")
            Paragraph(row, text).pack(fill="x", expand=True)
        return card

    def _tasks(
        self, work: PupilHomeworkProgress
    ) -> list[tuple[str, int, int, Callable[[], object]]]:
        """Each part's description, how much of it is done, its size, and what opens it."""
        homework, tried = work.homework, {each.item for each in work.attempts}
        tasks: list[tuple[str, int, int, Callable[[], object]]] = []
        for task in homework.tasks:
            done = len(tried & set(task.items)), len(task.items)
            match task:
                case LessonTask():
                    text = _("Lesson: {title}").format(title=task.title)
                    tasks.append((text, *done, partial(self._open_lesson, work, task)))
                case PuzzleTask():
                    show = partial(self.app.show, HomeworkPuzzlesRoute(homework_id=homework.id))
                    tasks.append((_("Puzzles"), *done, show))
                case GameTask():
                    play = partial(self._play, homework, task)
                    tasks.append((task.describe(), len(work.counted_games), task.count, play))
        return tasks

    def _open_lesson(self, work: PupilHomeworkProgress, task: LessonTask) -> None:
        route = LessonRoute(
            rule=task.rule,
            solved=frozenset(
                each.item for each in work.attempts if each.result is AttemptResult.SOLVED
            ),
            on_attempt=partial(_record, self.app, work.homework),
            limits=_limits(work.homework),
        )
        _note_opened(self.app, work.homework)
        self.run(
            partial(lesson_of, task), lambda lesson: self.app.show(replace(route, lesson=lesson))
        )

    def _play(self, homework: Homework, games: GameTask) -> None:
        terms = GameTerms(
            games.rules,
            f"level{games.level}",
            games.side,
            homework=homework.id,
            title=homework.title,
            max_hints=homework.max_hints,
            max_undos=homework.max_undos,
        )
        self.app.show(PlayRoute(terms=terms))


def _status(work: PupilHomeworkProgress) -> tuple[str, str]:
    if work.status.is_done:
        return status_text(work), theme.SUCCESS
    if work.is_overdue:
        return _("Overdue"), theme.DANGER
    return work.status.label, theme.MUTED


class HomeworkPuzzlesScreen(BaseExerciseScreen):
    """It opens on the first puzzle not yet tried, or else on the first not yet solved."""

    PLACE, NEXT, LAST = N_("Puzzle {number} of {total}"), N_("Next puzzle"), N_("Finish")
    HAS_TRACK = False

    def __init__(self, app: App, route: HomeworkPuzzlesRoute) -> None:
        super().__init__(app)
        self.route = route
        work = pupil_side.my_work_on(app.session, route.homework_id)
        self._homework = homework = work.homework
        _note_opened(app, homework)
        items = [item for task in homework.tasks_of(PuzzleTask) for item in task.items]
        progress = [(bool(work.attempts_at(item)), work.points_for(item) > 0) for item in items]
        index = progress.index(min(progress)) if route.index is None else route.index
        self.begin(homework.title, len(items), index)

    def remember(self) -> Route:
        return replace(self.route, index=self.index)

    def build_panel(self) -> None:
        self._previous = button(self.view.footer, _("Previous puzzle"), partial(self.turn, -1))
        self._previous.pack(side="left")

    def open_step(self) -> None:
        enable(self._previous, not self.is_first)
        self.view.start(self._homework.exercises()[self.index], _limits(self._homework))

    def detail(self) -> str:
        return limits_text(self._homework)

    def note(self, attempt: Attempt) -> None:
        _record(self.app, self._homework, attempt)

    def finish(self) -> None:
        self.app.back()
