"""Lessons, puzzles, mistakes to retry, and a pupil's progress through them."""
