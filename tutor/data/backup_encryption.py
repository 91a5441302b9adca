"""A backup that leaves the computer. The teacher's password opens it, or their recovery code.

Its keys come from the hashes of those two, which are nowhere but in the folder itself. So it can be
made while nobody types a password.
"""

import hashlib
import io
import secrets
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from accounts import Account, WrongPasswordError, hash_recovery_code, hash_with_salt
from storage import atomic_file

if TYPE_CHECKING:
    from nacl.secret import SecretBox

_SALT, _BY_PASSWORD, _BY_CODE, _CONTENT = "salt", "key-by-password", "key-by-code", "encrypted"


def encrypt(content: bytes, teacher: Account, target: Path) -> None:
    key = secrets.token_hex().encode()
    parts = {
        _SALT: teacher.salt.encode(),
        _BY_PASSWORD: _box(teacher.password_hash.encode()).encrypt(key),
        _BY_CODE: _box(teacher.recovery_hash.encode() or key).encrypt(key),
        _CONTENT: _box(key).encrypt(content),
    }
    with atomic_file(target) as file, zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part)


def is_encrypted(backup: Path) -> bool:
    misfits = OSError, zipfile.BadZipFile, RuntimeError, ValueError
    with suppress(*misfits), zipfile.ZipFile(backup) as archive:
        return _CONTENT in archive.namelist()
    return False


def decrypt(backup: Path, password: str) -> io.BytesIO:
    """A damaged file raises what `zipfile` does."""
    from nacl.exceptions import CryptoError

    with zipfile.ZipFile(backup) as archive:
        # Nothing is compressed, so nothing can unpack to more than the file's own size.
        names = {e.filename for e in archive.infolist() if not e.compress_type}
        if names != {_SALT, _BY_PASSWORD, _BY_CODE, _CONTENT}:
            raise zipfile.BadZipFile
        password_hash = hash_with_salt(password, archive.read(_SALT).decode())
        for name, secret in (_BY_PASSWORD, password_hash), (_BY_CODE, hash_recovery_code(password)):
            try:
                key = _box(secret.encode()).decrypt(archive.read(name))
            except CryptoError:
                continue
            with suppress(CryptoError):
                return io.BytesIO(_box(key).decrypt(archive.read(_CONTENT)))
            raise zipfile.BadZipFile
    raise WrongPasswordError(
        "That is neither the password nor the recovery code that the teacher had "
        "when this backup was made."
    )


def _box(secret: bytes) -> "SecretBox":
    from nacl.secret import SecretBox

    return SecretBox(hashlib.sha256(b"gomoku-tutor backup " + secret).digest())
