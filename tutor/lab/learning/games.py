"""Short games of classic search, which differ only in the weights that judge a position."""

from collections.abc import Sequence

from gomoku import Color, Limit, Position, Rules, StopSignal
from tutor.lab.learning.weights import Numbers, worths_of
from tutor.lab.matches.game import raise_if_stopped
from tutor.lab.matches.openings import level_openings
from tutor.players.game_loop import Mover, mover, play_moves, points_of

NODES = 1000
LONGEST_GAME = 50


def learner(weights: Numbers | None, seed: int, nodes: int = NODES) -> Mover:
    """Without weights, it has those of the `static` evaluation, which were set by hand."""
    from engine import ClassicOptions, ClassicSearch, sum_of_worths

    own = None if weights is None else sum_of_worths(worths_of(weights))
    search = ClassicSearch(ClassicOptions(evaluation=own or "static"), seed=seed, memory_mb=1)
    return mover(search, Limit(nodes=nodes))


def play_until_won(
    opening: Position, black: Mover, white: Mover, stop: StopSignal | None = None
) -> tuple[Sequence[Position], float]:
    """A game's positions, and Black's points. A proved win ends it, and a long one is a draw."""
    raise_if_stopped(stop)
    positions = [opening]
    for before, analysis, after in play_moves(opening, black, white, LONGEST_GAME):
        if analysis.plies_to_win:
            return positions, float(before.to_move is Color.BLACK)
        positions.append(after)
    return positions[:-1], points_of(Color.BLACK, positions[-1])


def play_pairs(
    first: Numbers,
    second: Numbers | None,
    pairs: int,
    seed: int,
    nodes: int = NODES,
    stop: StopSignal | None = None,
) -> list[float]:
    """The first weights' points in each game. Every opening is played with both colours."""
    one, other, points = learner(first, seed, nodes), learner(second, seed, nodes), []
    for opening in level_openings(Rules(), pairs, seed):
        points.append(play_until_won(opening, one, other, stop)[1])
        points.append(1 - play_until_won(opening, other, one, stop)[1])
    return points
