"""Quick games between careless engines. Their mistakes are what puzzles are made of."""

import random
from dataclasses import replace

from engine import ClassicOptions, ClassicSearch
from gomoku import Analysis, Limit, Point, Position, Rule, Rules
from tutor.players.game_loop import play_moves

MAX_MOVES = 64
OPENING_MOVES = 4
NODES = Limit(nodes=400)
# Renju comes twice as often, since its traps are the rarest puzzles.
RULE_CYCLE = (Rule.FREESTYLE, Rule.RENJU, Rule.STANDARD, Rule.RENJU)


def rule_of(number: int) -> Rule:
    return RULE_CYCLE[number % len(RULE_CYCLE)]


def play_game(number: int, max_moves: int = MAX_MOVES) -> list[Position]:
    """Every position of game `number` in which a move was played. It is the same on any PC."""
    chance = random.Random(number)
    opening = opening_position(Rules(rule_of(number)), chance)
    options = ClassicOptions(depth=2, solver=False, lines=2, evaluation="learned")
    search = ClassicSearch(options, seed=number, memory_mb=4)

    def careless(position: Position) -> Analysis:
        analysis = search.analyse(position, NODES)
        errs = chance.random() < 0.15 and len(analysis.candidates) > 1
        return replace(analysis, move=analysis.candidates[1].move) if errs else analysis

    return [played.before for played in play_moves(opening, careless, careless, max_moves)]


def opening_position(rules: Rules, chance: random.Random) -> Position:
    centre = rules.centre
    near = [Point(centre.x + dx, centre.y + dy) for dx in range(-2, 3) for dy in range(-2, 3)]
    near.remove(centre)
    return Position(rules, (centre, *chance.sample(near, OPENING_MOVES - 1)))
