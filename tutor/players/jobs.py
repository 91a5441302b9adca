"""Players inside the engine process."""

import gc

from gomoku import Player
from tutor.jobs.engine_worker import JobContext
from tutor.players.factory import close_player, create_player, prepare_kernels

LOADING_OBJECTS = 200_000  # between collections: loading the engine makes many, and frees few


def kept_player(context: JobContext, spec: str, seed: int | None = None) -> Player:
    """The player that a PLAYER text names. Only the latest is kept: its table is large."""
    players: dict[tuple[str, int | None], Player] = context.keep("players", dict)
    if (spec, seed) not in players:
        while players:
            close_player(players.popitem()[1])
        players[spec, seed] = create_player(spec, seed=seed)
    return players[spec, seed]


def compile_kernels(context: JobContext) -> None:
    usual = gc.get_threshold()
    gc.set_threshold(LOADING_OBJECTS)
    try:
        prepare_kernels(lambda done, total: context.report((done, total)))
    finally:
        gc.set_threshold(*usual)
