"""Who may come in. The host greets anybody, lists a class's names, and checks each pupil's code."""

import hmac
import math
import threading
import time
from collections import defaultdict
from functools import partial

from accounts import (
    Account,
    NotAllowedError,
    TooSoonError,
    WrongPasswordError,
    is_signed_by,
    name_key,
)
from tutor.classroom.live import tls
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import Person
from tutor.classroom.live.messages import (
    VERSION,
    AskSalt,
    Greeting,
    Hello,
    Names,
    Salt,
    ServedClass,
    SignIn,
    Welcome,
)
from tutor.classroom.live.wire import RateLimit
from tutor.classroom.roster.sign_in_names import name_labels
from tutor.data.session import Session
from tutor.data.teacher_key import teacher_key

LIST_SECONDS = 5  # how old the list of names may be; rights are always read afresh
WRONG_CODES_AT_ONCE = 20  # from one computer, whichever pupils they are for
WRONG_CODES_A_SECOND = 0.1


class SignInService:
    """It serves one of the teacher's classes, or with no `class_id` all of them."""

    def __init__(self, session: Session, class_id: str, lesson_id: str, certificate: bytes) -> None:
        self._session, self._class_id, self._lesson_id = session, class_id, lesson_id
        self._classes, self._certificate = session.folder.classes, certificate
        self._signer = teacher_key(session)
        self._endorsement = self._signer.sign(tls.endorsed(certificate, lesson_id))
        self.key = self._signer.public_key
        self._wrong_codes: dict[str, RateLimit] = defaultdict(
            partial(RateLimit, WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE)
        )
        self._guessing, self._listing = threading.Lock(), threading.Lock()
        self._class_lists: dict[ServedClass, tuple[Person, ...]] = {}
        self._usernames: dict[str, str] = {}
        self._listed_at = -math.inf
        self.everyone: dict[str, Person] = {}  # by id, as last read
        self.class_lists()

    def class_lists(self) -> dict[ServedClass, tuple[Person, ...]]:
        """A whole room asks at once, so the accounts are not read again for each of them."""
        with self._listing:
            if time.monotonic() - self._listed_at > LIST_SECONDS:
                self._read_class_lists()
                self._listed_at = time.monotonic()
            return self._class_lists

    def person(self, pupil: Account) -> Person:
        """With the name that tells the pupil from a namesake."""
        return self.everyone.get(pupil.id, Person(pupil.id, pupil.name))

    def greet(self, hello: Hello, nonce: str) -> Greeting:
        if hello.version != VERSION:
            raise LiveError("The teacher's computer has another version of Gomoku Tutor.")
        teacher = Person(self._session.id, self._session.name)
        classes = tuple(self.class_lists())
        return Greeting(self.key, self._endorsement, self._lesson_id, nonce, teacher, classes)

    def names(self, class_id: str) -> Names:
        return Names(
            next((p for group, p in self.class_lists().items() if group.id == class_id), ())
        )

    def salt(self, request: AskSalt) -> Salt:
        self.class_lists()
        if (found := request.pupil or self._usernames.get(name_key(request.username))) is None:
            raise WrongPasswordError("The account name or the password is wrong.")
        return Salt(found, self._member(found).salt)

    def sign_in(self, request: SignIn, nonce: str, peer: str) -> tuple[Account, Welcome]:
        pupil = self._member(request.pupil)
        signed = tls.challenge(self._certificate, nonce, pupil.id)
        key = "".join(pupil.public_keys[-1:])
        ticket = self._signer.sign(f"gomoku-tutor ticket {self._lesson_id} {key}".encode())
        is_back = hmac.compare_digest(ticket, request.ticket)
        if not (is_back and is_signed_by(key, signed, request.signature)):
            self._check_code(pupil, signed, request.signature, peer)
        return pupil, Welcome(ticket, tls.proof(pupil.password_hash, signed))

    def confirm(self, pupil: Account) -> Account:
        """Before every request: a new card, a change of class or archiving ends a connection."""
        current = self._member(pupil.id)
        if current.password_hash != pupil.password_hash:
            raise NotAllowedError("Your code has been changed. Sign in again with the new one.")
        return current

    def _read_class_lists(self) -> None:
        members = defaultdict[str, list[Account]](list)
        for account in self._session.folder.directory.accounts():
            if not account.archived:
                members[account.class_id].append(account)
        taught = self._classes.taught_by(self._session.id)
        served = [each for each in taught if self._class_id in ("", each.id)]
        self._class_lists = {
            ServedClass(each.id, each.name): _people(members[each.id]) for each in served
        }
        self.everyone = {each.id: each for people in self._class_lists.values() for each in people}
        self._usernames = {name_key(p.username): p.id for each in served for p in members[each.id]}

    def _member(self, pupil_id: str) -> Account:
        pupil = self._classes.own_pupil(self._session.id, pupil_id)
        if pupil.archived or self._class_id not in ("", pupil.class_id):
            raise NotAllowedError("You are not in the class that is having this lesson.")
        return pupil

    def _check_code(self, pupil: Account, signed: bytes, signature: str, peer: str) -> None:
        # One at a time, or many guesses could pass the delay together.
        with self._guessing:
            if early := self._wrong_codes[peer].take(0):
                raise TooSoonError(
                    "Too many wrong tries. Wait {seconds} s and try again.",
                    seconds=math.ceil(early),
                )
            try:
                self._session.folder.directory.sign_in_by_key(pupil.id, signed, signature)
            except WrongPasswordError:
                self._wrong_codes[peer].take()
                raise


def _people(pupils: list[Account]) -> tuple[Person, ...]:
    ordered = sorted(pupils, key=lambda pupil: (len(pupil.number), pupil.number))
    return tuple(map(Person, (pupil.id for pupil in ordered), name_labels(ordered)))
