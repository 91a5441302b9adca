"""Hashing passwords, and making the codes that people copy by hand."""

import base64
import hashlib
import hmac
import re
import secrets
import unicodedata

import bcrypt

from accounts._errors import AccountError
from accounts._names import name_key

MAX_PASSWORD_LENGTH = 1024
MIN_TEACHER_PASSWORD_LENGTH = 8
COST = 12

SALT_LENGTH = len("$2b$12$") + 22
# A salt from another computer may not name a cost that takes hours.
_SALT = re.compile(r"\$2b\$(0[4-9]|1[0-3])\$[./A-Za-z0-9]{21}[.Oeu]")
_OBVIOUS = ("01234567890", "9876543210", "abcdefghijk", "qwertyuiop", "asdfghjkl", "password")
_UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def check_teachers_password(password: str, username: str) -> None:
    """It guards every pupil's marks, and the pupils are there to try the obvious."""
    folded, least = name_key(password), MIN_TEACHER_PASSWORD_LENGTH
    is_obvious = folded == name_key(username) or any(folded in run for run in _OBVIOUS)
    if least and (len(password) < least or len(set(folded)) < 3 or is_obvious):
        raise AccountError(
            "A teacher's password needs at least {count} characters, and may not be the account "
            "name or as easy to guess as 12345678.",
            count=least,
        )


def hash_password(password: str) -> str:
    if not password:
        raise AccountError("Type a password.")
    if len(password) > MAX_PASSWORD_LENGTH:
        raise AccountError(
            "A password can have at most {limit} characters.", limit=MAX_PASSWORD_LENGTH
        )
    return hash_with_salt(password, bcrypt.gensalt(COST).decode())


def hash_with_salt(password: str, salt: str) -> str:
    """The hash that an account with this `salt` has, if the password is right."""
    if not _SALT.fullmatch(salt):
        raise AccountError("This account cannot be used: its sign-in details are damaged.")
    return bcrypt.hashpw(_condensed(password, salt.encode()), salt.encode()).decode()


def made_up_salt(seed: bytes) -> str:
    """One that cannot be told from an account's."""
    letters = base64.b64encode(hashlib.sha256(seed).digest(), b"./").decode()
    return f"$2b${COST:02}${letters[:21]}{'.Oeu'[seed[0] % 4]}"


def password_matches(password: str, password_hash: str) -> bool:
    stored = password_hash.encode()
    try:
        return bcrypt.checkpw(_condensed(password, stored[:SALT_LENGTH]), stored)
    except ValueError:  # not a bcrypt hash
        return False


def password_seed(password: str, password_hash: str) -> bytes:
    """32 secret bytes that take the password, and not just its hash, to work out."""
    cost = int(password_hash.split("$")[2])
    return hashlib.scrypt(
        _encoded(password),
        salt=password_hash.encode(),
        n=4 << cost,
        r=8,
        p=1,
        maxmem=2**27,
        dklen=32,
    )


def _condensed(password: str, salt: bytes) -> bytes:
    # bcrypt takes only 72 bytes, and stumbles on a zero byte.
    return base64.b64encode(hmac.digest(salt, _encoded(password), "sha256"))


def _encoded(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")


def new_pupil_code() -> str:
    # Digits need no change of keyboard or input method.
    return f"{secrets.randbelow(10**6):06d}"


def new_class_code() -> str:
    return _random_letters(6)


def new_recovery_code() -> str:
    return "-".join(_random_letters(4) for _group in range(4))


def typed_code(text: str) -> str:
    """A class or recovery code, whatever its case, width, spaces and dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).upper()))


def hash_recovery_code(code: str) -> str:
    # Its 79 random bits need no slow hash.
    return hashlib.sha256(typed_code(code).encode()).hexdigest()


def _random_letters(length: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _letter in range(length))
