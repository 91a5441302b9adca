"""Players by name: searchers, levels and outside engines. Importing this does not load Numba."""

from tutor.players.factory import create_player, open_player, prepare_kernels, warm_up
from tutor.players.gomocup.outside_engine import OutsideEngineError
from tutor.players.options import OPTIONS, PlayerSpecError
from tutor.players.spec import LEVEL_NAMES, PlayerSpec, parse_player

__all__ = [
    "LEVEL_NAMES",
    "OPTIONS",
    "OutsideEngineError",
    "PlayerSpec",
    "PlayerSpecError",
    "create_player",
    "open_player",
    "parse_player",
    "prepare_kernels",
    "warm_up",
]
