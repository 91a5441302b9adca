"""UCT: grow a tree by random games, and spend most of them on the moves that do well.

Levente Kocsis and Csaba Szepesvári, "Bandit Based Monte-Carlo Planning" (2006), choose at each
node by UCB1, from Peter Auer, Nicolò Cesa-Bianchi and Paul Fischer, "Finite-time Analysis of the
Multiarmed Bandit Problem" (2002).

MAX's first move wins three random games in four, but MIN has an answer to it. The second move
is a sure draw. UCT needs some simulations to find that out:

>>> import random
>>> from tutor.lab.textbook.game import Tree
>>> game = Tree([[1, 1, 1, 0], [0.5, 0.5]])
>>> [uct(game, n, choose=random.Random(1).choice).favourite() for n in (10, 1000)]
[0, 1]

Where chance moves, UCT draws an outcome, so that each is visited as often as it happens.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from math import log, sqrt

from tutor.lab.textbook.game import Move, State, is_chance

Chooser = Callable[[Sequence[Move]], Move]
Selection = Callable[[float, int, int, float], float]
Rollout = Callable[[State, Chooser], float]


class Node:
    def __init__(self, state: State, parent: Node | None = None) -> None:
        self.state, self.parent = state, parent
        self.moves = state.moves()
        self.untried = [] if is_chance(state) else list(self.moves)
        self.children: dict[Move, Node] = {}
        self.visits = 0
        self.reward = 0.0  # the total, for the player who moved into this node

    def child(self, move: Move) -> Node:
        if move not in self.children:
            self.children[move] = Node(self.state.play(move), self)
        return self.children[move]

    def best_child(self, score: Selection, c: float) -> Node:
        children = self.children.values()
        return max(children, key=lambda child: score(child.reward, child.visits, self.visits, c))

    def favourite(self) -> Move:
        """The most visited move. Of several, the one that has earned most."""
        children = self.children
        return max(children, key=lambda move: (children[move].visits, children[move].reward))

    def update(self, result: float) -> None:
        self.visits += 1
        self.reward += 1 - result if self.state.is_max() else result


def ucb1(reward: float, visits: int, parent_visits: int, c: float) -> float:
    """The mean exploits what is known, and the bonus explores what is not.

    >>> round(ucb1(reward=3, visits=4, parent_visits=10, c=sqrt(2)), 3)
    1.823
    """
    return reward / visits + c * sqrt(log(parent_visits) / visits)


def playout(state: State, choose: Chooser) -> float:
    while moves := state.moves():
        state = state.play(choose(moves))
    return state.value()


# fmt: off
def simulate(node: Node, c: float, choose: Chooser,
             score: Selection = ucb1,
             rollout: Rollout = playout) -> None:
    # 1. Selection
    while node.moves and not node.untried:
        if is_chance(node.state):
            node = node.child(choose(node.moves))
        else:
            node = node.best_child(score, c)
    # 2. Expansion
    if node.untried:
        node = node.child(node.untried.pop(0))
    # 3. Playout
    result = rollout(node.state, choose)
    # 4. Back-up
    node.update(result)
    while node.parent:
        node = node.parent
        node.update(result)
# fmt: on


def uct(
    state: State, simulations: int, c: float = sqrt(2), choose: Chooser = random.choice
) -> Node:
    root = Node(state)
    for _ in range(simulations):
        simulate(root, c, choose)
    return root
