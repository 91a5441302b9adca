"""Games of classic search against itself: to learn from, and to compare two evaluations."""

import random
import threading
from collections import deque
from functools import cache
from statistics import fmean
from typing import TypedDict

import numpy as np

from engine import ClassicOptions, ClassicSearch, Evaluation
from engine.kernels import (
    LINKED_FOURS,
    MAKES_FIVE,
    MAKES_FOUR_THREE,
    PRIOR_UNIT,
    QUICK_PLIES,
    UNLIMITED,
    WIN,
    Array,
    Board,
    BoardHolder,
    IterativeDeepening,
    Weights,
    find_vcf,
    first_at_least,
    is_forbidden,
    legal_cells,
    make,
    mark_defences,
    mark_neighbourhood,
    new_search,
    point_of,
    priors_of,
)
from gomoku import Color, Limit, Point, Position, Rule, Rules, format_move
from tutor.players.game_loop import Mover, mover, play_moves, points_of

RULES = (Rule.FREESTYLE,) * 3 + (Rule.STANDARD,) + (Rule.RENJU,) * 4
LONGEST_GAME = 110
LEVEL_SCORE, LOPSIDED_SCORE = 250, 700
LOPSIDED_CHANCE = 0.25
"""How often a start is kept although one side leads by more than `LEVEL_SCORE`."""
STRAY_CHANCE = 0.1
"""A search evaluates many positions that good play would avoid, so some moves go astray."""
STRAY_TEMPERATURE = 1.5
"""A stray move is drawn from the priors, flattened by this much."""


class SelfPlayGame(TypedDict):
    """`verdicts` has the search's move and score for each position after the opening."""

    rule: Rule
    moves: str
    verdicts: list[tuple[str, int]]


def _classic(evaluation: Evaluation | Weights, seed: int, nodes: int) -> Mover:
    searcher = ClassicSearch(ClassicOptions(evaluation=evaluation), seed=seed, memory_mb=8)
    return mover(searcher, Limit(nodes=nodes))


def _judge() -> ClassicSearch:
    """A shipped evaluation: an untrained one finds hardly any opening level."""
    return _judge_of_thread(threading.get_ident())


@cache
def _judge_of_thread(_thread: int) -> ClassicSearch:
    return ClassicSearch(
        ClassicOptions(evaluation="learned", curve="self-play"), seed=1, memory_mb=1
    )


def _random_start(chance: random.Random, rules: Rules, margin: int, spread: float) -> Position:
    """Two to seven stones round a point that is at least `margin` from every edge."""
    position, last = Position(rules), rules.size - 1 - margin
    x, y = chance.randint(margin, last), chance.randint(margin, last)
    for _ in range(chance.randint(2, 7)):
        point = Point(round(chance.gauss(x, spread)), round(chance.gauss(y, spread)))
        position = position.play(point) if position.is_legal(point) else position
    return position


def level_opening(chance: random.Random, rules: Rules) -> Position:
    """A few stones at random, anywhere on the board, that leave both sides a chance."""
    while True:
        position = _random_start(chance, rules, 2, 1.8)
        if abs(_judge().analyse(position, Limit(nodes=1500)).win_rate - 0.5) < 0.2:
            return position


