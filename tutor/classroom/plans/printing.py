"""A lesson plan as a page for the teacher to print, with the answers on its diagrams."""

from collections.abc import Sequence
from pathlib import Path

from gomoku import Point
from records import Diagram
from tutor.classroom.homework.task_sources import Difficulty
from tutor.classroom.plans.model import (
    ExerciseStep,
    HomeworkStep,
    Plan,
    PlanStep,
    PuzzleCriteria,
    QuestionStep,
)
from tutor.common import concept_words
from tutor.common.game_words import legible, letters_of, rule_name
from tutor.common.shape_words import either
from tutor.course.lesson_store import LessonCatalogue, course
from tutor.export.pages import write_page
from tutor.i18n import N_, _, ngettext

_PAGE = Path(__file__).with_name("plan.html")
_RING = "#f08c00"  # Still shows on a black stone when it is printed in grey.
DIFFICULTY_NAMES = dict(zip(Difficulty, (N_("Easy"), N_("Medium"), N_("Hard")), strict=True))


def save_plan(plan: Plan, path: Path) -> None:
    parts = [
        {"title": part.title, "minutes": plan.time_of(part), "steps": [*map(_row, part.steps)]}
        for part in plan.parts
    ]
    heads = [(_("Aim"), plan.aim), (_("Before class"), plan.prepare)]
    key = _(
        "Bold lines are on the projector. Read the rest aloud, except what is in brackets. "
        "√ is a right answer, and × a likely wrong one."
    )
    key = f"{rule_name(plan.rule)} · {key}"
    write_page(path, _PAGE, title=str(plan.title), heads=heads, key=key, parts=parts)


def teacher_notes(step: PlanStep) -> list[tuple[str, str]]:
    """What follows the teacher's words, as labels and texts: the answers, or the work to set."""
    shown, notes = step.shown, []
    if isinstance(step, QuestionStep):
        notes.append(
            (_("Answer: {moves}").format(moves=_named(step, step.answers)), str(shown.after))
        )
        by_reply: dict[str, list[Point | None]] = {}
        for point, reply in shown.replies.items():
            by_reply.setdefault(str(reply), []).append(point)
        for text, points in by_reply.items():
            named = _named(step, [*filter(None, points)]) if any(points) else _("Anywhere else")
            notes.append((f"× {named}", text))
    if isinstance(step, ExerciseStep | HomeworkStep) and step.lesson:
        notes.append((_("Lesson"), str(LessonCatalogue(course()).get(step.lesson).title)))
    if isinstance(step, ExerciseStep):
        notes += _puzzle_note(_("Easier"), step.easier) + _puzzle_note(_("Harder"), step.harder)
    if isinstance(step, HomeworkStep):
        notes += _puzzle_note(_("Puzzles"), step.puzzles)
        notes += [(_("Games"), step.games.describe())] if step.games else []
    return [(legible(label), legible(text)) for label, text in notes]


def replies_to(step: PlanStep, votes: Sequence[Point]) -> list[tuple[str, str]]:
    """The plan's reply to each wrong answer that was given, the commonest first."""
    replies, right = step.shown.replies, step.answers if isinstance(step, QuestionStep) else ()
    by_reply: dict[str, list[Point]] = {}
    for point in votes:
        if point not in right and (reply := replies.get(point) or replies.get(None)):
            by_reply.setdefault(str(reply), []).append(point)
    notes = []
    for text, points in sorted(by_reply.items(), key=lambda each: -len(each[1])):
        pupils = ngettext("{count} pupil", "{count} pupils", len(points)).format(count=len(points))
        notes.append((legible(f"× {_named(step, sorted(set(points)))} ({pupils})"), legible(text)))
    return notes


def _named(step: PlanStep, points: Sequence[Point]) -> str:
    letters = letters_of(step.shown.lettered)
    return " ".join([*(letters[point] for point in points if point in letters), either(points)])


def _puzzle_note(label: str, choice: PuzzleCriteria | None) -> list[tuple[str, str]]:
    if choice is None:
        return []
    topic, difficulty = concept_words.title(choice.concept), _(DIFFICULTY_NAMES[choice.difficulty])
    count = ngettext("{count} puzzle", "{count} puzzles", choice.count).format(count=choice.count)
    return [(label, f"{topic} · {difficulty} · {count}")]


def _row(step: PlanStep) -> dict[str, object]:
    shown = step.shown
    answers = step.answers if isinstance(step, QuestionStep) else ()
    labels = {point: "×" for point in shown.replies if point} | dict.fromkeys(answers, "√")
    labels |= letters_of(shown.lettered)
    rings = dict.fromkeys(shown.lit, _RING)
    diagram = Diagram(shown.position, True, rings=rings, labels=labels, wood=False, cropped=True)
    return {
        "picture": diagram.svg() if shown.position.stones or labels else "",
        "text": legible(str(shown.text)),
        "say": legible(str(step.say)),
        "notes": teacher_notes(step),
    }
