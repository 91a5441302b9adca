"""The error for a stored position, a lesson or an exercise that cannot be used."""

from gomoku import GomokuError


class UnusableMaterialError(GomokuError):
    """A lesson, an exercise or a stored result that cannot be used."""