class _CompiledSelfPlay:
    """Classic search on one compiled board for a whole game.

    Searches this short would spend half their time on `Position`s and on setting up the board.
    """

    def __init__(self, arrays: dict[str, Array], chance: random.Random, nodes: int) -> None:
        self._chance, self._nodes = chance, nodes
        self._options = ClassicOptions(evaluation=Weights(arrays))
        self._holder = BoardHolder(self._options.evaluation)
        self._search = new_search(self._options)
        self._board, self._table = self._holder.board, np.zeros(1 << 16, np.int64)

    def varied_start(self, rules: Rules) -> Position:
        """Close together in the centre, as people open, or anywhere. Some are lopsided."""
        chance = self._chance
        margin, spread = chance.choice([(6, 1.2), (6, 1.5), (2, 1.5), (1, 1.8), (3, 3.0)])
        most = LOPSIDED_SCORE if chance.random() < LOPSIDED_CHANCE else LEVEL_SCORE
        while True:
            position = _random_start(chance, rules, margin, spread)
            board = self._holder.load(position)
            cells = candidate_cells(board)
            if cells and abs(self._best_of(cells, self._nodes // 8)[1]) < most:
                return position

    def play(self, opening: Position) -> SelfPlayGame:
        """Until one side has a VCF, which no search needs an evaluation to see."""
        board, verdicts = self._holder.load(opening), []
        board.random_state, self._table[:] = self._chance.getrandbits(62), 0
        moves = list(opening.moves)
        while len(moves) < LONGEST_GAME and (cells := candidate_cells(board)):
            is_won = find_vcf(board, QUICK_PLIES, LINKED_FOURS)
            nodes = self._nodes if len(cells) > 1 else self._nodes // 8
            cell, score = (
                (board.attack_line[board.ply], WIN) if is_won else self._best_of(cells, nodes)
            )
            verdicts.append((format_move(point_of(cell)), score))
            if not is_won and self._chance.random() < STRAY_CHANCE:
                odds = np.exp(priors_of(board, cells) / (STRAY_TEMPERATURE * PRIOR_UNIT))
                [cell] = self._chance.choices(cells, odds.tolist())
            moves.append(point_of(cell))
            if is_won:
                break
            make(board, cell)
        text = " ".join(map(format_move, moves))
        return SelfPlayGame(rule=opening.rules.rule, moves=text, verdicts=verdicts)

    def _best_of(self, cells: list[int], nodes: int) -> tuple[int, int]:
        board, search = self._board, self._search
        deepening = IterativeDeepening(
            board, search, self._table, self._options, cells, board.random_state
        )
        deepening.first_look()
        board.node_limit = nodes
        deque(deepening.run(), 0)
        board.node_limit = UNLIMITED
        return int(search.root_moves[0]), int(search.root_scores[0])


def candidate_cells(board: Board) -> list[int]:
    """The legal moves that a search would choose among. None if all of them lose at once."""
    opponent = board.to_move ^ 1
    if block := first_at_least(board, opponent, MAKES_FIVE):
        return [] if is_forbidden(board, block) else [block]
    if not (first_at_least(board, opponent, MAKES_FOUR_THREE) and mark_defences(board)):
        mark_neighbourhood(board, 3)
    return legal_cells(board.moves, board)


def play_games(arrays: dict[str, Array], games: int, nodes: int, seed: int) -> list[SelfPlayGame]:
    chance = random.Random(seed)
    self_play = _CompiledSelfPlay(arrays, chance, nodes)
    # In order of rule, since a change of rule copies its tables.
    rules = sorted(chance.choices(RULES, k=games))
    return [self_play.play(self_play.varied_start(Rules(rule))) for rule in rules]


def play_pairs(
    first: dict[str, Array], second: dict[str, Array], pairs: int, nodes: int, seed: int
) -> list[float]:
    """The first evaluation's points in each game. Every opening is played with both colours."""
    chance = random.Random(seed)
    one, other = _classic(Weights(first), seed, nodes), _classic(Weights(second), seed, nodes)
    openings = (level_opening(chance, Rules()) for _ in range(pairs))
    return [points for opening in openings for points in play_pair(opening, one, other)]


def play_pair(opening: Position, one: Mover, other: Mover) -> list[float]:
    """The points of `one` as Black, and then as White."""
    return [_play_until_won(opening, one, other)[0], 1 - _play_until_won(opening, other, one)[0]]


def black_score(position: Position, games: int, nodes: int, seed: int) -> float:
    """Black's share of the points when the shipped engine plays on from here against itself."""
    players = (_classic("spatial", seed + number, nodes) for number in range(games))
    return fmean(_play_until_won(position, each, each)[0] for each in players)


def scores_and_results(
    arrays: dict[str, Array], games: int, nodes: int, seed: int
) -> list[tuple[int, float]]:
    """For each position of games with no stray moves: Black's score, and Black's final points."""
    chance, player, rows = random.Random(seed), _classic(Weights(arrays), seed, nodes), []
    for _ in range(games):
        opening = level_opening(chance, Rules(chance.choice(RULES)))
        points, scores = _play_until_won(opening, player, player)
        rows += [(score, points) for score in scores]
    return rows


def _play_until_won(position: Position, black: Mover, white: Mover) -> tuple[float, list[int]]:
    """Black's points and scores. A proved win ends the game, and a very long one is a draw."""
    scores: list[int] = []
    for before, analysis, after in play_moves(position, black, white, LONGEST_GAME):
        is_black, position = before.to_move is Color.BLACK, after
        if analysis.plies_to_win:
            return float(is_black), scores
        scores += [(each.score or 0) * (1 if is_black else -1) for each in analysis.candidates[:1]]
    return points_of(Color.BLACK, position), scores
