"""The screens for lessons, puzzles, openings and progress."""
