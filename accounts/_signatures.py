"""Ed25519 signatures, which show who made a file that travelled between computers."""

from accounts._passwords import password_seed


class Signer:
    def __init__(self, seed: bytes) -> None:
        from nacl.signing import SigningKey

        self._key = SigningKey(seed)
        self.public_key = bytes(self._key.verify_key).hex()

    @classmethod
    def from_password(cls, password: str, password_hash: str) -> "Signer":
        """The same key on every computer that has the account, and stored on none of them."""
        return cls(password_seed(password, password_hash))

    def sign(self, content: bytes) -> str:
        return self._key.sign(content).signature.hex()


def is_signed_by(public_key: str, content: bytes, signature: str) -> bool:
    from nacl.exceptions import CryptoError
    from nacl.signing import VerifyKey

    try:
        VerifyKey(bytes.fromhex(public_key)).verify(content, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return True
