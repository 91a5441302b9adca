"""Why a request was refused."""

from gomoku import ExplainedError


class AccountError(ExplainedError, ValueError):
    """A request that was refused."""


class WrongPasswordError(AccountError):
    """An unknown account, or a wrong password or recovery code."""


class SignInDelayError(AccountError):
    """A try during the delay that wrong passwords earned. `details["seconds"]` is what is left."""


class NotAllowedError(AccountError):
    """Something that this user's role or class does not permit."""
