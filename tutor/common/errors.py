"""What can go wrong in teaching."""

from gomoku import GomokuError


class TeachingError(GomokuError):
    """A lesson, an exercise or a stored result that cannot be used."""


class CancelledError(Exception):
    """The caller's stop signal was set. Half a search must never become a grade."""
