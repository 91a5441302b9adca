"""Users, passwords, roles and classes."""

from accounts._classes import ClassDirectory
from accounts._errors import AccountError, NotAllowedError, SignInDelayError, WrongPasswordError
from accounts._keys import Signer, is_signed_by, seal_for
from accounts._model import Account, Pupil, Role, SchoolClass, SignInCard
from accounts._names import clean_name, name_key, usernames_for
from accounts._passwords import (
    MAX_PASSWORD_LENGTH,
    hash_recovery_code,
    hash_with_salt,
    made_up_salt,
)
from accounts._registering import AccountDirectory

__all__ = [
    "MAX_PASSWORD_LENGTH",
    "Account",
    "AccountDirectory",
    "AccountError",
    "ClassDirectory",
    "NotAllowedError",
    "Pupil",
    "Role",
    "SchoolClass",
    "SignInCard",
    "SignInDelayError",
    "Signer",
    "WrongPasswordError",
    "clean_name",
    "hash_recovery_code",
    "hash_with_salt",
    "is_signed_by",
    "made_up_salt",
    "name_key",
    "seal_for",
    "usernames_for",
]
