"""A worksheet and its answer key, as pages to print from a browser."""

from collections.abc import Sequence
from pathlib import Path

from gomoku import format_move
from records import Diagram
from tutor.classroom.errors import no_mistakes_yet
from tutor.classroom.reports.class_report import MistakeExample
from tutor.common import concept_words
from tutor.common.game_words import legible, letters_of, rule_name
from tutor.common.shape_words import either
from tutor.course.exercises import Exercise
from tutor.export.pages import write_page
from tutor.i18n import _

WORKSHEET_POSITIONS = 6
_DIAGRAM_PIXELS = 300
_WORKSHEET = Path(__file__).with_name("worksheet.html")


def save_worksheet(title: str, examples: Sequence[MistakeExample], path: Path) -> Path:
    """The key is a file of its own, so that it is not handed out by mistake. Gives its path."""
    if not examples:
        raise no_mistakes_yet()
    write_page(
        path,
        _WORKSHEET,
        title=f"{title} · {_('Worksheet')}",
        figures=list(map(_question, examples)),
        caution="",
        blanks=[_("Name"), _("Date")],
        line=_("My move"),
    )
    key = path.with_name(f"{path.stem}-{_('answers')}{path.suffix}")
    write_page(
        key,
        _WORKSHEET,
        title=f"{title} · {_('Answer key')}",
        figures=list(map(_answer, examples)),
        caution=_("These are the coach's answers. Another move may be as good."),
        blanks=[],
        line="",
    )
    return key


def _question(example: MistakeExample) -> dict[str, str]:
    exercise = example.exercise
    rule = rule_name(exercise.position.rules.rule)
    labels = {exercise.played: "×"} if exercise.played else {}
    picture = Diagram(exercise.position, labels=labels, wood=False).svg(_DIAGRAM_PIXELS)
    return {"picture": picture, "text": legible(exercise.prompt()), "note": rule}


def answer_text(exercise: Exercise) -> str:
    line = exercise.line()
    moves = either(exercise.answers) if len(line) == 1 else " ".join(map(format_move, line))
    return _("Answer: {moves}").format(moves=legible(moves) or "–")


def _answer(example: MistakeExample) -> dict[str, str]:
    """A win is numbered move by move. Single moves that are all right get letters."""
    exercise = example.exercise
    position, line = exercise.position, exercise.line()
    labels = {exercise.played: "×"} if exercise.played else {}
    if len(line) > 1:
        for number, move in enumerate(line, 1):
            position = position.play(move, allow_forbidden=True)
            labels |= {move: str(number)} if move else {}
    else:
        labels |= letters_of(exercise.answers)
    picture = Diagram(position, labels=labels, wood=False).svg(_DIAGRAM_PIXELS)
    reason = example.explanation
    note = ": ".join(filter(None, [*map(concept_words.title, exercise.concepts[:1]), reason]))
    return {"picture": picture, "text": answer_text(exercise), "note": note}
