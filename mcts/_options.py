"""The switches of UCT, and the two players that they make."""

import math
from dataclasses import dataclass
from typing import Literal

from engine import Evaluation
from gomoku import GomokuError

PLAYOUTS = ("random", "guided", "none")
CHOICES = ("win_rate", "visits")


@dataclass(frozen=True)
class UctOptions:
    """The defaults are the textbook algorithm.

    `c` is the exploration constant. Candidates lie within `radius` of a stone; 0 is the whole
    board. With `fives`, a node that can make or must block a five has no other move. `priors`
    steer selection by the evaluation's policy, and let move orders and successive searches share
    nodes. `solver` looks for forced wins and backs decided games up the tree.
    """

    c: float = math.sqrt(2)
    radius: int = 3
    fives: bool = True
    playouts: Literal["random", "guided", "none"] = "random"
    priors: bool = False
    solver: bool = False
    choice: Literal["win_rate", "visits"] = "win_rate"
    evaluation: Evaluation = "learned"

    def __post_init__(self) -> None:
        if not 0 <= self.c < math.inf or self.radius not in range(4):
            raise GomokuError("UCT needs a constant of 0 or more and a radius of 0 to 3")
        if self.playouts not in PLAYOUTS or self.choice not in CHOICES:
            raise GomokuError(
                "playouts are random, guided or none; the choice is win_rate or visits"
            )


PLAIN = UctOptions()
GUIDED = UctOptions(
    c=0.45, playouts="none", priors=True, solver=True, choice="visits", evaluation="spatial"
)
