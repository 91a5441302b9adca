"""Reviews as one web page that needs no other file, no script and no network."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gomoku import Color, format_move
from records import Diagram
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.text import grade_words
from tutor.coach.text.board_marks import RingedPoints, marked_position
from tutor.coach.text.explanation import MoveExplanation
from tutor.coach.text.grade_words import GRADE_COLORS
from tutor.coach.text.narration import NarratedLine, narrate
from tutor.common.audience import Audience
from tutor.common.game_words import legible
from tutor.export.chart.model import Chart, ChartSeries
from tutor.export.chart.svg import chart_svg
from tutor.export.pages import write_page
from tutor.i18n import _

_TEMPLATE = Path(__file__).with_suffix(".html")
_DIAGRAM_PIXELS = 340


@dataclass(frozen=True)
class _Figure:
    svg: str
    title: str = ""
    line: NarratedLine | None = None
    legend: Sequence[RingedPoints] = ()


def write(path: Path, games: Sequence[tuple[GameToReview, Review]], audience: Audience) -> None:
    write_page(
        path,
        _TEMPLATE,
        title=_("Review"),
        games=games,
        sides=list(Color),
        audience=audience,
        has_numbers=audience is not Audience.BEGINNER,
        explain=partial(MoveExplanation.of, audience=audience),
        grade_words=grade_words,
        legible=legible,
        point=lambda move: legible(format_move(move)),
        whole_game=lambda review: Diagram(review.final, numbered=True).svg(_DIAGRAM_PIXELS),
        figures=_figures,
        graph=lambda review, anchor: chart_svg(win_chart(review, anchor), 500, 240).decode(),
        words={
            "moments": _("Key moments"),
            "none": _("The coach found no mistake to work on in this game."),
            "columns": ["#", _("Move"), _("Grade"), _("Coach's move"), _("What the coach says")],
        },
    )


def win_chart(review: Review, anchor: str = "") -> Chart:
    """With an `anchor`, each move links to its row on the page."""
    errors = (move for move in review.moves if not move.grade.is_good)
    linked = review.moves if anchor else ()
    curve = ChartSeries(
        _("Black's win chance"),
        list(enumerate(review.black_win_rates())),
        dots={move.number: GRADE_COLORS[move.grade] for move in errors},
        links={
            m.number: (
                f"#{anchor}m{m.number}",
                grade_words.headline(m, grade_words.verdict_name(m)),
            )
            for m in linked
        },
        color="#2b2622",
        filled=True,
    )
    return Chart(curves=[curve])


def _figures(explanation: MoveExplanation) -> Iterator[_Figure]:
    """The mistake, then what follows it and the better move, each with a caption a step."""
    position, rings = marked_position(explanation)
    colors = {point: each.color for each in rings for point in each.points}
    yield _Figure(Diagram(position, rings=colors).svg(_DIAGRAM_PIXELS), legend=rings)
    for title, line in explanation.lines.items():
        end = narrate(line.start.as_setup(), line.moves).steps[-1].position
        yield _Figure(Diagram(end, numbered=True).svg(_DIAGRAM_PIXELS), title, line)
