"""What can go wrong between computers."""

from tutor.classroom.errors import ClassroomError


class LiveError(ClassroomError):
    """A request, an address or a lesson code that cannot be used."""


class UnreachableError(LiveError):
    """The host did not answer. Trying again later may work."""


class BadMessageError(LiveError):
    """Bytes that break the protocol. The connection that sent them is closed."""


def bad_message() -> BadMessageError:
    return BadMessageError("The other computer sent a message that makes no sense.")
