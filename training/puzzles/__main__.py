"""The miner's command line."""

import json
import time
from collections import Counter
from pathlib import Path

import click
import msgspec

from engine import Solver
from gomoku import Rule
from storage import write_atomically
from training.puzzles.answer_keys import AnswerKeys, with_key
from training.puzzles.miner import Miner, course_shapes, puzzle_id, shape_of
from training.puzzles.position_to_puzzle import Finisher, verify
from training.puzzles.source_games import play_game, rule_of
from training.puzzles.spotting_puzzles import SeeingMiner, careful_game, low_game
from tutor.course.puzzles import HARD_RATING, PUZZLE_FILE, Puzzle, read_puzzles

_file = click.argument("file", type=click.Path(exists=True, path_type=Path), default=PUZZLE_FILE)


class Checkpoint(msgspec.Struct):
    games: int
    puzzles: list[Puzzle]


@click.group()
def main() -> None:
    """Mine puzzles from the engine's own games, and check their proofs."""


@main.command()
@click.option("--first-game", default=0, show_default=True, help="Where a new run starts.")
@click.option("--games", default=20_000, show_default=True, help="Stop after this game.")
@click.option("--seconds", default=600.0, show_default=True, help="CPU time for this run.")
@click.option(
    "--state",
    type=click.Path(dir_okay=False, path_type=Path),
    default="build/puzzle-miner.json",
    show_default=True,
    help="Where a run is kept. The next run carries on from it.",
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=PUZZLE_FILE)
@click.option("--only-hard", is_flag=True, help="Spend no time on the other kinds.")
def mine(
    first_game: int, games: int, seconds: float, state: Path, out: Path, only_hard: bool
) -> None:
    """Play games until every kind of puzzle has its quota, and add to the puzzle file."""
    state.parent.mkdir(parents=True, exist_ok=True)
    if state.exists():
        saved = msgspec.json.decode(state.read_bytes(), type=Checkpoint)
    else:
        # Homework and attempts name puzzles by id, so those in the file always stay.
        saved = Checkpoint(first_game, read_puzzles(out) if out.exists() else [])
    miner = Miner(saved.puzzles, only_hard=only_hard)
    deadline = time.process_time() + seconds
    while saved.games < games and time.process_time() < deadline:
        if not any(map(miner.has_room, Rule)):
            break
        has_room = miner.has_room(rule_of(saved.games))
        found = list(miner.mine(play_game(saved.games))) if has_room else []
        saved = Checkpoint(saved.games + 1, saved.puzzles + found)
        write_atomically(state, msgspec.json.encode(saved))
    _write(out, saved.puzzles)
    click.echo(json.dumps({"games": saved.games, **_counts(saved.puzzles)}, indent=1))


@main.command("mine-seeing")
@_file
@click.option("--first-game", default=0, show_default=True)
@click.option("--games", default=3_000, show_default=True, help="Stop after this game.")
def mine_seeing(file: Path, first_game: int, games: int) -> None:
    """Add blocks, threats to find, choices of attack or block, and forbidden points."""
    puzzles = read_puzzles(file)
    miner = SeeingMiner(puzzles)
    for number in range(first_game, games):
        if found := [*miner.mine(low_game(number)), *miner.mine(careful_game(number))]:
            _write(file, puzzles := puzzles + found)
    click.echo(json.dumps(_counts(puzzles), indent=1))


@main.command()
@_file
def recheck(file: Path) -> None:
    """Work out every answer key again. Withdraw what is in doubt, or is also in the course."""
    keys, taught = AnswerKeys(Solver()), course_shapes()
    puzzles = read_puzzles(file)
    for at, puzzle in enumerate(puzzles):
        if shape_of(puzzle.exercise().position) in taught:
            puzzles[at] = with_key(puzzle, ())
        elif not puzzle.withdrawn:
            puzzles[at] = keys.rechecked(puzzle)
    _write(file, puzzles)
    click.echo(json.dumps(_counts(puzzles), indent=1))


@main.command()
@_file
@click.option("--over", default=0, help="Only puzzles with more stones than this that lose some.")
def refine(file: Path, over: int) -> None:
    """Strip every puzzle in the file and rate it again, as after a change to the levels.

    Run `recheck` afterwards, since fewer stones can mean other answers.
    """
    finisher = Finisher(Solver())
    puzzles = read_puzzles(file)
    boards = {puzzle_id(puzzle.exercise().position) for puzzle in puzzles}
    for at, puzzle in enumerate(puzzles):
        if puzzle.withdrawn:
            continue
        is_plain = puzzle.goal.needs_engine and not puzzle.framing
        bare = finisher.stripped(puzzle) if is_plain and puzzle.stones > over else puzzle
        if (board := puzzle_id(bare.exercise().position)) not in boards:
            boards.add(board)
            puzzles[at] = finisher.rated(bare)
        elif not over:
            puzzles[at] = finisher.rated(puzzle)
    _write(file, puzzles)
    click.echo(json.dumps(_counts(puzzles), indent=1))


@main.command()
@_file
def check(file: Path) -> None:
    """Check every proof with the plain-Python checker, which shares no code with the solver."""
    puzzles = [puzzle for puzzle in read_puzzles(file) if not puzzle.withdrawn]
    for puzzle in puzzles:
        try:
            verify(puzzle)
        except ValueError as error:
            raise click.ClickException(f"puzzle {puzzle.id}: {error}") from error
    click.echo(json.dumps(_counts(puzzles), indent=1))


def _write(path: Path, puzzles: list[Puzzle]) -> None:
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.rating, puzzle.id))
    write_atomically(path, b"".join(msgspec.json.encode(puzzle) + b"\n" for puzzle in ordered))


def _counts(puzzles: list[Puzzle]) -> dict[str, int]:
    puzzles = [puzzle for puzzle in puzzles if not puzzle.withdrawn]
    labels = (
        label for each in puzzles for label in ("puzzles", each.rule, each.kind, *each.themes)
    )
    easy = sum(puzzle.is_easy for puzzle in puzzles)
    hard = sum(puzzle.rating >= HARD_RATING for puzzle in puzzles)
    return {**dict(Counter(labels).most_common()), "easy": easy, "hard": hard}


if __name__ == "__main__":
    main()
