"""Classes and their pupils. Every method that takes a `teacher_id` checks that teacher's right."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from accounts import _passwords
from accounts._errors import AccountError, NotAllowedError
from accounts._files import AccountAndClassFiles
from accounts._model import Account, Pupil, Role, SchoolClass, SignInCard
from accounts._names import clean_name, name_key, usernames_for
from accounts._password_changes import PreparedPassword
from storage import StorageError, Store, new_id

Progress = Callable[[int, int], None]


class ClassDirectory:
    """A pupil is in one class at most, and a class has one teacher, who may share it."""

    def __init__(self, store: Store) -> None:
        self._files = AccountAndClassFiles(store)
        self._users = self._files.users
        self._classes = self._files.classes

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
        with self._files.lock():
            account = self._files.account(account_id)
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
        self._files.teacher(teacher_id)
        return [each for each in self.all() if each.is_taught_by(teacher_id)]

    def own_class(self, teacher_id: str, class_id: str) -> SchoolClass:
        self._files.teacher(teacher_id)
        school_class = self.get(class_id)
        if school_class is None or not school_class.is_taught_by(teacher_id):
            raise NotAllowedError("This is not one of your classes.")
        return school_class

    def led_class(self, teacher_id: str, class_id: str) -> SchoolClass:
        """For what a colleague may not do with it."""
        school_class = self.own_class(teacher_id, class_id)
        if school_class.teacher_id != teacher_id:
            raise NotAllowedError(
                "{name} is only shared with you. Ask {teacher} to do this.",
                name=school_class.name,
                teacher=self._files.account(school_class.teacher_id).username,
            )
        return school_class

    def own_pupil(self, teacher_id: str, pupil_id: str) -> Account:
        self._files.teacher(teacher_id)
        pupil = self._users.get(pupil_id)
        school_class = self.get(pupil.class_id) if pupil else None
        if pupil is None or school_class is None or not school_class.is_taught_by(teacher_id):
            raise NotAllowedError("This pupil is not in any of your classes.")
        return pupil

    def create(self, teacher_id: str, name: str) -> SchoolClass:
        with self._files.lock():
            name = self._free_name(teacher_id, name)
            return self._classes.save(SchoolClass(new_id(), name, teacher_id, self._free_code()))

    def rename(self, teacher_id: str, class_id: str, name: str) -> SchoolClass:
        with self._files.lock():
            school_class = self.own_class(teacher_id, class_id)
            name = self._free_name(teacher_id, name, class_id)
            for other in school_class.teachers:
                self._require_free_for(other, name, class_id)
            return self._classes.save(replace(school_class, name=name))

    def change_code(self, teacher_id: str, class_id: str) -> SchoolClass:
        with self._files.lock():
            school_class = self.own_class(teacher_id, class_id)
            return self._classes.save(replace(school_class, code=self._free_code()))

    def delete(self, teacher_id: str, class_id: str) -> None:
        """Erase a class and its homework. Its pupils keep their accounts and games."""
        with self._files.lock():
            self._files.erase_class(self.led_class(teacher_id, class_id).id)

    def share(self, teacher_id: str, class_id: str, other_id: str, *, hand_over: bool) -> None:
        """Another teacher gets the class too. With `hand_over`, they get it instead."""
        with self._files.lock():
            school_class = self.led_class(teacher_id, class_id)
            if self._files.teacher(other_id).id == teacher_id:
                raise AccountError("{name} is your own class already.", name=school_class.name)
            self._require_free_for(other_id, school_class.name, class_id)
            rest = [each for each in school_class.colleagues if each != other_id]
            teachers = [other_id, *rest] if hand_over else [teacher_id, *rest, other_id]
            self._classes.save(school_class.with_teachers(*teachers))

    def unshare(self, teacher_id: str, class_id: str, other_id: str) -> None:
        """The class's teacher takes it back, or a colleague leaves it."""
        with self._files.lock():
            check = self.own_class if other_id == teacher_id else self.led_class
            school_class = check(teacher_id, class_id)
            if other_id == school_class.teacher_id:
                raise AccountError("A class needs its teacher. Hand it over instead.")
            rest = (each for each in school_class.teachers if each != other_id)
            self._classes.save(school_class.with_teachers(*rest))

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
    ) -> list[SignInCard]:
        """Make an account and a sign-in code for each newcomer: for all of them, or for none."""
        self.own_class(teacher_id, class_id)
        lines = self.newcomers(class_id, roster)
        blanks = [
            Account(new_id(), "", clean_name(line.name), Role.STUDENT, "", number=line.number)
            for line in lines
        ]
        made = list(zip(lines, blanks, _new_codes(blanks, on_progress), strict=True))
        with self._files.lock():
            self.own_class(teacher_id, class_id)
            # Another import may have added some while the codes were made.
            wanted = Counter(self.newcomers(class_id, roster))
            made = [each for each in made if _take(wanted, each[0])]
            taken = [account.username for account in self._users.all()]
            usernames = usernames_for((blank.name for _line, blank, _code in made), taken)
            cards = []
            for (line, blank, (code, secret)), username in zip(made, usernames, strict=True):
                placed = replace(blank, class_id=class_id, home_class=line.home_class)
                account = replace(secret.applied_to(placed), username=username)
                cards.append(SignInCard(account, code))
            self._save_all([card.account for card in cards])
            self._note_home_classes(class_id, roster)
        return cards

    def _note_home_classes(self, class_id: str, roster: Sequence[Pupil]) -> None:
        """A later list brings this year's home class to the pupils that it names without doubt."""
        lines = Counter((name_key(line.name), line.number) for line in roster)
        homes = {(name_key(line.name), line.number): line.home_class for line in roster}
        for pupil in self.members(class_id, archived=True):
            key = name_key(pupil.name), pupil.number
            if lines[key] == 1 and homes[key] not in ("", pupil.home_class):
                with suppress(StorageError):  # The new pupils' codes must still be shown.
                    self._users.save(replace(pupil, home_class=homes[key]))

    def _save_all(self, accounts: Sequence[Account]) -> None:
        # An account whose code was never shown would be of no use, and would block its name.
        try:
            for account in accounts:
                self._users.save(account)
        except BaseException:
            for account in accounts:
                with suppress(StorageError):
                    self._users.erase(account.id)
            raise

    def reset_codes(
        self, teacher_id: str, pupil_ids: Sequence[str], on_progress: Progress | None = None
    ) -> list[SignInCard]:
        """Replace each pupil's password by a new code, and end any delay."""
        pupils = [self.own_pupil(teacher_id, pupil_id) for pupil_id in pupil_ids]
        codes = _new_codes(pupils, on_progress)
        cards = []
        with self._files.lock():
            pupils = [self.own_pupil(teacher_id, pupil_id) for pupil_id in pupil_ids]
            try:
                for pupil, (code, secret) in zip(pupils, codes, strict=True):
                    account = replace(secret.applied_to(pupil), recovery_hash="")
                    cards.append(SignInCard(self._users.save(account), code))
                    self._files.delays.clear(pupil.id)
            except StorageError:  # The new codes will not be shown, so the old ones must stay.
                for pupil in pupils[: len(cards) + 1]:
                    with suppress(StorageError):
                        self._users.save(pupil)
                raise
        return cards

    def edit_pupil(self, teacher_id: str, pupil_id: str, line: Pupil) -> Account:
        """Correct a name, a student number or a home class. The username stays."""
        number, home = (clean_name(t) if t.strip() else "" for t in (line.number, line.home_class))
        with self._files.lock():
            pupil = self.own_pupil(teacher_id, pupil_id)
            name = clean_name(line.name)
            return self._users.save(replace(pupil, name=name, number=number, home_class=home))

    def move_pupil(self, teacher_id: str, pupil_id: str, class_id: str | None) -> Account:
        """To another of the teacher's classes, or with None to no class."""
        with self._files.lock():
            pupil = self.own_pupil(teacher_id, pupil_id)
            if class_id is None:
                return self._users.save(replace(pupil, class_id="", archived=False))
            target = self.own_class(teacher_id, class_id)
            return self._users.save(replace(pupil, class_id=target.id))

    def archive_pupil(self, teacher_id: str, pupil_id: str, *, archived: bool = True) -> Account:
        with self._files.lock():
            pupil = self.own_pupil(teacher_id, pupil_id)
            return self._users.save(replace(pupil, archived=archived))

    # A class that is taught from another computer.

    def adopt(
        self, copy: SchoolClass, pupils: Sequence[Account], *, is_latest: bool = False
    ) -> bool:
        """Take in a copy of a class, whose `issuer` the caller has verified. False if it is old.

        It makes and updates only students of that issuer, so it cannot touch anyone else.
        `is_latest` overrules the serial numbers, which go back when a backup is restored.
        """
        with self._files.lock():
            everyone = {account.id: account for account in self._users.all()}
            known = self._known_copy(copy)
            listed = {pupil.id for pupil in pupils}
            owners = {everyone[each].issuer for each in listed if each in everyone}
            is_foreign = not known and bool(owners) and copy.issuer not in owners
            if is_foreign or "" in owners or not self.trusts(copy):
                raise NotAllowedError("This file does not come from the teacher of its class.")
            if known and known.serial > copy.serial and not is_latest:
                return False
            self._classes.save(replace(copy, teacher_id="", code=""))
            for account in everyone.values():
                is_member = (account.class_id, account.issuer) == (copy.id, copy.issuer)
                if is_member and account.id not in listed:
                    self._users.save(replace(account, class_id=""))
            for pupil in pupils:
                here = everyone.get(pupil.id)
                # A pupil who has moved stays in the class whose copy is the later one.
                if here is None or (
                    here.issuer == copy.issuer
                    and (here.class_id in ("", copy.id) or here.serial <= copy.serial)
                ):
                    everyone[pupil.id] = self._users.save(_copied_account(pupil, copy, everyone))
            return True

    def trusts(self, copy: SchoolClass) -> bool:
        """Whether the class is new here, or it or one of its pupils came from that issuer."""
        known = self._known_copy(copy)
        if known is None or known.issuer == copy.issuer:
            return True
        return any(pupil.issuer == copy.issuer for pupil in self.members(copy.id))

    def admit(self, copy: SchoolClass, pupil: Account) -> Account:
        """Take in one pupil, who has just typed their code, with a copy of their class.

        Their own code lets them follow a teacher whose key has changed. No classmate is touched.
        """
        with self._files.lock():
            everyone = {account.id: account for account in self._users.all()}
            self._known_copy(copy)
            here = everyone.get(pupil.id)
            if here and here.issuer != copy.issuer and not _has_same_code(here, pupil):
                raise NotAllowedError("This account came from another teacher's computer.")
            self._classes.save(replace(copy, teacher_id="", code=""))
            return self._users.save(_copied_account(pupil, copy, everyone))

    def _known_copy(self, copy: SchoolClass) -> SchoolClass | None:
        if not copy.issuer:
            raise ValueError("a copy needs an issuer")
        known = self.get(copy.id)
        if known and not known.issuer:
            raise AccountError(
                "{name} is taught from this data folder, so its homework is already here.",
                name=known.name,
            )
        return known

    def _free_name(self, teacher_id: str, name: str, class_id: str = "") -> str:
        name = clean_name(name)
        for other in self.taught_by(teacher_id):
            if other.id != class_id and name_key(other.name) == name_key(name):
                raise AccountError("You already have a class called {name}.", name=other.name)
        return name

    def _require_free_for(self, teacher_id: str, name: str, class_id: str) -> None:
        for other in self.all():
            is_namesake = other.id != class_id and name_key(other.name) == name_key(name)
            if is_namesake and other.is_taught_by(teacher_id):
                raise AccountError(
                    "{teacher} already has a class called {name}. Give this one another name.",
                    teacher=self._files.account(teacher_id).username,
                    name=other.name,
                )

    def _free_code(self) -> str:
        used = {school_class.code for school_class in self._classes.all()}
        return next(code for code in iter(_passwords.new_class_code, "") if code not in used)


