"""Any player's move when some points are ruled out, as Yixin-Board's YXBLOCK asks."""

from collections.abc import Collection

from gomoku import Analysis, Limit, Player, Point, Position, StopSignal
from tutor.players.opening_player import split_limit


def analyse_without(
    blocked: Collection[Point], player: Player, position: Position, limit: Limit, stop: StopSignal
) -> Analysis:
    """A player that cannot leave moves out is overruled by classic search if it picks one."""
    if not blocked:
        return player.analyse(position, limit, stop=stop)
    from engine import ClassicSearch
    from mcts import UctSearch

    if not isinstance(player, ClassicSearch | UctSearch):
        limit = split_limit(limit, 2)
        if (own := player.analyse(position, limit, stop=stop)).move not in blocked:
            return own
        player = ClassicSearch(memory_mb=4)
    return player.analyse(position, limit, stop=stop, exclude=blocked)
