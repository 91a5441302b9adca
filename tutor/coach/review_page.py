"""Reviews as one web page that needs no other file, no script and no network."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gomoku import Color, format_move
from records import Diagram
from storage import write_atomically
from tutor.coach import sentences
from tutor.coach.appraisal import MoveReview
from tutor.coach.exhibits import BETTER_COLOR, LIT_COLOR, exhibit
from tutor.coach.grading import GRADE_COLORS
from tutor.coach.review import Review
from tutor.coach.review_store import Subject
from tutor.i18n import _, language

_TEMPLATE = Path(__file__).with_suffix(".html")
_DIAGRAM_PIXELS = 340


@dataclass(frozen=True)
class _Figure:
    svg: str
    caption: str


def write(path: Path, games: Sequence[tuple[Subject, Review]]) -> None:
    import jinja2

    template = jinja2.Template(
        _TEMPLATE.read_text(encoding="utf-8"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    page = template.render(
        games=games,
        language=language(),
        sides=list(Color),
        colors=GRADE_COLORS,
        say=sentences,
        point=format_move,
        whole_game=lambda review: Diagram(review.final, numbered=True).svg(_DIAGRAM_PIXELS),
        figures=_figures,
        words={
            "title": _("Review"),
            "graph": _("Black's win chance"),
            "moments": _("Key moments"),
            "none": _("The coach found no mistakes in this game."),
            "columns": ["#", _("Move"), _("Grade"), _("Coach's move"), _("What the coach says")],
        },
    )
    write_atomically(path, page.encode("utf-8", "replace"))


def _figures(review: Review, move: MoveReview) -> Iterable[_Figure]:
    """The mistake, then the main line of its proof."""
    shown = exhibit(review, move)
    rings = dict.fromkeys(shown.lit, LIT_COLOR) | dict.fromkeys(shown.better, BETTER_COLOR)
    rings |= {move.move: GRADE_COLORS[move.grade]} if move.move else {}
    labels = {move.move: str(move.number)} if move.move else {}
    diagram = Diagram(shown.position, rings=rings, labels=labels)
    yield _Figure(diagram.svg(_DIAGRAM_PIXELS), _("Blue: the stones concerned. Green: better."))
    if move.findings and (proof := move.findings[0].proof):
        start = move.findings[0].proof_start(review.before(move))
        position, line = start.as_setup(), proof.main_line(start)
        for step in line:
            position = position.play(step, allow_forbidden=True)
        caption = _("The proof, against the best defence: {moves}")
        yield _Figure(
            Diagram(position, numbered=True).svg(_DIAGRAM_PIXELS),
            caption.format(moves=" ".join(map(format_move, line))),
        )
