"""The miner's command line."""

import json
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click
import msgspec

from storage import write_atomically
from training.puzzles.games import play_game, rule_of
from training.puzzles.miner import Miner, verify
from tutor.course.puzzles import PUZZLE_FILE, Puzzle, read_puzzles


class Checkpoint(msgspec.Struct):
    games: int = 0
    puzzles: list[Puzzle] = []


@click.group()
def main() -> None:
    """Mine puzzles from the engine's own games, and check their proofs."""


@main.command()
@click.option("--games", default=4000, show_default=True, help="Stop after this game.")
@click.option("--seconds", default=600.0, show_default=True, help="CPU time for this run.")
@click.option(
    "--state",
    type=click.Path(dir_okay=False, path_type=Path),
    default="build/puzzle-miner.json",
    show_default=True,
    help="Where a run is kept. The next run carries on from it.",
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=PUZZLE_FILE)
def mine(games: int, seconds: float, state: Path, out: Path) -> None:
    """Play games until every kind of puzzle has its quota, and write the puzzle file."""
    state.parent.mkdir(parents=True, exist_ok=True)
    saved = msgspec.json.decode(state.read_bytes() if state.exists() else b"{}", type=Checkpoint)
    miner, deadline = Miner(saved.puzzles), time.process_time() + seconds
    while saved.games < games and time.process_time() < deadline:
        has_room = miner.room(rule_of(saved.games))
        found = list(miner.mine(play_game(saved.games))) if has_room else []
        saved = Checkpoint(saved.games + 1, saved.puzzles + found)
        write_atomically(state, msgspec.json.encode(saved))
    ordered = sorted(saved.puzzles, key=lambda puzzle: (puzzle.rating, puzzle.id))
    write_atomically(out, b"".join(msgspec.json.encode(puzzle) + b"\n" for puzzle in ordered))
    click.echo(json.dumps({"games": saved.games, **_census(ordered)}, indent=1))


@main.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path), default=PUZZLE_FILE)
def check(file: Path) -> None:
    """Check every proof with the plain-Python checker, which shares no code with the solver."""
    puzzles = read_puzzles(file)
    for puzzle in puzzles:
        try:
            verify(puzzle)
        except ValueError as error:
            raise click.ClickException(f"puzzle {puzzle.id}: {error}") from error
    click.echo(json.dumps(_census(puzzles), indent=1))


def _census(puzzles: Iterable[Puzzle]) -> dict[str, int]:
    labels = (
        label for each in puzzles for label in ("puzzles", each.rule, each.goal, *each.themes)
    )
    return dict(Counter(labels).most_common())


if __name__ == "__main__":
    main()
