"""What can go wrong in the classroom."""

from accounts import AccountError


class ClassroomError(AccountError):
    """A roster, homework or file that cannot be used."""


def no_mistakes_yet() -> ClassroomError:
    return ClassroomError("No mistakes have been found yet. Review the class's games first.")
