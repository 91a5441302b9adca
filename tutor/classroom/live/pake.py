"""SPAKE2: two computers learn whether they hold the same short code, and nothing else of it.

Whoever lacks the code can test one guess for each exchange, and none afterwards.
"""

import hashlib
import hmac
import secrets

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox
from spake2 import SPAKE2_A, SPAKE2_B


def channel(certificate: bytes, nonce: str) -> bytes:
    """Names one connection. A relay has a certificate of its own, so its two halves disagree."""
    return hashlib.sha256(certificate).digest() + nonce.encode()


class KeyExchange:
    """One side, for one use. Send `message`, and `finish` with the other side's."""

    def __init__(self, secret: str, channel: bytes, *, is_host: bool) -> None:
        side = SPAKE2_B if is_host else SPAKE2_A
        self._spake = side(secret.encode(), idA=b"gomoku-tutor pupil", idB=channel)
        self._is_host = is_host
        self.message: bytes = self._spake.start()

    def finish(self, message: bytes) -> None:
        try:
            self._key = self._spake.finish(message)
        except Exception:  # The library has no one class for a message that is not on its curve.
            self._key = secrets.token_bytes(32)

    @property
    def challenge(self) -> bytes:
        """What a pupil's key signs, so that a stolen password hash is not enough to sign in."""
        return b"gomoku-tutor sign-in " + hmac.digest(self._key, b"challenge", "sha256")

    def prove(self, text: str = "") -> bytes:
        """Shows that this side has the code. Only one that has it too can read the text."""
        return bytes(self._box(self._is_host).encrypt(text.encode()))

    def read(self, proof: bytes) -> str | None:
        """The other side's text, or None if its code is not this one."""
        try:
            return self._box(not self._is_host).decrypt(proof).decode(errors="replace")
        except CryptoError:
            return None

    def _box(self, is_hosts: bool) -> SecretBox:
        return SecretBox(hmac.digest(self._key, b"host" if is_hosts else b"pupil", "sha256"))
