"""The screens for puzzles, lessons and progress."""
