"""UCT: select, expand, simulate, back up. To learn how it works, read `_phases.py`."""

from mcts._bench import bench
from mcts._options import GUIDED, PLAIN, UctOptions
from mcts._stepper import UctStep, UctStepper
from mcts._tree_arrays import prepare
from mcts._uct import UctSearch

__all__ = [
    "GUIDED",
    "PLAIN",
    "UctOptions",
    "UctSearch",
    "UctStep",
    "UctStepper",
    "bench",
    "prepare",
]
