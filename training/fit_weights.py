"""Fits the evaluation and the move priors to self-play games, and writes engine/weights.json.

    python -m training.fit_weights games.jsonl...

The evaluation is a logistic regression on a blend of each position's search score and those that
followed it. The prior is a softmax regression on the move that the search chose.
"""

import json
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import click
import numpy as np
from scipy import optimize, sparse, special

from engine._board import mark_neighbourhood
from engine._evaluation import FINE, PRIOR_UNIT, SCORE_UNIT
from engine._jit import Array
from engine._layout import COUNTED, STRIDE, Board
from engine._setup import BoardHolder, cell_of, cells_in
from engine._shapes import CODES, MAKES_FOUR_THREE, looks_forbidden, shapes_of_codes, threat_table
from engine._state import DECIDED
from engine._vcf import LINKED_FOURS, QUICK_PLIES, find_vcf, mark_defences, outcome_in_sight
from engine._weights import NEAR, WEIGHTS_FILE, shipped_weights
from gomoku import Position, Rules, parse_moves, parse_point
from training.first_guess import first_guess

LOOK_AHEAD = 0.7
"""How much of a position's target comes from the positions after it."""
RIDGES = {"mover_pairs": 300.0, "waiter_pairs": 300.0}
GUESS = first_guess()
VALUE_PARTS = ("mover_pairs", "mover_threats", "waiter_pairs", "waiter_threats", "pressure", "race")
PRIOR_PARTS = ("attack_pairs", "attack_threats", "defence_pairs", "defence_threats", "both", "near")


def _features_of_codes() -> Any:
    """A row for each code: its six pairs of shapes and its threat. Forbidden codes have none."""
    shapes = np.sort(shapes_of_codes().astype(np.int64), axis=1)
    columns = [16 * shapes[:, a] + shapes[:, b] for a, b in combinations(range(4), 2)]
    free = _one_hot(np.stack([*columns, 256 + threat_table(False).astype(np.int64)], 1), 270)
    return sparse.vstack([free, free.multiply(~looks_forbidden()[:, None])]).tocsr()


def _one_hot(columns: Array, width: int) -> Any:
    starts = np.arange(len(columns) + 1) * columns.shape[1]
    ones = np.ones(columns.size, np.float32)
    return sparse.csr_matrix((ones, columns.ravel(), starts), (len(columns), width))


def _positions(paths: tuple[Path, ...]) -> Iterator[tuple[Position, int, float, int]]:
    """Each searched position with its best cell, its target win rate and its own score."""
    for line in (line for path in paths for line in path.read_text("utf-8").splitlines()):
        game = json.loads(line)
        moves, verdicts = parse_moves(game["moves"]), game["verdicts"]
        opening = len(moves) - len(verdicts)
        bests = [parse_point(best) for best, _ in verdicts]
        targets = [special.expit(score / SCORE_UNIT) for _, score in verdicts]
        for at in reversed(range(len(verdicts) - 1)):
            if moves[opening + at] == bests[at]:
                targets[at] += LOOK_AHEAD * (1 - targets[at + 1] - targets[at])
        position = Position(Rules(game["rule"]), tuple(moves[:opening]))
        for at, (_, score) in enumerate(verdicts):
            yield position, cell_of(bests[at]), targets[at], score
            position = position.play(moves[opening + at])


class Samples:
    def __init__(self) -> None:
        self.value_codes: list[Array] = []
        self.value_counts: list[list[int]] = []
        self.targets: list[float] = []
        self.moves: list[Array] = []
        self.choices: list[int] = []

    def add(self, board: Board, best: int, target: float, score: int) -> None:
        side, ply = int(board.to_move), int(board.ply)
        counts = [int(board.counts[ply, each]).to_bytes(8, "little") for each in (side, side ^ 1)]
        if outcome_in_sight(board) or counts[1][-1] or find_vcf(board, QUICK_PLIES, LINKED_FOURS):
            return
        codes = np.stack([(board.codes & 0xFFFF) + board.black_offset, board.codes >> 16])
        codes = codes[[side, side ^ 1]].astype(np.int32)
        self.value_codes.append(codes[:, cells_in(board.empty_rows, board)])
        bests = [len(each.rstrip(b"\0")) for each in counts]
        pressures = [4 * at + min(each, 3) for at, each in enumerate(counts[0] + counts[1])]
        self.value_counts.append([*pressures, 8 * COUNTED + (COUNTED + 1) * bests[0] + bests[1]])
        self.targets.append(target)
        if score < -DECIDED:
            return
        if not ((board.threats[side ^ 1] >= MAKES_FOUR_THREE).any() and mark_defences(board)):
            mark_neighbourhood(board, 3)
        cells = np.array(cells_in(board.moves, board))
        if best in cells:
            both = 14 * board.threats[side, cells].astype(np.int32) + board.threats[side ^ 1, cells]
            nears = [_near(cells, int(board.played[ply - 1 - ago]), ago) for ago in range(2)]
            self.moves.append(np.stack([*codes[:, cells], both, *nears], 1).astype(np.int32))
            self.choices.append(int(np.flatnonzero(cells == best)[0]))


