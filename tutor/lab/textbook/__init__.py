"""Minimax, alpha-beta and UCT as a textbook prints them. Read these before `engine` and `mcts`.

Start with `game.py`, then `minimax.py`, `alphabeta.py` and `uct.py`. They are plain Python and
share no search code with the compiled players, which the tests compare with them.
"""
