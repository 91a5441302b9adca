"""What can go wrong in the classroom."""

from accounts import AccountError


class ClassroomError(AccountError):
    """A roster, homework or file that cannot be used."""
