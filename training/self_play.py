"""Games of classic search against itself: to learn from, and to compare two evaluations."""

import random
from statistics import fmean
from typing import TypedDict

from engine import ClassicOptions, ClassicSearch
from engine.kernels import Array, Weights
from gomoku import Color, Limit, Point, Position, Rule, Rules, format_move

RULES = (Rule.FREESTYLE,) * 6 + (Rule.STANDARD, Rule.RENJU)
LONGEST_GAME = 110
STRAY_CHANCE = 0.1
"""A search evaluates many positions that good play would avoid, so some moves go astray."""


class Game(TypedDict):
    """`verdicts` has the search's move and score for each position after the opening."""

    rule: Rule
    moves: str
    verdicts: list[tuple[str, int]]


def _searcher(arrays: dict[str, Array], seed: int) -> ClassicSearch:
    return ClassicSearch(ClassicOptions(evaluation=Weights(arrays)), seed=seed, memory_mb=8)


def level_opening(chance: random.Random, rules: Rules) -> Position:
    """A few stones at random, anywhere on the board, that leave both sides a chance."""
    # The shipped evaluation: an untrained one finds hardly any opening level.
    judge = ClassicSearch(seed=1, memory_mb=1)
    while True:
        position = Position(rules)
        x, y = chance.randint(2, rules.size - 3), chance.randint(2, rules.size - 3)
        for _ in range(chance.randint(2, 7)):
            point = Point(round(chance.gauss(x, 1.8)), round(chance.gauss(y, 1.8)))
            position = position.play(point) if position.is_legal(point) else position
        if abs(judge.analyse(position, Limit(nodes=1500)).win_rate - 0.5) < 0.2:
            return position


def play_games(arrays: dict[str, Array], games: int, nodes: int, seed: int) -> list[Game]:
    chance, searcher = random.Random(seed), _searcher(arrays, seed)
    glance = ClassicOptions(depth=1, lines=6, evaluation=Weights(arrays))
    strayer = ClassicSearch(glance, seed=seed, memory_mb=1)
    return [_play_game(chance, searcher, strayer, Limit(nodes=nodes)) for _ in range(games)]


def _play_game(
    chance: random.Random, searcher: ClassicSearch, strayer: ClassicSearch, limit: Limit
) -> Game:
    position = level_opening(chance, Rules(chance.choice(RULES)))
    verdicts = []
    while not position.outcome and len(position.moves) < LONGEST_GAME:
        analysis = searcher.analyse(position, limit)
        move = analysis.move
        if move is None:
            break
        verdicts.append((format_move(move), analysis.candidates[0].score or 0))
        if analysis.plies_to_win and analysis.plies_to_win <= 5:
            position = position.play(move)
            break
        if chance.random() < STRAY_CHANCE:
            move = chance.choice(strayer.analyse(position, Limit(nodes=1000)).candidates).move
        position = position.play(move)
    moves = " ".join(map(format_move, position.moves))
    return Game(rule=position.rules.rule, moves=moves, verdicts=verdicts)


def play_pairs(
    first: dict[str, Array], second: dict[str, Array], pairs: int, nodes: int, seed: int
) -> list[float]:
    """The first evaluation's points in each game. Every opening is played with both colours."""
    chance, limit = random.Random(seed), Limit(nodes=nodes)
    one, other = _searcher(first, seed), _searcher(second, seed)
    points = []
    for _ in range(pairs):
        opening = level_opening(chance, Rules())
        points.append(_play_out(opening, one, other, limit)[0])
        points.append(1 - _play_out(opening, other, one, limit)[0])
    return points


def black_score(position: Position, games: int, nodes: int, seed: int) -> float:
    """Black's share of the points when the shipped engine plays on from here against itself."""
    players = (ClassicSearch(seed=seed + number, memory_mb=2) for number in range(games))
    return fmean(_play_out(position, each, each, Limit(nodes=nodes))[0] for each in players)


def scores_and_results(
    arrays: dict[str, Array], games: int, nodes: int, seed: int
) -> list[tuple[int, float]]:
    """For each position of games with no stray moves: Black's score, and Black's final points."""
    chance, searcher, rows = random.Random(seed), _searcher(arrays, seed), []
    for _ in range(games):
        opening = level_opening(chance, Rules(chance.choice(RULES)))
        points, scores = _play_out(opening, searcher, searcher, Limit(nodes=nodes))
        rows += [(score, points) for score in scores]
    return rows


def _play_out(
    position: Position, black: ClassicSearch, white: ClassicSearch, limit: Limit
) -> tuple[float, list[int]]:
    """Black's points and scores. A proved win ends the game, and a very long one is a draw."""
    scores: list[int] = []
    while not position.outcome and len(position.moves) < LONGEST_GAME:
        is_black = position.to_move is Color.BLACK
        analysis = (black if is_black else white).analyse(position, limit)
        if analysis.plies_to_win:
            return float(is_black), scores
        scores += [(each.score or 0) * (1 if is_black else -1) for each in analysis.candidates]
        position = position.play(analysis.move)
    winner = position.outcome and position.outcome.winner
    return float(winner is Color.BLACK) if winner else 0.5, scores
