"""A class's mistakes, or a homework's puzzles, as slides without names."""

from gomoku import Position
from tutor.classroom.reports.class_report import MistakeExample
from tutor.classroom.reports.worksheet import answer_text
from tutor.common import concept_words
from tutor.common.game_words import legible
from tutor.course.exercises import ExerciseGoal
from tutor.i18n import _, ngettext
from tutor.ui.shell.app import App
from tutor.ui.shell.projector import Slide, SlidesScreen
from tutor.ui.shell.routes import MistakeSlidesRoute
from tutor.ui.widgets.board_overlays import (
    GhostStone,
    Overlay,
    RingOverlay,
    crosses,
    ghost_line,
)


def project(app: App, route: MistakeSlidesRoute) -> SlidesScreen:
    def slide_at(index: int) -> Slide:
        if not route.slides:
            none = _("No mistakes have been found yet. Review the class's games first.")
            return Slide(none, Position())
        return _slide(route.slides[index], f"{index + 1} / {len(route.slides)}")

    return SlidesScreen(app, route, route.title, len(route.slides), slide_at)


def _slide(example: MistakeExample, caption: str) -> Slide:
    exercise, count = example.exercise, example.pupils
    if count:
        text = ngettext("{count} pupil went wrong here", "{count} pupils went wrong here", count)
        caption += f" · {text.format(count=count)}"
    played = crosses(exercise.played)
    lines = [*map(concept_words.title, exercise.concepts[:1]), answer_text(exercise)]
    answer = "\n".join([*lines, "", legible(example.explanation)]).rstrip()
    prompt = legible(exercise.prompt())
    return Slide(prompt, exercise.position, caption, played, answer, _answer_overlays(example))


def _answer_overlays(example: MistakeExample) -> list[Overlay]:
    exercise, findings = example.exercise, example.move.findings[:1] if example.move else ()
    lit = [stone for each in findings for stone in each.stones if stone in exercise.position.stones]
    line, side = exercise.line(), exercise.position.to_move
    side = side.opponent if exercise.goal is ExerciseGoal.THREAT else side
    stones = (
        ghost_line(line, side) if len(line) > 1 else [GhostStone(p, side) for p in exercise.answers]
    )
    return [*map(RingOverlay, lit), *stones]
