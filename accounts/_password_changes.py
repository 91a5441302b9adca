"""Giving an account a new password."""

from dataclasses import replace

from accounts import _passwords
from accounts._keys import Signer
from accounts._model import Account, Role


class PreparedPassword:
    """The slow part of setting a password, done before any lock is taken."""

    def __init__(self, account: Account, password: str, recovery_code: str | None = None) -> None:
        if account.role is Role.TEACHER:
            _passwords.check_teachers_password(password, account.username)
        self._hash = _passwords.hash_password(password)
        self._recovery_code = recovery_code
        self._keys: tuple[str, ...] = ()
        if not account.is_teacher:
            self._keys = (Signer.from_password(password, self._hash).public_key,)

    def applied_to(self, account: Account) -> Account:
        if self._recovery_code is not None:
            account = replace(
                account, recovery_hash=_passwords.hash_recovery_code(self._recovery_code)
            )
        keys = account.public_keys + self._keys
        return replace(account, password_hash=self._hash, public_keys=keys)
