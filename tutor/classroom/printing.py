"""Pages to print from a browser: sign-in cards, and a worksheet with its answer key."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from accounts import Card
from records import Diagram
from tutor.classroom.errors import ClassroomError
from tutor.classroom.report import Example
from tutor.coach import concepts, sentences
from tutor.export.pages import write_page
from tutor.i18n import _

WORKSHEET_POSITIONS = 6
_DIAGRAM_PIXELS = 300
_CARDS = Path(__file__).with_name("cards.html")
_WORKSHEET = Path(__file__).with_name("worksheet.html")


def save_cards(class_name: str, cards: Sequence[Card], path: Path) -> None:
    words = {
        "title": f"{class_name} · {_('Sign-in cards')}",
        "product": _("Gomoku Tutor"),
        "account": _("Account name"),
        "how": _("Choose Pick your name, click your name, and type this code. Keep it secret."),
    }
    write_page(path, _CARDS, class_name=class_name, cards=cards, **words)


def save_worksheet(class_name: str, examples: Sequence[Example], path: Path) -> Path:
    """The key is a file of its own, so that it is not handed out by mistake. Gives its path."""
    if not examples:
        raise ClassroomError("No mistakes have been found yet. Review the class's games first.")
    write_page(
        path,
        _WORKSHEET,
        title=f"{class_name} · {_('Worksheet')}",
        figures=list(map(_question, examples)),
        caution="",
        blanks=[_("Name"), _("Date")],
        line=_("My move"),
    )
    key = path.with_name(f"{path.stem}-{_('answers')}{path.suffix}")
    write_page(
        key,
        _WORKSHEET,
        title=f"{class_name} · {_('Answer key')}",
        figures=list(map(_answer, examples)),
        caution=_("These are the coach's answers. Another move may be as good."),
        blanks=[],
        line="",
    )
    return key


def _question(example: Example) -> dict[str, str]:
    exercise = example.exercise
    rule = sentences.rule_name(exercise.position.rules.rule)
    labels = {exercise.played: "×"} if exercise.played else {}
    picture = Diagram(exercise.position, labels=labels, wood=False).svg(_DIAGRAM_PIXELS)
    return {"picture": picture, "text": exercise.prompt(), "note": rule}


def _answer(example: Example) -> dict[str, str]:
    exercise = example.exercise
    labels = {exercise.played: "×"} if exercise.played else {}
    labels |= dict(zip(exercise.answers, ascii_uppercase, strict=False))
    diagram = Diagram(exercise.position, labels=labels, wood=False)
    answer = _("Answer: {moves}").format(moves=sentences.either(exercise.answers))
    note = f"{concepts.title(exercise.concepts[0])}: {example.explanation}"
    return {"picture": diagram.svg(_DIAGRAM_PIXELS), "text": answer, "note": note}
