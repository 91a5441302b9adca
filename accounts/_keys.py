"""Keys that show who made a file that travelled between computers, and keep others out of it."""

from typing import TYPE_CHECKING

from accounts._passwords import password_seed

if TYPE_CHECKING:
    from nacl.public import Box


class Signer:
    def __init__(self, seed: bytes) -> None:
        from nacl.signing import SigningKey

        self._key = SigningKey(seed)
        self.public_key = bytes(self._key.verify_key).hex()
        self._boxes: dict[str, Box] = {}  # by the other key, since each takes long to work out

    @classmethod
    def from_password(cls, password: str, password_hash: str) -> "Signer":
        """The same key on every computer that has the account, and stored on none of them."""
        return cls(password_seed(password, password_hash))

    def sign(self, content: bytes) -> str:
        return self._key.sign(content).signature.hex()

    def unseal(self, sealed: bytes) -> bytes | None:
        """What `seal_for` made, or None if it was made for another key or has been altered."""
        from nacl.exceptions import CryptoError
        from nacl.public import SealedBox

        try:
            return SealedBox(self._key.to_curve25519_private_key()).decrypt(sealed)
        except CryptoError:
            return None

    def share_with(self, public_key: str, content: bytes) -> bytes:
        """Content that only this key and that one can open, each by naming the other."""
        return bytes(self._box(public_key).encrypt(content))

    def open_shared(self, public_key: str, shared: bytes) -> bytes | None:
        from nacl.exceptions import CryptoError

        try:
            return self._box(public_key).decrypt(shared)
        except CryptoError:
            return None

    def _box(self, public_key: str) -> "Box":
        from nacl.public import Box
        from nacl.signing import VerifyKey

        if public_key not in self._boxes:
            other = VerifyKey(bytes.fromhex(public_key)).to_curve25519_public_key()
            self._boxes[public_key] = Box(self._key.to_curve25519_private_key(), other)
        return self._boxes[public_key]


def seal_for(public_key: str, content: bytes) -> bytes:
    from nacl.public import SealedBox
    from nacl.signing import VerifyKey

    key = VerifyKey(bytes.fromhex(public_key)).to_curve25519_public_key()
    return bytes(SealedBox(key).encrypt(content))


def is_signed_by(public_key: str, content: bytes, signature: str) -> bool:
    from nacl.exceptions import CryptoError
    from nacl.signing import VerifyKey

    try:
        key, signed = bytes.fromhex(public_key), bytes.fromhex(signature)
        VerifyKey(key).verify(content, signed)
    except (CryptoError, ValueError):
        return False
    # Keys are compared as text, so each has one spelling: "A" for "a" is a flipped bit.
    return (key.hex(), signed.hex()) == (public_key, signature)
