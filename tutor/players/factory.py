"""From a spec to a `Player`. The compiled searchers are imported only when one is wanted."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gomoku import Limit, Player, Position, Rule, Rules
from tutor.players.gomocup.outside_engine import OutsideEngine
from tutor.players.options import OPTIONS
from tutor.players.spec import LEARNING_LEVEL, PlayerSpec, parse_player

if TYPE_CHECKING:
    from engine import ClassicOptions
    from mcts import UctOptions
    from tutor.players.lost_game_memory import Experience


def create_player(
    spec: PlayerSpec | str,
    *,
    seed: int | None = None,
    threads: int = 1,
    memory_mb: int = 128,
    experience: Experience | None = None,
) -> Player:
    """Pass the player to `close_player` afterwards, or use `open_player`.

    Only level 8 draws on `experience`, and never with a seed: a seeded run must repeat.
    """
    from tutor.players.book import BookPlayer
    from tutor.players.lost_game_memory import LossAvoidingPlayer

    spec = parse_player(spec) if isinstance(spec, str) else spec
    player = _searcher(spec, seed, threads, memory_mb)
    if dict(spec.options).get("book"):
        player = BookPlayer(player, seed)
    if spec.name == LEARNING_LEVEL and experience and seed is None:
        player = LossAvoidingPlayer(player, experience)
    return player


def _searcher(spec: PlayerSpec, seed: int | None, threads: int, memory_mb: int) -> Player:
    if spec.is_outside:
        return OutsideEngine(spec, threads=threads)
    if spec.level:
        from tutor.players.levels import LevelPlayer

        return LevelPlayer(spec.level, seed=seed)
    if spec.is_classic:
        from engine import ClassicSearch

        return ClassicSearch(classic_options(spec), seed=seed, threads=threads, memory_mb=memory_mb)
    from mcts import UctSearch

    return UctSearch(uct_options(spec), seed=seed, threads=threads, memory_mb=memory_mb)


def classic_options(spec: PlayerSpec) -> ClassicOptions:
    from engine import ClassicOptions

    return ClassicOptions(**_search_switches(spec))


def uct_options(spec: PlayerSpec) -> UctOptions:
    from mcts import UctOptions

    return UctOptions(**_search_switches(spec))


def _search_switches(spec: PlayerSpec) -> dict[str, Any]:
    from engine import read_weights

    switches: dict[str, Any] = spec.settings
    del switches["book"]
    if switches["evaluation"] not in OPTIONS[spec.name]["evaluation"].words:
        switches["evaluation"] = read_weights(Path(switches["evaluation"]))
    return switches


def close_player(player: Player) -> None:
    """End an outside engine's process. Our own players hold only memory."""
    if isinstance(player, OutsideEngine):
        player.close()


@contextmanager
def open_player(
    spec: PlayerSpec | str,
    *,
    seed: int | None = None,
    threads: int = 1,
    memory_mb: int = 128,
    experience: Experience | None = None,
) -> Iterator[Player]:
    player = create_player(
        spec, seed=seed, threads=threads, memory_mb=memory_mb, experience=experience
    )
    try:
        yield player
    finally:
        close_player(player)


def prepare_kernels(on_progress: Callable[[int, int], None] | None = None) -> None:
    """Load the compiled searchers. The first time on a computer, this compiles them."""
    from mcts import prepare

    prepare(on_progress)


@cache
def warm_up(rule: Rule) -> None:
    """Build a rule's tables now, so that the first search does not spend its own time on them."""
    position = Position(Rules(rule), (Rules().centre,))
    create_player("classic", memory_mb=2).analyse(position, Limit(nodes=10))
