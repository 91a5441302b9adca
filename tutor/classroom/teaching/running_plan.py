"""A lesson as it is taught: the place in its plan, what Next does there, and the log."""

import time
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from typing import Any

from gomoku import Point, Position
from storage import new_id
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.messages import RightAnswer, ShownBoard
from tutor.classroom.live.room import Room, tally_of
from tutor.classroom.plans.model import (
    ExerciseStep,
    GameStep,
    HomeworkStep,
    Plan,
    PlanStep,
    QuestionStep,
)
from tutor.classroom.plans.plan_file import ends_term
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.teaching.lesson_log import TITLE_STEP, AskedQuestion, LessonLog, LessonLogStore
from tutor.classroom.teaching.plan_exercises import classwork_of, projected_exercises, set_homework
from tutor.course.exercises import Exercise
from tutor.data.session import Session


class LessonRun:
    """It needs a `plan`, a `room` or both, and a plan needs a class. One thread may change it.

    A plan has a title before its steps and an end after them, where `step` is None.
    """

    def __init__(
        self, session: Session, class_id: str, plan: Plan | None = None, room: Room | None = None
    ) -> None:
        self.session, self.class_id, self.plan, self.room = session, class_id, plan, room
        self.steps = plan.steps if plan else []
        self.tried: tuple[Point, ...] = ()  # stones that the teacher has added to this board
        self._projected: dict[int, list[Exercise]] = {}
        self._pupils_of = cache(lambda key: [each.id for each in Classroom(session, key).pupils()])
        plan_id, title = (plan.id, dict(plan.title.versions)) if plan else ("", {})
        latest = LessonLogStore(Classroom(session, class_id)).all()[:1] if class_id else []
        resumed = (log for log in latest if log.is_cut_short and log.plan == plan_id)
        self.log = next(resumed, LessonLog(new_id(), time.time(), plan_id, title))
        self._is_kept = self.log in latest
        self._draw_exercises()
        if room:
            room.exercises = {item for w in self.log.classwork.values() for item in w.all_items}
            room.results = self.log.results | room.results
            room.set_scores(self.log.scores())
        if self.log.step != TITLE_STEP:
            self.go_to(min(self.log.step, len(self.steps)), self.log.stage)
        elif room and (shown := room.controls.shown) and shown.numbered:
            room.show(None)  # It is left from another plan, which was cut short.

    def _draw_exercises(self) -> None:
        """Before the lesson, so that no Next waits for it and a plan's fault shows at once."""
        for index, step in enumerate(self.steps):
            if self.plan and isinstance(step, ExerciseStep):
                key, known = self._board_id(index), self.log.classwork
                work = known.get(key) or classwork_of(self._classroom, self.plan, step)
                self._change(classwork=known | {key: work})
                if self.room is None:
                    self._projected[index] = projected_exercises(self.plan, work)

    # Looking

    @property
    def step(self) -> PlanStep | None:
        return self._step_at(self.log.step)

    @property
    def is_at_end(self) -> bool:
        return self.log.step == len(self.steps)

    @property
    def has_more_stages(self) -> bool:
        return self.log.stage < self._last_stage(self.log.step)

    @property
    def is_revealed(self) -> bool:
        """Whether this step is a question whose answer has been shown."""
        return isinstance(self.step, QuestionStep) and self.log.stage > 0

    @property
    def asked(self) -> AskedQuestion | None:
        return self.log.question(self._board_id(self.log.step))

    @property
    def exercise(self) -> tuple[Exercise, bool] | None:
        """With no room, exercises take turns on the projector: this one, and if it is answered."""
        log = self.log
        number, is_answered = divmod(log.stage - 1, 2)
        exercises = self._projected.get(log.step)
        return (exercises[number], bool(is_answered)) if exercises and log.stage else None

    @property
    def position(self) -> Position:
        step, exercise = self.step, self.exercise
        position = exercise[0].position if exercise else step.shown.position if step else Position()
        for point in self.tried:
            position = position.play(point) if position.is_legal(point) else position
        return position

    @property
    def terms(self) -> LiveTerms | None:
        if not isinstance(step := self.step, GameStep):
            return None
        position, rules = step.shown.position, step.shown.position.rules
        # As set-up stones, so that no pupil is praised or blamed for the plan's moves.
        start = position.as_setup() if position.stones and not step.opening_rule else None
        return LiveTerms(rules.rule, rules.size, step.opening_rule, 60.0 * step.clock, start=start)

    @property
    def is_interrupted(self) -> bool:
        """Whether the teacher has put something else on the pupils' screens, or released them."""
        shown = self.room and self.room.controls.shown
        is_on_show = shown and shown.id == self._board_id(self.log.step)
        return bool(self.room and self.step and not is_on_show)

    # Going through the plan

    def next(self) -> None:
        log, step, room = self.log, self.step, self.room
        if self.is_interrupted:
            self.go_to(log.step, log.stage)
        elif not self.has_more_stages:
            self.go_to(min(log.step + 1, len(self.steps)))
        else:
            if room and isinstance(step, QuestionStep):
                self.share_answers(answer_to(step))
            elif room and isinstance(step, GameStep) and (terms := self.terms):
                free = [each for each in room.present() if not room.referee.is_playing(each)]
                if len(free) > 1 and not step.is_round:
                    room.pair_everyone(terms)
            elif isinstance(step, HomeworkStep):
                self._set_homework(step)
            self.go_to(log.step, log.stage + 1)
            if room and isinstance(step, HomeworkStep):  # Last, or the merges would delay the step.
                room.tell_of_news(room.present())

    def back(self) -> None:
        """It undoes nothing: answers that were scored and homework that was set both stand."""
        log = self.log
        if self.tried:
            self.tried = self.tried[:-1]
            self._publish()
        elif log.stage > self._first_stage(log.step):
            self.go_to(log.step, log.stage - 1)
        elif log.step > TITLE_STEP:
            was_question = isinstance(self._step_at(log.step - 1), QuestionStep)
            self.go_to(log.step - 1, self._last_stage(log.step - 1) * was_question)

    def go_to(self, index: int, stage: int = 0) -> None:
        stage = max(self._first_stage(index), min(stage, self._last_stage(index)))
        is_taught = self.log.is_taught or 2 * index >= len(self.steps)
        self.tried = ()
        self._change(step=index, stage=stage, is_taught=is_taught)
        self._publish()
        self._keep()

    def try_stone(self, point: Point) -> None:
        """Not while the pupils are answering, since their boards would change under them."""
        is_asking = self.room and isinstance(self.step, QuestionStep) and not self.is_revealed
        if self.step and not is_asking and self.position.is_legal(point):
            self.tried += (point,)
            self._publish()

    # Questions, from the plan or the teacher's own

    def share_answers(self, answer: RightAnswer) -> None:
        """End the question that is on show, and score it. Doing so again corrects the scores."""
        if (room := self.room) and (shown := room.controls.shown) and shown.asks:
            room.share_answers(answer)
            if votes := {pupil: str(point) for pupil, point in room.votes().items()}:
                others = (each for each in self.log.questions if each.shown.id != shown.id)
                self._change(questions=(*others, AskedQuestion(shown, answer, votes)))
                room.set_scores(self.log.scores())
                self._keep()

    def finish(self) -> list[str]:
        """Gives the classes that now have its log: none if nobody came and nothing was shown."""
        self._change(is_over=True)
        return self._keep() if self._is_kept or (self.room and self.room.wall()) else []

    def _publish(self) -> None:
        room, step, key = self.room, self.step, self._board_id(self.log.step)
        if room is None:
            return
        if room.controls.paused:
            room.pause(False)
        if step is None:
            room.show(None)
            return
        seen, asks = step.shown, isinstance(step, QuestionStep) and not self.tried
        shown = ShownBoard(key, self.position, dict(seen.text.versions), seen.lit, seen.lettered)
        shown = replace(shown, asks=asks, numbered=True, choices=seen.lettered * asks)
        shown = replace(shown, has_homework=key in self.log.homework)
        shown = replace(shown, classwork=self.log.classwork.get(key), terms=self.terms)
        if isinstance(step, QuestionStep) and asks and self.is_revealed:
            room.show(shown, tally_of(self.asked.points if self.asked else ()), answer_to(step))
        else:
            room.show(shown)

    def _set_homework(self, step: HomeworkStep) -> None:
        key = self._board_id(self.log.step)
        if self.plan and key not in self.log.homework:
            due = None if ends_term(self.plan) else date.today() + timedelta(weeks=1)
            homework = set_homework(self._classroom, self.plan, step, due)
            self._change(homework=self.log.homework | {key: homework.title})

    def _first_stage(self, index: int) -> int:
        """A question that has been scored is not asked again, and homework is not set again."""
        key = self._board_id(index)
        return int(self.log.question(key) is not None or key in self.log.homework)

    def _last_stage(self, index: int) -> int:
        match self._step_at(index):
            case QuestionStep():
                return 1
            case ExerciseStep():
                return 2 * len(self._projected.get(index, ()))
            case GameStep(is_round=is_round):
                return int(is_round or self.room is not None)
            case HomeworkStep(lesson=lesson, puzzles=puzzles, games=games):
                return int(bool(lesson or puzzles or games))
        return 0

    def _step_at(self, index: int) -> PlanStep | None:
        return self.steps[index] if 0 <= index < len(self.steps) else None

    def _board_id(self, index: int) -> str:
        """The same after a restart, so that the pupils' answers still fit."""
        return f"{self.log.id}-{index}"

    @property
    def _classroom(self) -> Classroom:
        return Classroom(self.session, self.class_id)

    def _change(self, **changes: Any) -> None:
        self.log = replace(self.log, **changes)

    def _keep(self) -> list[str]:
        wall = self.room.wall() if self.room else []
        if self.room:
            self._change(results=self.room.results)
        class_ids = [self.class_id] if self.class_id else [*{each.class_id: 0 for each in wall}]
        for class_id in class_ids:
            came = [each.person.id for each in wall if each.class_id == class_id]
            pupils = [*dict.fromkeys([*self._pupils_of(class_id), *came])]
            LessonLogStore(Classroom(self.session, class_id)).keep(self.log.of_pupils(pupils))
        self._is_kept = True
        return class_ids


def answer_to(step: QuestionStep) -> RightAnswer:
    return RightAnswer(step.answers, dict(step.shown.after.versions))
