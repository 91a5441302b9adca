"""The growing, capped delay after wrong passwords. Nobody is ever locked out for long."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass

from accounts._errors import SignInDelayError
from storage import StorageError, Store, parser, plain

FREE_TRIES = 3
MAX_DELAY_SECONDS = 30
FORGET_AFTER_SECONDS = 15 * 60

_NAME = "wrong-passwords"


@dataclass(frozen=True)
class _Failures:
    count: int = 0
    last: float = 0.0


class SignInDelays:
    """Kept on disk to outlast a restart, and in memory in case the disk cannot be written."""

    def __init__(self, users: Store) -> None:
        self._users = users
        self._unsaved: dict[str, _Failures] = {}

    def check(self, account_id: str) -> None:
        failures = self._recent(account_id)
        if failures.count < FREE_TRIES:
            return
        delay = min(2 ** min(failures.count - FREE_TRIES, 10), MAX_DELAY_SECONDS)
        # The distance either way, because the clocks of school computers disagree.
        left = delay - abs(time.time() - failures.last)
        if left > 0:
            raise SignInDelayError(
                "Too many wrong tries. Wait {seconds} s and try again.", seconds=math.ceil(left)
            )

    def record_failure(self, account_id: str) -> None:
        failures = _Failures(self._recent(account_id).count + 1, time.time())
        try:
            self._users.at(account_id).write(_NAME, plain(failures))
        except StorageError:
            self._unsaved[account_id] = failures

    def clear(self, account_id: str) -> None:
        self._unsaved.pop(account_id, None)
        with suppress(StorageError):
            self._users.at(account_id).delete(_NAME)

    def _recent(self, account_id: str) -> _Failures:
        failures = self._unsaved.get(account_id)
        failures = failures or self._users.at(account_id).read(_NAME, parser(_Failures))
        if failures is None or abs(time.time() - failures.last) > FORGET_AFTER_SECONDS:
            return _Failures()
        return failures
