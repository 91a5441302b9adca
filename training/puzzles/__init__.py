"""Mines the shipped puzzles from the engine's own games: `python -m training.puzzles --help`."""
