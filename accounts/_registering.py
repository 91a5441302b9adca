"""Registering, signing in, and what users do to their own accounts."""

import hmac
from dataclasses import replace

from accounts import _passwords
from accounts._errors import AccountError, NotAllowedError, WrongPasswordError
from accounts._files import AccountAndClassFiles
from accounts._keys import Signer, is_signed_by
from accounts._model import Account, Role
from accounts._names import clean_name, name_key
from accounts._password_changes import PreparedPassword
from storage import Store, new_id

_ONLY_JOINED = {("from-teacher", "memberships"), ("local",)}  # what joining a class leaves


class AccountDirectory:
    """The accounts of one data folder. Whatever takes a password is slow, on purpose."""

    def __init__(self, store: Store) -> None:
        self._files = AccountAndClassFiles(store)
        self._users = self._files.users
        self._delays = self._files.delays

    def accounts(self) -> list[Account]:
        return sorted(self._users.all(), key=lambda account: name_key(account.username))

    def get(self, account_id: str) -> Account:
        return self._files.account(account_id)

    def find(self, username: str) -> Account | None:
        key = name_key(username)
        return next((each for each in self._users.all() if name_key(each.username) == key), None)

    def space(self, account_id: str) -> Store:
        """Where a user's data goes. It is erased with the account."""
        return self._users.store.at(account_id).anchored()

    def needs_approval(self) -> bool:
        """Whether a teacher who registered now would have to wait for another's approval."""
        accounts, complete = self._users.read_all()
        return not complete or any(each.is_teacher or each.issuer for each in accounts)

    def register(
        self, username: str, password: str, role: Role = Role.STUDENT
    ) -> tuple[Account, str]:
        """The new account and its recovery code."""
        username = clean_name(username)
        code = _passwords.new_recovery_code()
        account = Account(new_id(), username, username, Role(role), "")
        account = PreparedPassword(account, password, code).applied_to(account)
        with self._files.lock():
            if self.find(username):
                raise AccountError("The name {name} is taken. Choose another.", name=username)
            if account.role is Role.TEACHER and self._is_a_pupils_computer():
                raise NotAllowedError(
                    "This data folder holds a class from a teacher's computer, so nobody can "
                    "register as a teacher in it. Choose another data folder."
                )
            first_teacher = account.role is Role.TEACHER and not self.needs_approval()
            return self._users.save(replace(account, approved=first_teacher)), code

    def sign_in(self, username: str, password: str) -> Account:
        account = self.find(username)
        if account is None or not self._matches(account, password):
            raise WrongPasswordError("The account name or the password is wrong.")
        account = self.get(account.id)
        self._files.restore_copies(account)
        _require_active(account)
        if account.awaits_approval and not self.needs_approval():
            # The last teacher has left, so this one is now the first.
            with self._files.lock():
                approved = not self.needs_approval()
                return self._users.save(replace(self.get(account.id), approved=approved))
        return account

    def sign_in_by_key(self, account_id: str, content: bytes, signature: str) -> Account:
        """Sign in a student who has signed a fresh challenge with the key of their password."""
        account = self.get(account_id)
        self._delays.check(account.id)
        if not any(is_signed_by(key, content, signature) for key in account.public_keys[-1:]):
            self._delays.record_failure(account.id)
            raise WrongPasswordError("The account name or the password is wrong.")
        self._delays.clear(account.id)
        _require_active(account)
        return account

    def recover(self, username: str, code: str, new_password: str) -> tuple[Account, str]:
        """Set a forgotten password. The code is used up, and a new one is returned."""
        wrong = WrongPasswordError("The account name or the recovery code is wrong.")
        if (account := self.find(username)) is None:
            raise wrong
        if not account.recovery_hash:
            raise AccountError(
                "This account has no recovery code. Ask your teacher for a new card."
            )
        _require_active(account)
        new_code = _passwords.new_recovery_code()
        credentials = PreparedPassword(account, new_password, new_code)
        with self._files.lock():
            account = self.get(account.id)
            if not hmac.compare_digest(_passwords.hash_recovery_code(code), account.recovery_hash):
                raise wrong
            account = self._users.save(credentials.applied_to(account))
        self._delays.clear(account.id)
        return account, new_code

    def change_password(self, account_id: str, password: str, new_password: str) -> Account:
        account = self._confirm(account_id, password)
        _require_home(account)
        credentials = PreparedPassword(account, new_password)
        with self._files.lock():
            return self._users.save(credentials.applied_to(self.get(account_id)))

    def new_recovery_code(self, account_id: str, password: str) -> str:
        _require_home(self._confirm(account_id, password))
        code = _passwords.new_recovery_code()
        recovery_hash = _passwords.hash_recovery_code(code)
        with self._files.lock():
            account = self.get(account_id)
            had_card = account.had_card or not account.recovery_hash
            self._users.save(replace(account, recovery_hash=recovery_hash, had_card=had_card))
        return code

    def delete(self, account_id: str, password: str) -> None:
        """Erase an account and its data. The classes that only this teacher has go too."""
        self._confirm(account_id, password)
        with self._files.lock():
            account = self.get(account_id)
            # Someone who registered alone, joined, and has done nothing yet is in no record.
            is_enrolled = account.had_card or account.number or not account.recovery_hash
            space = self.space(account_id)
            held = {(name, *space.at(name).folders()) for name in space.folders()}
            is_on_record = is_enrolled or held - _ONLY_JOINED
            if self._files.classes.get(account.class_id) and is_on_record:
                raise NotAllowedError(
                    "You are in a class, and your marks belong to its record. "
                    "Ask your teacher to erase your account."
                )
            for school_class in self._files.classes.all():
                if not school_class.is_taught_by(account_id):
                    continue
                if others := [each for each in school_class.teachers if each != account_id]:
                    self._files.classes.save(school_class.with_teachers(*others))
                else:
                    self._files.erase_class(school_class.id)
            self._users.erase(account_id)

    def erase(self, account_id: str) -> None:
        """It checks nobody's right."""
        with self._files.lock():
            self._users.erase(account_id)

    def clear_copy(self, account_id: str, *, keep_name: bool) -> None:
        """Erase the data of an account from a teacher's computer, and at least its hash too."""
        with self._files.lock():
            account = self.get(account_id)
            if not account.issuer:
                raise ValueError("this is the account itself, and not a copy")
            if keep_name:
                self._users.erase_data(account_id)
                self._users.save(replace(account, password_hash=account.salt))
            else:
                self._users.erase(account_id)

    def pending_teachers(self, teacher_id: str) -> list[Account]:
        self._files.teacher(teacher_id)
        return [account for account in self.accounts() if account.awaits_approval]

    def decide(self, teacher_id: str, applicant_id: str, *, approved: bool) -> Account:
        """Approve a new teacher, or leave them with a student's account."""
        with self._files.lock():
            self._files.teacher(teacher_id)
            applicant = self.get(applicant_id)
            if not applicant.awaits_approval:
                raise AccountError("{name} is not waiting for approval.", name=applicant.username)
            role = Role.TEACHER if approved else Role.STUDENT
            return self._users.save(replace(applicant, role=role, approved=approved))

    def _is_a_pupils_computer(self) -> bool:
        accounts = self._users.all()
        return any(a.issuer for a in accounts) and not any(a.is_teacher for a in accounts)

    def _confirm(self, account_id: str, password: str) -> Account:
        account = self.get(account_id)
        if not self._matches(account, password):
            raise WrongPasswordError("The password is wrong.")
        return account

    def _matches(self, account: Account, password: str) -> bool:
        self._delays.check(account.id)
        if account.password_hash == account.salt:
            is_right = self._learn_hash(account, password)
        else:
            is_right = _passwords.password_matches(password, account.password_hash)
        (self._delays.clear if is_right else self._delays.record_failure)(account.id)
        return is_right

    def _learn_hash(self, account: Account, password: str) -> bool:
        """A teacher sends only the salt and a public key. The right password gives the rest."""
        password_hash = _passwords.hash_with_salt(password, account.salt)
        if Signer.from_password(password, password_hash).public_key not in account.public_keys:
            return False
        with self._files.lock():
            if (current := self.get(account.id)).salt != account.salt:
                return False
            self._users.save(replace(current, password_hash=password_hash))
        return True


def _require_active(account: Account) -> None:
    if account.archived:
        raise NotAllowedError("This account is archived. Ask your teacher to bring it back.")


def _require_home(account: Account) -> None:
    if account.issuer:
        raise NotAllowedError(
            "This account comes from your teacher's computer. Ask your teacher for a new card."
        )
