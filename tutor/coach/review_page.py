"""Reviews as one web page that needs no other file, no script and no network."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gomoku import Color, format_move
from records import Diagram
from tutor.coach import sentences
from tutor.coach.appraisal import MoveReview
from tutor.coach.exhibits import BETTER_COLOR, LIT_COLOR, exhibit
from tutor.coach.grading import GRADE_COLORS
from tutor.coach.review import Review
from tutor.coach.review_store import Subject
from tutor.export.chart import Chart, Curve, chart_svg
from tutor.export.pages import write_page
from tutor.i18n import _

_TEMPLATE = Path(__file__).with_suffix(".html")
_DIAGRAM_PIXELS = 340


@dataclass(frozen=True)
class _Figure:
    svg: str
    caption: str


def write(path: Path, games: Sequence[tuple[Subject, Review]]) -> None:
    write_page(
        path,
        _TEMPLATE,
        title=_("Review"),
        games=games,
        sides=list(Color),
        colors=GRADE_COLORS,
        say=sentences,
        point=format_move,
        whole_game=lambda review: Diagram(review.final, numbered=True).svg(_DIAGRAM_PIXELS),
        figures=_figures,
        graph=lambda review, anchor: chart_svg(win_chart(review, anchor), 500, 240).decode(),
        words={
            "moments": _("Key moments"),
            "none": _("The coach found no mistakes in this game."),
            "columns": ["#", _("Move"), _("Grade"), _("Coach's move"), _("What the coach says")],
        },
    )


def win_chart(review: Review, anchor: str = "") -> Chart:
    """With an `anchor`, each move links to its row on the page."""
    errors = (move for move in review.moves if not move.grade.is_good)
    linked = review.moves if anchor else ()
    curve = Curve(
        _("Black's win chance"),
        list(enumerate(review.black_win_rates())),
        dots={move.number: GRADE_COLORS[move.grade] for move in errors},
        links={m.number: (f"#{anchor}m{m.number}", sentences.headline(m)) for m in linked},
        color="#2b2622",
        filled=True,
    )
    return Chart(curves=[curve])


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
