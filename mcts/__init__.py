"""UCT: select, expand, simulate, back up. To learn how it works, read `_phases.py`."""

from mcts._bench import UctBench, bench
from mcts._grove import prepare
from mcts._options import GUIDED, PLAIN, UctOptions
from mcts._stepper import Child, UctStep, UctStepper
from mcts._uct import UctSearch

__all__ = [
    "GUIDED",
    "PLAIN",
    "Child",
    "UctBench",
    "UctOptions",
    "UctSearch",
    "UctStep",
    "UctStepper",
    "bench",
    "prepare",
]
