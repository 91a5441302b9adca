"""How a search of the coach ends when it is told to stop."""


class CancelledError(Exception):
    """The caller's stop signal was set. Half a search must never become a grade."""
