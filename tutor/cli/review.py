"""`review`: the coach's verdict on every game in some files and folders."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from gomoku import Color, Rule, diagram, format_move, opening_of
from records import GameRecord, ReadOptions, ReadProblem, RecordError, files_in, read_paths
from storage import StorageError, plain
from tutor.cli.common import emit, load_engine, printable, progress_bar, table, warn
from tutor.cli.interrupts import stoppable
from tutor.cli.library.convert import reading_options
from tutor.cli.root import BAD_INPUT
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.review_store import ReviewStore
from tutor.coach.text import grade_words, review_page
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.audience import Audience
from tutor.common.game_words import opening_name
from tutor.common.shape_words import side_name
from tutor.common.win_rate_words import percent
from tutor.data.folder import DataFolder
from tutor.export.record_files import describe
from tutor.i18n import N_, _


@click.command(help=N_("Grade every move of some games. FILE may be a folder."))
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help=N_("Also write one web page, with diagrams."),
)
@click.option(
    "--audience",
    type=click.Choice([audience.value for audience in Audience]),
    default=Audience.CLUB.value,
    help=N_("Whose words to use, and which moments to show."),
)
@reading_options
def review(
    files: tuple[str, ...],
    html: Path | None,
    audience: str,
    rule: Rule | None,
    size: int | None,
    encoding: str | None,
) -> None:
    options, reader = (
        ReadOptions(rule, size, encoding, doubts=True),
        Audience(audience),
    )
    if html and not html.parent.is_dir():  # Now, rather than after all the work.
        raise RecordError("the folder {path} does not exist", path=str(html.parent))
    pages, failed = [], False
    for name in files:
        games = 0
        for source, record in _games(Path(name), options):
            games += 1
            game = GameToReview.of(record)
            if left_out := len(record.moves) - len(game.final.moves):
                message = _("{source}: moves after the end of the game were not graded: {count}")
                warn(message.format(source=source, count=left_out))
            result = _review(game)
            emit(_data(source, game, result, reader), partial(_text, game, result, reader))
            pages += [(game, result)] if html else []
        failed |= not games
    if html and pages:
        review_page.write(html, pages, reader)
    if failed:
        raise click.exceptions.Exit(BAD_INPUT)


def _games(path: Path, options: ReadOptions) -> Iterator[tuple[str, GameRecord]]:
    """Each game and its file. An input with no game at all earns one line on why."""
    held: list[ReadProblem] = []
    any_read = False
    for file in list(files_in(path)) or [path]:
        for found in read_paths([file], options):
            if isinstance(found, ReadProblem):
                held.append(found)
            any_read |= isinstance(found, GameRecord)
            while any_read and held:
                warn(describe(held.pop(0)))
            if isinstance(found, GameRecord):
                yield str(file), found
    if held:
        warn(describe(held[0]))


def _review(game: GameToReview) -> Review:
    """A data folder that cannot be used costs only the time that a stored review would save."""
    reviews = None
    with suppress(StorageError):
        reviews = ReviewStore(DataFolder.open().guest())
        if stored := reviews.load(game.final, game.tournament_opening):
            return stored
    load_engine()
    with progress_bar(printable(grade_words.players(game))) as report:
        work = partial(review_game, game.final, game.tournament_opening)
        result = stoppable(partial(work, on_progress=lambda progress: report(*progress)))
    if reviews:
        with suppress(StorageError):
            reviews.cache(result)
    return result


def _explanations(game: GameToReview, result: Review, audience: Audience) -> list[MoveExplanation]:
    return [MoveExplanation.of(result, move, audience, game.names) for move in result.moves]


def _data(source: str, game: GameToReview, result: Review, audience: Audience) -> dict[str, object]:
    opening, last_chance = opening_of(result.final), result.last_chance
    return {
        "file": source,
        "black": game.black,
        "white": game.white,
        "rule": result.final.rules.rule,
        "size": result.final.rules.size,
        "opening": opening and opening_name(opening, coded=True),
        "opening_decisions": [plain(each) | {"grade": each.grade} for each in result.decisions],
        "accuracy": {color.value: result.accuracy(color) for color in Color},
        "key_moments": [move.number for move in result.key_moments(game.student, audience)],
        "last_chance": last_chance and last_chance.number,
        "moves": [_move_data(each) for each in _explanations(game, result, audience)],
    }


def _move_data(explanation: MoveExplanation) -> dict[str, object]:
    move = explanation.move
    data: dict[str, object] = {
        "number": move.number,
        "color": move.color,
        "move": format_move(move.move),
        "grade": move.grade,
        "neutral": move.neutral,
        "best": format_move(move.best),
        "saves": list(map(str, move.saves)),
        "win_rate": move.win_rate,
        "win_rate_before": move.win_rate_before,
        "overlooked": move.fact,
        "concepts": move.concepts,
        "text": explanation.text,
        "proof": None,
    }
    if line := explanation.why:
        data["why"] = {
            "proved": explanation.is_proved,
            "instead": line is explanation.alternative,
            "steps": [{"move": format_move(step.move), "text": step.text} for step in line.steps],
        }
        if move.proof:
            start, moves = line.start, list(map(format_move, line.moves))
            data["proof"] = {"winner": start.to_move, "after": len(start.moves), "line": moves}
    return data


def _text(game: GameToReview, result: Review, audience: Audience) -> str:
    parts = [printable(grade_words.players(game)), grade_words.caption(game)]
    headings = ["#", "", _("Move"), _("Grade"), _("Win chance"), _("What the coach says")]
    rows = [
        [
            str(each.move.number),
            side_name(each.move.color),
            format_move(each.move.move),
            each.verdict,
            "" if each.move.kind is FindingKind.OPENING_STONE else percent(each.move.win_rate),
            each.text,
        ]
        for each in _explanations(game, result, audience)
    ]
    if audience is Audience.BEGINNER:
        for row in (headings, *rows):
            del row[4]
    else:
        parts += [grade_words.accuracy_line(result, color) for color in Color]
    parts += ["", table(headings, rows)]
    for move in result.key_moments(game.student, audience):
        explanation = MoveExplanation.of(result, move, audience)
        parts += ["", f"{explanation.headline} · {explanation.label}"]
        parts += [
            diagram(result.final.rewind(move.number), move.move),
            explanation.text,
            explanation.basis,
        ]
        steps = enumerate(explanation.why.steps if explanation.why else (), 1)
        parts += [f"{number:4}. {step.text}" for number, step in steps]
    return "\n".join([*parts, ""])
