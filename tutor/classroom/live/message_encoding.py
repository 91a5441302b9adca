"""Messages as bytes, `[serial, kind, fields]` in JSON, and the limits on their size and rate."""

import logging
import re
import time
from collections.abc import Callable, Collection
from typing import Annotated, Any

import msgspec

from accounts import NotAllowedError, SignInDelayError, WrongPasswordError
from gomoku import ExplainedError
from storage import parser, plain
from tutor.classroom.live.errors import BadMessageError, LiveError, UnreachableError, bad_message
from tutor.classroom.live.messages import Refusal
from tutor.i18n import explain

MAX_REQUEST_BYTES = 64 * 1024
MAX_REPLY_BYTES = 1024 * 1024
REQUESTS_A_SECOND = 30
BURST = 200
PUSH = 0  # the serial of a message that answers no request
PING_SECONDS = 5  # a pulled cable is noticed after one or two of these, and the patience
PATIENCE_SECONDS = 15

# A handshake that fails is the other computer's affair, and would only fill the terminal.
_QUIET = logging.Logger("websockets", logging.CRITICAL)
SOCKET_OPTIONS: dict[str, Any] = {
    "compression": None,  # A small message cannot unpack into a huge one.
    "ping_interval": PING_SECONDS,
    "ping_timeout": PATIENCE_SECONDS,
    "close_timeout": 1,
    "logger": _QUIET,
}

_ENVELOPE = msgspec.json.Decoder(
    tuple[Annotated[int, msgspec.Meta(ge=0, lt=2**53)], str, msgspec.Raw]
)
_ERRORS: dict[str, type[ExplainedError]] = {
    "wrong-code": WrongPasswordError,
    "too-soon": SignInDelayError,
    "not-allowed": NotAllowedError,
    "try-later": UnreachableError,
    "bad-message": BadMessageError,
}


def encode(serial: int, message: object) -> bytes:
    return msgspec.json.encode((serial, type(message).__name__, plain(message)))


def unwrap(data: bytes | str, kinds: Collection[type]) -> tuple[int, type, Callable[[], Any]]:
    """The serial, the kind, and a function to read the fields once the right is checked."""
    misfits = (msgspec.MsgspecError, ValueError, RecursionError)
    try:
        serial, name, fields = _ENVELOPE.decode(data)
    except misfits:
        raise bad_message() from None
    if (kind := next((each for each in kinds if each.__name__ == name), None)) is None:
        raise bad_message()

    def read() -> Any:
        try:
            return parser(kind)(msgspec.json.decode(fields))
        except misfits:
            raise bad_message() from None

    return serial, kind, read


def refusal_of(error: ExplainedError) -> Refusal:
    kind = next((name for name, each in _ERRORS.items() if isinstance(error, each)), "")
    details = {
        name: explain(value) if isinstance(value, Exception) else str(value)
        for name, value in error.details.items()
    }
    return Refusal(kind, error.template, details)


def error_of(refusal: Refusal) -> ExplainedError:
    """The template is another computer's text, so only plain `{name}` fields may stay in it."""
    details = {name: value[:200] for name, value in refusal.details.items() if name.isidentifier()}

    def plain_field(found: re.Match[str]) -> str:
        return found[0] if found[1] in details else ""

    template = re.sub(r"\{(\w+)\}|[{}]", plain_field, refusal.template)
    return _ERRORS.get(refusal.kind, LiveError)(template, **details)


class RateLimit:
    """A token bucket: `burst` at once, and then `rate` a second."""

    def __init__(
        self, rate: float, burst: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._left, self._at = burst, clock()

    def take(self, count: int = 1) -> float:
        """Use some, and say how many seconds too early that was."""
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate) - count
        self._at = now
        return max(0.0, -self._left / self._rate)
