"""Makes the opening book, and finds starts that are fair to both sides.

Each round searches the positions that games are likeliest to reach next, and backs their values up
the tree. FOLDER gets book.json, and curve.svg: how much of some sample openings the book knows.
"""

import heapq
import itertools
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from engine import ClassicOptions, ClassicSearch
from gomoku import (
    MAX_SIZE,
    MIN_SIZE,
    OPENINGS,
    Limit,
    Point,
    Position,
    Rule,
    Rules,
    format_moves,
    parse_point,
    parse_position,
)
from storage import parser, plain, write_atomically
from training.opening_verdicts import best_lines
from training.resumable_runs import TrainingRun, count_option, training_command
from training.self_play import black_score
from tutor.export.chart.model import Chart, ChartSeries
from tutor.players import create_player
from tutor.players.book import SHIPPED, BookPosition, BookSection, OpeningBook, book_bytes
from tutor.players.fair_starts import FAIR, try_start
from tutor.players.game_loop import mover, play_moves
from tutor.players.zobrist import CanonicalPosition, board_name

MOVES = 2
"""Kept for each position, not counting those that symmetry makes alike."""
MAX_STONES = 8
PLY_COST = 0.04
"""Going a ply deeper is as unlikely as a move that gives away this much win rate."""
START_SHARE = 25
"""A start gets this much less of a search than a position of the book."""
TRIAL_NODES, TRIAL_IMBALANCE = 3000, 0.13
SAMPLE_GAMES, SAMPLE_STONES, SAMPLE_PLAYER = 40, 6, "level7"


def search_position(position: Position, nodes: int) -> Any:
    canonical = CanonicalPosition.of(position)
    distinct = {canonical.stored(point): point for point in position.legal_points()}
    repeated = {*position.legal_points()} - {*distinct.values()}
    search = ClassicSearch(ClassicOptions(lines=MOVES, curve="self-play"), seed=0, memory_mb=64)
    analysis = search.analyse(position, Limit(nodes=nodes), exclude=repeated)
    moves = {str(each.move): round(each.win_rate, 3) for each in analysis.candidates}
    return plain(BookPosition(analysis.depth, moves))


def search_start(rules: Rules, seed: int, nodes: int, trials: int) -> str | None:
    """A start that looks level, and also turns out so: the evaluation flatters Renju's Black."""
    start = try_start(rules, seed, nodes)
    if start.imbalance > FAIR:
        return None
    if (
        trials
        and abs(black_score(start.position, trials, TRIAL_NODES, seed) - 0.5) > TRIAL_IMBALANCE
    ):
        return None
    return format_moves(start.position.moves)


def sample_openings(rules: Rules, seed: int) -> list[str]:
    """Every position of some short games by a level that has no book."""
    met = []
    for number in range(SAMPLE_GAMES):
        level = mover(create_player(SAMPLE_PLAYER, seed=seed + number))
        moves = play_moves(Position(rules), level, level, SAMPLE_STONES)
        met += [format_moves(played.after.moves) for played in moves]
    return met


def classical_starts(rules: Rules) -> Iterator[Position]:
    """The 26 named openings and the stones that lead to them: what people play."""
    shift = rules.centre.x - Rules().centre.x
    for stones in (1, 2, 3):
        for opening in OPENINGS:
            moves = tuple(Point(x + shift, y + shift) for x, y in opening.moves[:stones])
            yield Position(rules, moves)


class BookTree:
    """The positions searched so far."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._searched: dict[int, tuple[Position, BookPosition]] = {}

    def likeliest(self, count: int) -> list[Position]:
        """The unsearched positions that cost least to reach, by the values known now.

        A cost is the win rate that both sides give away to get there, and a little for every ply.
        """
        entries, order, seen = self.entries(), itertools.count(), set()
        found: list[Position] = []
        waiting = [(0.0, next(order), each) for each in classical_starts(self.rules)]
        while waiting and len(found) < count:
            cost, _order, position = heapq.heappop(waiting)
            key = CanonicalPosition.of(position).key
            if key in seen or position.outcome or len(position.moves) > MAX_STONES:
                continue
            seen.add(key)
            if key not in self._searched:
                found.append(position)
                continue
            position = self._searched[key][0]
            moves = entries[format_moves(position.moves)].moves
            for move, rate in moves.items():
                further = cost + PLY_COST + max(moves.values()) - rate
                heapq.heappush(waiting, (further, next(order), position.play(parse_point(move))))
        return found

    def add(self, position: Position, entry: BookPosition) -> None:
        self._searched[CanonicalPosition.of(position).key] = position, entry

    def entries(self) -> dict[str, BookPosition]:
        """A move into a searched position takes that position's value, which is better founded."""
        values: dict[int, float] = {}
        entries = {}
        deepest_first = sorted(self._searched.items(), key=lambda item: -len(item[1][0].moves))
        for key, (position, entry) in deepest_first:
            moves = {}
            for move, rate in entry.moves.items():
                after = CanonicalPosition.of(position.play(parse_point(move))).key
                moves[move] = round(1 - values[after], 3) if after in values else rate
            values[key] = max(moves.values())
            entries[format_moves(position.moves)] = BookPosition(entry.depth, moves)
        return dict(sorted(entries.items()))


