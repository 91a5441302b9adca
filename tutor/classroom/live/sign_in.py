"""Who may come in. Names go to those who have the lesson code, and work to a pupil's own code."""

import hmac
import math
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from accounts import (
    Account,
    NotAllowedError,
    SignInDelayError,
    WrongPasswordError,
    is_signed_by,
    made_up_salt,
    name_key,
)
from tutor.classroom.live import messages as say
from tutor.classroom.live import pake, tls
from tutor.classroom.live.address import SECRET_DIGITS
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import LivePlayer
from tutor.classroom.live.message_encoding import RateLimit
from tutor.classroom.roster.sign_in_names import name_labels
from tutor.data.session import Session
from tutor.data.teacher_key import lesson_key

LIST_SECONDS = 5  # how old the list of names may be; rights are always read afresh
WRONG_CODES_AT_ONCE = 20  # from one computer, whichever pupils they are for
WRONG_CODES_A_SECOND = 0.1


@dataclass(frozen=True)
class PendingSignIn:
    """A sign-in that has begun. A name that nobody has gets one too, with no `pupil`."""

    exchange: pake.KeyExchange
    salt: str
    pupil: Account | None
    is_by_name: bool


class SignInService:
    """It serves one of the teacher's classes, or with no `class_id` all of them."""

    def __init__(self, session: Session, class_id: str, lesson_id: str, certificate: bytes) -> None:
        self._session, self._class_id, self._lesson_id = session, class_id, lesson_id
        self._classes, self._certificate = session.folder.classes, certificate
        self._signer = lesson_key(session, class_id)
        self._endorsement = self._signer.sign(tls.endorsed(certificate, lesson_id))
        self.key = self._signer.public_key
        number = int(self._sign(f"lesson code {lesson_id}")[:32], 16) % 10**SECRET_DIGITS
        self.secret = f"{number:0{SECRET_DIGITS}}"
        self._wrong_codes: dict[tuple[str, type], RateLimit] = defaultdict(
            partial(RateLimit, WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE)
        )
        self._guessing, self._listing = threading.Lock(), threading.Lock()
        self._class_lists: tuple[say.ServedClass, ...] = ()
        self._usernames: dict[str, str] = {}
        self._listed_at = -math.inf
        self.everyone: dict[str, LivePlayer] = {}  # by id, as last read
        self.class_lists()

    def class_lists(self) -> tuple[say.ServedClass, ...]:
        """A whole room asks at once, so the accounts are not read again for each of them."""
        with self._listing:
            if time.monotonic() - self._listed_at > LIST_SECONDS:
                self._read_class_lists()
                self._listed_at = time.monotonic()
            return self._class_lists

    def person(self, pupil: Account) -> LivePlayer:
        """With the name that tells the pupil from a namesake."""
        return self.everyone.get(pupil.id, LivePlayer(pupil.id, pupil.name))

    def greet(self, hello: say.Hello, nonce: str) -> say.HostGreeting:
        if hello.version != say.VERSION:
            raise LiveError("The teacher's computer has another version of Gomoku Tutor.")
        return say.HostGreeting(
            self.key, self._endorsement, self._lesson_id, nonce, self._session.id
        )

    def offer_lesson(self, nonce: str) -> pake.KeyExchange:
        return self._exchange(f"lesson {self.secret}", nonce)

    def names(self, request: say.ListNames, exchange: pake.KeyExchange, peer: str) -> say.Names:
        exchange.finish(request.message)
        with self._one_guess(peer, say.ListNames):
            if exchange.read(request.proof) is None:
                raise WrongPasswordError("That is not this lesson's code. Check the digits.")
        return say.Names(self.class_lists(), exchange.prove())

    def offer_sign_in(self, request: say.AskSalt, nonce: str) -> PendingSignIn:
        self.class_lists()
        name = name_key(request.username)
        if found := request.pupil or self._usernames.get(name):
            pupil = self._member(found)
            exchange = self._exchange(pupil.password_hash, nonce)
            return PendingSignIn(exchange, pupil.salt, pupil, not request.pupil)
        # The same made-up salt each time, or names could be found out by asking for them.
        salt = made_up_salt(bytes.fromhex(self._sign(f"salt {name}")))
        return PendingSignIn(self._exchange(secrets.token_hex(), nonce), salt, None, True)

    def sign_in(
        self, request: say.SignIn, offer: PendingSignIn, peer: str
    ) -> tuple[Account, say.SignedIn]:
        exchange, pupil = offer.exchange, offer.pupil
        exchange.finish(request.message)
        signature = exchange.read(request.proof) or ""
        key = "".join(pupil.public_keys[-1:]) if pupil else ""
        ticket = self._sign(f"ticket {self._lesson_id} {key}")
        is_back = hmac.compare_digest(ticket, request.ticket)
        if not (pupil and is_back and is_signed_by(key, exchange.challenge, signature)):
            with self._one_guess(peer, say.SignIn):
                pupil = self._check_code(offer, signature)
        return pupil, say.SignedIn(pupil.id, ticket, exchange.prove())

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
        self._class_lists = tuple(
            say.ServedClass(each.id, each.name, _people(members[each.id])) for each in served
        )
        self.everyone = {each.id: each for group in self._class_lists for each in group.pupils}
        self._usernames = {name_key(p.username): p.id for each in served for p in members[each.id]}

    def _member(self, pupil_id: str) -> Account:
        pupil = self._classes.own_pupil(self._session.id, pupil_id)
        if pupil.archived or self._class_id not in ("", pupil.class_id):
            raise NotAllowedError("You are not in the class that is having this lesson.")
        return pupil

    def _sign(self, text: str) -> str:
        """Always the same for one text, and known only to the teacher's computer."""
        return self._signer.sign(f"gomoku-tutor {text}".encode())

    def _exchange(self, secret: str, nonce: str) -> pake.KeyExchange:
        return pake.KeyExchange(secret, pake.channel(self._certificate, nonce), is_host=True)

    def _check_code(self, offer: PendingSignIn, signature: str) -> Account:
        directory = self._session.folder.directory
        try:
            if offer.pupil:
                return directory.sign_in_by_key(offer.pupil.id, offer.exchange.challenge, signature)
        except (WrongPasswordError, SignInDelayError):
            if not offer.is_by_name:  # Else a delay would show that somebody has this name.
                raise
        raise WrongPasswordError(
            "The account name or the password is wrong. After several wrong tries, wait 30 s."
        )

    @contextmanager
    def _one_guess(self, peer: str, kind: type) -> Iterator[None]:
        # One at a time, or many guesses could pass the delay together.
        with self._guessing:
            if early := self._wrong_codes[peer, kind].take(0):
                raise SignInDelayError(
                    "Too many wrong tries. Wait {seconds} s and try again.",
                    seconds=math.ceil(early),
                )
            try:
                yield
            except WrongPasswordError:
                self._wrong_codes[peer, kind].take()
                raise


def _people(pupils: list[Account]) -> tuple[LivePlayer, ...]:
    ordered = sorted(pupils, key=lambda pupil: (len(pupil.number), pupil.number))
    return tuple(map(LivePlayer, (pupil.id for pupil in ordered), name_labels(ordered)))