def _take(counts: Counter[Pupil], line: Pupil) -> bool:
    counts[line] -= 1
    return counts[line] >= 0


def _has_same_code(here: Account, pupil: Account) -> bool:
    if here.password_hash == here.salt:  # They have never signed in here, and have no work here.
        is_same = here.public_keys == pupil.public_keys
    else:
        is_same = here.password_hash == pupil.password_hash
    return bool(here.issuer) and is_same


def _copied_account(pupil: Account, copy: SchoolClass, everyone: dict[str, Account]) -> Account:
    taken = [account.username for account in everyone.values() if account.id != pupil.id]
    here = everyone.get(pupil.id)
    is_learnt = here and pupil.password_hash == here.salt  # when they last typed their code here
    return Account(
        pupil.id,
        usernames_for([clean_name(pupil.username)], taken)[0],
        clean_name(pupil.name),
        Role.STUDENT,
        here.password_hash if here and is_learnt else pupil.password_hash,
        number=pupil.number,
        class_id=copy.id,
        public_keys=pupil.public_keys[-1:],
        issuer=copy.issuer,
        serial=copy.serial,
    )


def _new_codes(
    pupils: Sequence[Account], on_progress: Progress | None
) -> list[tuple[str, PreparedPassword]]:
    codes = [_passwords.new_pupil_code() for _pupil in pupils]
    made = []
    # bcrypt releases the GIL, so threads use every core.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for pair in zip(codes, pool.map(PreparedPassword, pupils, codes), strict=True):
            made.append(pair)
            if on_progress:
                on_progress(len(made), len(pupils))
    return made
