"""Errors whose messages can be translated when they are shown."""


class ExplainedError(Exception):
    """The base of every error that we expect. An English `template` is filled from `details`."""

    def __init__(self, template: str, /, **details: object) -> None:
        super().__init__(template)
        self.template = template
        self.details = details

    def __str__(self) -> str:
        return self.template.format(**self.details)


class GomokuError(ExplainedError, ValueError):
    """Bad input."""


class NotationError(GomokuError):
    """Text that is not a point or a move list."""


class IllegalMoveError(GomokuError):
    """A well-formed move that the rules do not allow."""


class ForbiddenMoveError(IllegalMoveError):
    """A double three, double four or overline by Black in Renju."""