def _near(cells: Array, other: int, ago: int) -> Array:
    apart = np.abs([cells // STRIDE - other // STRIDE, cells % STRIDE - other % STRIDE])
    low, high = np.sort(np.minimum(apart, NEAR), axis=0)
    return np.asarray(196 + (ago * (NEAR + 1) + low) * (NEAR + 1) + high)


def _fit(
    parts: tuple[str, ...],
    unit: int,
    ridge: Array | float,
    scale: Array,
    loss: Callable[[Array], tuple[float, Array]],
) -> dict[str, Array]:
    """Minimise a loss, holding weights that the games say little about near the first guess."""
    start = np.concatenate([GUESS[part].ravel() for part in parts]) / unit

    def penalised(scaled: Array) -> tuple[float, Array]:
        change = scaled / scale
        value, slope = loss(start + change)
        return value + float((ridge * change) @ change) / 2, (slope + ridge * change) / scale

    options = {"maxiter": 250, "maxcor": 30}
    found = optimize.minimize(penalised, 0 * start, jac=True, method="L-BFGS-B", options=options)
    weights = np.round((start + found.x / scale) * unit).astype(np.int64)
    ends = np.cumsum([GUESS[part].size for part in parts])
    fitted = {}
    for part, flat in zip(parts, np.split(weights, ends[:-1]), strict=True):
        array = flat.reshape(GUESS[part].shape)
        fitted[part] = np.triu(array) + np.triu(array, 1).T if part.endswith("pairs") else array
    return fitted


def fit_value(samples: Samples, by_code: Any) -> dict[str, Array]:
    starts = np.cumsum([0, *(codes.shape[1] for codes in samples.value_codes)])
    codes, shape = np.hstack(samples.value_codes), (len(samples.targets), 2 * CODES)
    ones = np.ones(codes.shape[1], np.float32)
    mover, waiter = (sparse.csr_matrix((ones, each, starts), shape) @ by_code for each in codes)
    counted = _one_hot(np.array(samples.value_counts), 8 * COUNTED + (COUNTED + 1) ** 2)
    signs = np.ones(counted.shape[1], np.float32)
    signs[4 * COUNTED : 8 * COUNTED] = -1
    features = sparse.hstack([mover, -waiter, counted.multiply(signs)]).tocsr().astype(np.float64)
    # Every empty point has these, so they would only count the stones on the board.
    varied = np.ones(features.shape[1])
    for part in (0, 270):
        varied[[part + 16 * a + b for a in range(3) for b in range(3)] + [part + 256]] = 0
    features, targets = features.multiply(varied).tocsr(), np.array(samples.targets)

    def loss(weights: Array) -> tuple[float, Array]:
        odds = features @ weights
        error = special.expit(odds) - targets
        return float((np.logaddexp(0, odds) - targets * odds).sum()), features.T @ error

    ridge = np.concatenate(
        [np.full(GUESS[part].size, RIDGES.get(part, 8.0)) for part in VALUE_PARTS]
    )
    scale = np.sqrt(ridge + 0.2 * np.asarray(features.power(2).sum(axis=0)).ravel())
    return _fit(VALUE_PARTS, SCORE_UNIT * FINE, ridge, scale, loss)


def fit_prior(samples: Samples, by_code: Any) -> dict[str, Array]:
    sizes = np.array([len(moves) for moves in samples.moves])
    starts, moves = np.cumsum(sizes) - sizes, np.vstack(samples.moves).T.astype(np.intp)
    chosen, others = starts + samples.choices, 196 + 2 * (NEAR + 1) ** 2

    def totals(amounts: Array) -> Array:
        attack, defence = (by_code.T @ np.bincount(each, amounts, 2 * CODES) for each in moves[:2])
        rest = sum(np.bincount(each, amounts, others) for each in moves[2:])
        return np.concatenate([attack, defence, rest])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = (by_code @ weights[:270])[moves[0]] + (by_code @ weights[270:540])[moves[1]]
        for each in moves[2:]:
            odds += weights[540:][each]
        shares = np.exp(odds)
        sums = np.add.reduceat(shares, starts)
        shares /= np.repeat(sums, sizes)
        shares[chosen] -= 1
        return float(np.log(sums).sum() - odds[chosen].sum()), totals(shares)

    ridge = 8.0
    scale = np.sqrt(ridge + totals(np.bincount(chosen, minlength=moves.shape[1]).astype(float)))
    return _fit(PRIOR_PARTS, PRIOR_UNIT, ridge, scale, loss)


def write_weights(arrays: dict[str, Array], curve: float) -> None:
    lines = [f' "{name}": {json.dumps(array.tolist())}' for name, array in arrays.items()]
    text = ",\n".join([f' "win_rate_scale": {curve:.3f}', *lines])
    WEIGHTS_FILE.write_text(f"{{\n{text}\n}}\n", encoding="utf-8")


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(games: tuple[Path, ...]) -> None:
    if not games:
        click.echo("No games: writing the first guess.")
        return write_weights(GUESS, 1.0)
    holder, samples, by_code = BoardHolder(), Samples(), _features_of_codes()
    for position, best, target, score in _positions(games):
        samples.add(holder.load(position), best, target, score)
    click.echo(f"{len(samples.targets)} positions, {len(samples.choices)} choices")
    fitted = fit_value(samples, by_code) | fit_prior(samples, by_code)
    return write_weights(fitted, shipped_weights().curve)


if __name__ == "__main__":
    main()