def grow(run: TrainingRun, tree: BookTree, count: int, nodes: int) -> None:
    name, positions = board_name(tree.rules), tree.likeliest(count)
    jobs = {
        f"{name}-{format_moves(position.moves)}": partial(search_position, position, nodes)
        for position in positions
    }
    for position, found in zip(positions, run.results(name, jobs), strict=True):
        tree.add(position, parser(BookPosition)(found))


def fair_starts(run: TrainingRun, rules: Rules, tries: int, nodes: int, trials: int) -> list[str]:
    names = (f"{board_name(rules)}-start-{number}" for number in range(tries))
    jobs = {name: partial(search_start, rules, run.seed_for(name), nodes, trials) for name in names}
    found = filter(None, run.results("starts", jobs))
    return sorted(
        {CanonicalPosition.of(parse_position(text, rules)).key: text for text in found}.values()
    )


def coverage(run: TrainingRun, rules: Rules, section: BookSection) -> float:
    name = f"{board_name(rules)}-samples"
    [samples] = run.results(name, {name: partial(sample_openings, rules, run.seed_for(name))})
    book, chance = OpeningBook(rules, section), random.Random(0)
    known = [book.look_up(parse_position(text, rules), chance) is not None for text in samples]
    return sum(known) / len(known)


@training_command(__doc__, fixed=["nodes", "trials"])
@click.option(
    "--rule",
    "rule_names",
    type=click.Choice([rule.value for rule in Rule]),
    multiple=True,
    help="All three, unless this is given.",
)
@click.option("--size", default=15, type=click.IntRange(MIN_SIZE, MAX_SIZE), show_default=True)
@count_option("--rounds", 5)
@count_option("--positions", 14, "A round.")
@count_option("--starts", 12, "A round.", least=0)
@count_option("--trials", 32, "A start.", least=0)
@count_option("--nodes", 1_000_000, least=100)
@count_option("--verdict-nodes", 0, "For a verdict on each named Renju opening.", least=0)
def main(
    run: TrainingRun,
    install: bool,
    rule_names: tuple[str, ...],
    size: int,
    rounds: int,
    positions: int,
    starts: int,
    trials: int,
    nodes: int,
    verdict_nodes: int,
) -> None:
    trees = [BookTree(Rules(rule, size)) for rule in Rule if rule in rule_names or not rule_names]
    curves: dict[Rule, list[tuple[float, float]]] = {tree.rules.rule: [(0, 0)] for tree in trees}
    sections: dict[Rules, BookSection] = {}
    start_nodes = max(100, nodes // START_SHARE)
    is_judged = verdict_nodes and Rules(Rule.RENJU) in (tree.rules for tree in trees)
    lines = {it.code: best_lines(run, it, verdict_nodes) for it in OPENINGS} if is_judged else {}
    for number in range(1, rounds + 1):
        for tree in trees:
            rules = tree.rules
            grow(run, tree, positions, nodes)
            fair = fair_starts(run, rules, number * starts, start_nodes, trials)
            openings = lines if rules.rule is Rule.RENJU else {}
            section = sections[rules] = BookSection(tree.entries(), fair, openings)
            known = coverage(run, rules, section)
            curves[rules.rule].append((len(section.entries), known))
            click.echo(
                f"round {number}, {rules.rule}: {len(section.entries)} positions,"
                f" {len(fair)} fair starts, knows {known:.0%} of the sample openings"
            )
        write_atomically(run.folder / "book.json", book_bytes(sections))
        series = [ChartSeries(rule.value, points) for rule, points in curves.items()]
        run.plot(Chart("The opening book", "Positions", "Sample openings known", series))
    if install:
        write_atomically(SHIPPED, book_bytes(sections))


if __name__ == "__main__":
    main()
