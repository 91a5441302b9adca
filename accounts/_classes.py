"""Classes and their pupils. Every method that takes a `teacher_id` checks that teacher's right."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from accounts import _passwords
from accounts._credentials import Credentials
from accounts._errors import AccountError, NotAllowedError
from accounts._ledger import Ledger
from accounts._model import Account, Card, Pupil, Role, SchoolClass
from accounts._names import clean_name, name_key, usernames_for
from storage import Store, new_id

Progress = Callable[[int, int], None]


class Classes:
    """A pupil is in one class at most, and a class has one teacher."""

    def __init__(self, store: Store) -> None:
        self._ledger = Ledger(store)
        self._users = self._ledger.users
        self._classes = self._ledger.classes

    # What anyone may ask: the sign-in screen lists classes and names.

    def all(self) -> list[SchoolClass]:
        return sorted(self._classes.all(), key=lambda school_class: name_key(school_class.name))

    def get(self, class_id: str) -> SchoolClass | None:
        return self._classes.get(class_id)

    def members(self, class_id: str, *, archived: bool = False) -> list[Account]:
        """In order of student number, then name. Archived pupils are included on request."""
        members = [
            account
            for account in self._users.all()
            if account.class_id == class_id and (archived or not account.archived)
        ]
        return sorted(members, key=lambda a: (len(a.number), a.number, name_key(a.username)))

    def space(self, class_id: str) -> Store:
        """Where a class's data goes. It is erased with the class."""
        return self._classes.store.at(class_id).anchored()

    def join(self, account_id: str, code: str) -> SchoolClass:
        code = _passwords.typed_code(code)
        with self._ledger.lock():
            account = self._ledger.account(account_id)
            found = next((c for c in self._classes.all() if c.code == code and not c.issuer), None)
            if found is None:
                raise AccountError("No class in this data folder has that code.")
            if account.role is not Role.STUDENT or account.issuer:
                raise NotAllowedError("Only a student who registered here can join a class.")
            if account.class_id != found.id and self.get(account.class_id):
                raise NotAllowedError("You are already in a class. Ask your teacher to move you.")
            self._users.save(replace(account, class_id=found.id))
            return found

    # A teacher's classes.

    def taught_by(self, teacher_id: str) -> list[SchoolClass]:
        self._ledger.teacher(teacher_id)
        return [each for each in self.all() if each.teacher_id == teacher_id]

    def own_class(self, teacher_id: str, class_id: str) -> SchoolClass:
        self._ledger.teacher(teacher_id)
        school_class = self.get(class_id)
        if school_class is None or school_class.teacher_id != teacher_id:
            raise NotAllowedError("This is not one of your classes.")
        return school_class

    def own_pupil(self, teacher_id: str, pupil_id: str) -> Account:
        self._ledger.teacher(teacher_id)
        pupil = self._users.get(pupil_id)
        school_class = self.get(pupil.class_id) if pupil else None
        if pupil is None or school_class is None or school_class.teacher_id != teacher_id:
            raise NotAllowedError("This pupil is not in any of your classes.")
        return pupil

    def create(self, teacher_id: str, name: str) -> SchoolClass:
        with self._ledger.lock():
            name = self._free_name(teacher_id, name)
            return self._classes.save(SchoolClass(new_id(), name, teacher_id, self._free_code()))

    def rename(self, teacher_id: str, class_id: str, name: str) -> SchoolClass:
        with self._ledger.lock():
            school_class = self.own_class(teacher_id, class_id)
            name = self._free_name(teacher_id, name, class_id)
            return self._classes.save(replace(school_class, name=name))

    def change_code(self, teacher_id: str, class_id: str) -> SchoolClass:
        with self._ledger.lock():
            school_class = self.own_class(teacher_id, class_id)
            return self._classes.save(replace(school_class, code=self._free_code()))

    def delete(self, teacher_id: str, class_id: str) -> None:
        """Erase a class and its homework. Its pupils keep their accounts and games."""
        with self._ledger.lock():
            self._ledger.dissolve(self.own_class(teacher_id, class_id).id)

    # A teacher's pupils.

    def newcomers(self, class_id: str, roster: Iterable[Pupil]) -> list[Pupil]:
        """The lines of a roster that are not yet in the class."""
        members = self.members(class_id, archived=True)
        numbered = {(name_key(a.name), a.number) for a in members if a.number}
        # Where either side has no number, each member accounts for one line with that name.
        lines = [(pupil, name_key(pupil.name)) for pupil in roster]
        matched = numbered & {(key, pupil.number) for pupil, key in lines}
        spare = Counter(
            (name_key(a.name), bool(a.number))
            for a in members
            if (name_key(a.name), a.number) not in matched
        )
        new = []
        for pupil, key in lines:
            if (key, pupil.number) in matched:
                continue
            if spare[key, False]:
                spare[key, False] -= 1
            elif not pupil.number and spare[key, True]:
                spare[key, True] -= 1
            else:
                new.append(pupil)
        return new

    def enrol(
        self,
        teacher_id: str,
        class_id: str,
        roster: Sequence[Pupil],
        on_progress: Progress | None = None,
    ) -> list[Card]:
        """Make an account and a sign-in code for each line."""
        self.own_class(teacher_id, class_id)
        blanks = [
            Account(new_id(), "", clean_name(p.name), Role.STUDENT, "", number=p.number)
            for p in roster
        ]
        codes = _new_codes(blanks, on_progress)
        cards = []
        with self._ledger.lock():
            self.own_class(teacher_id, class_id)
            taken = [account.username for account in self._users.all()]
            usernames = usernames_for((blank.name for blank in blanks), taken)
            for blank, username, (code, secret) in zip(blanks, usernames, codes, strict=True):
                account = replace(secret.applied_to(blank), username=username, class_id=class_id)
                cards.append(Card(self._users.save(account), code))
        return cards

    def reset_codes(
        self, teacher_id: str, pupil_ids: Sequence[str], on_progress: Progress | None = None
    ) -> list[Card]:
        """Replace each pupil's password by a new code, and end any delay."""
        pupils = [self.own_pupil(teacher_id, pupil_id) for pupil_id in pupil_ids]
        codes = _new_codes(pupils, on_progress)
        cards = []
        with self._ledger.lock():
            pupils = [self.own_pupil(teacher_id, pupil_id) for pupil_id in pupil_ids]
            for pupil, (code, secret) in zip(pupils, codes, strict=True):
                account = replace(secret.applied_to(pupil), recovery_hash="")
                cards.append(Card(self._users.save(account), code))
                self._ledger.delays.clear(pupil.id)
        return cards

    def edit_pupil(self, teacher_id: str, pupil_id: str, line: Pupil) -> Account:
        """Correct a name or a student number. The username stays."""
        number = clean_name(line.number) if line.number.strip() else ""
        with self._ledger.lock():
            pupil = self.own_pupil(teacher_id, pupil_id)
            return self._users.save(replace(pupil, name=clean_name(line.name), number=number))

    def move_pupil(self, teacher_id: str, pupil_id: str, class_id: str | None) -> Account:
        """To another of the teacher's classes, or with None to no class."""
        with self._ledger.lock():
            pupil = self.own_pupil(teacher_id, pupil_id)
            if class_id is None:
                return self._users.save(replace(pupil, class_id="", archived=False))
            target = self.own_class(teacher_id, class_id)
            return self._users.save(replace(pupil, class_id=target.id))

    def archive_pupil(self, teacher_id: str, pupil_id: str, *, archived: bool = True) -> Account:
        with self._ledger.lock():
            pupil = self.own_pupil(teacher_id, pupil_id)
            return self._users.save(replace(pupil, archived=archived))

    def erase_pupil(self, teacher_id: str, pupil_id: str) -> None:
        with self._ledger.lock():
            self._users.erase(self.own_pupil(teacher_id, pupil_id).id)

    # A class that is taught from another computer.

    def adopt(self, copy: SchoolClass, pupils: Sequence[Account]) -> bool:
        """Take in a copy of a class, whose `issuer` the caller has verified. False if it is old.

        It makes and updates only students of that issuer, so it cannot touch anyone else.
        """
        if not copy.issuer:
            raise ValueError("a copy needs an issuer")
        with self._ledger.lock():
            everyone = {account.id: account for account in self._users.all()}
            known = self.get(copy.id)
            issuers = {everyone[pupil.id].issuer for pupil in pupils if pupil.id in everyone}
            if known and not known.issuer:
                raise AccountError(
                    "{name} is taught from this data folder, so its homework is already here.",
                    name=known.name,
                )
            if issuers - {copy.issuer} or (known and known.issuer != copy.issuer):
                raise NotAllowedError("This file does not come from the teacher of its class.")
            if known and known.serial > copy.serial:
                return False
            self._classes.save(replace(copy, teacher_id="", code=""))
            listed = {pupil.id for pupil in pupils}
            for account in everyone.values():
                if account.class_id == copy.id and account.id not in listed:
                    self._users.save(replace(account, class_id=""))
            for pupil in pupils:
                if pupil.id not in everyone or everyone[pupil.id].serial <= copy.serial:
                    everyone[pupil.id] = self._users.save(_visitor(pupil, copy, everyone))
            return True

    def _free_name(self, teacher_id: str, name: str, class_id: str = "") -> str:
        name = clean_name(name)
        for other in self.taught_by(teacher_id):
            if other.id != class_id and name_key(other.name) == name_key(name):
                raise AccountError("You already have a class called {name}.", name=other.name)
        return name

    def _free_code(self) -> str:
        used = {school_class.code for school_class in self._classes.all()}
        return next(code for code in iter(_passwords.new_class_code, "") if code not in used)


def _visitor(pupil: Account, copy: SchoolClass, everyone: dict[str, Account]) -> Account:
    taken = [account.username for account in everyone.values() if account.id != pupil.id]
    return Account(
        pupil.id,
        usernames_for([clean_name(pupil.username)], taken)[0],
        clean_name(pupil.name),
        Role.STUDENT,
        pupil.password_hash,
        number=pupil.number,
        class_id=copy.id,
        issuer=copy.issuer,
        serial=copy.serial,
    )


def _new_codes(
    pupils: Sequence[Account], on_progress: Progress | None
) -> list[tuple[str, Credentials]]:
    codes = [_passwords.new_pupil_code() for _pupil in pupils]
    made = []
    # bcrypt releases the GIL, so threads use every core.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for pair in zip(codes, pool.map(Credentials, pupils, codes), strict=True):
            made.append(pair)
            if on_progress:
                on_progress(len(made), len(pupils))
    return made
