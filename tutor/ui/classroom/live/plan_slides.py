"""What the class sees of a plan. No slide has the teacher's words, an early answer or a name."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace

from tutor.classroom.live.room import tally_of
from tutor.classroom.plans.model import ExerciseStep, HomeworkStep, PlanStep, QuestionStep
from tutor.classroom.plans.printing import teacher_notes
from tutor.classroom.reports.worksheet import answer_text
from tutor.classroom.teaching.running_plan import LessonRun, answer_to
from tutor.common.game_words import legible
from tutor.course.exercises import Exercise
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.class_table import exercise_counts
from tutor.ui.classroom.live.shared_widgets import marks_of
from tutor.ui.shell.projector import Slide
from tutor.ui.widgets.board_overlays import ghost_line

Picture = Callable[[tk.Misc], tk.Widget]


def slide_of(run: LessonRun, code: Picture | None) -> Slide:
    step, position = run.step, run.position
    if run.plan is None or step is None:
        if run.is_at_end:
            return Slide(_("That is all for today. Thank you!"), position)
        return Slide(words.how_to_join(), code) if code else Slide(_("Let us begin!"), position)
    seen = step.shown
    part = next(part for part in run.plan.parts if any(each is step for each in part.steps))
    place, marks = f"{part.title} · {run.plan.time_of(part)}", marks_of(seen.lit, seen.lettered)
    slide = Slide(legible(str(seen.text)), position, place, marks, numbered=True)
    if isinstance(step, QuestionStep):
        slide = _question(slide, run, step)
    elif exercise := run.exercise:
        slide = _exercise(slide, *exercise)
    else:
        slide = replace(slide, answer=_progress(run, step))
    return replace(slide, overlays=()) if run.tried else slide


def _question(slide: Slide, run: LessonRun, step: QuestionStep) -> Slide:
    if not run.is_revealed:
        count = words.answered(run.room) if run.room and not run.is_interrupted else ""
        return replace(slide, answer=count, marks_forbidden=False)
    tally = tally_of(run.asked.points) if run.asked else () if run.room else None
    text = words.answers(tally, answer_to(step))
    marks = marks_of(step.shown.lit, step.shown.lettered, tally or (), step.answers)
    return replace(slide, answer=text, overlays=marks)


def _exercise(slide: Slide, exercise: Exercise, is_answered: bool) -> Slide:
    slide = replace(slide, headline=legible(exercise.prompt()), overlays=(), numbered=False)
    if not is_answered:
        return replace(slide, marks_forbidden=False)
    line, side = exercise.line(), exercise.position.to_move
    marks = ghost_line(line, side) if line[1:] else marks_of((), (), right=exercise.answers)
    return replace(slide, answer=answer_text(exercise), overlays=marks)


def _progress(run: LessonRun, step: PlanStep) -> str:
    room = run.room
    if isinstance(step, HomeworkStep):
        work = [f"{label} · {text}" for label, text in teacher_notes(step)]
        return "\n".join([*work, _("The homework is set.")] if run.log.stage else work)
    if terms := run.terms:
        playing = sum(not game.verdict for game in room.referee.games()) if room else 0
        count = _("Games still being played: {count}").format(count=playing)
        return words.terms_line(terms) + (f"\n{count}" if room and run.log.stage else "")
    is_counted = isinstance(step, ExerciseStep) and not run.is_interrupted
    return exercise_counts(room) if room and is_counted else ""
