"""What a pupil's computer is told of their class, by file or by network.

A computer knows an old file without a clock or a number that a restored backup would set back:
each file has a random edition, and lists the editions before it. It is old if a later one did.
"""

import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from accounts import Account, Role, SchoolClass, clean_name
from storage import Store, parser, plain
from tutor.classroom.homework.model import Homework, Id
from tutor.classroom.roster.classroom import Classroom
from tutor.data import encrypted_pupil_work
from tutor.data.erasures import ERASED
from tutor.data.merge_rules import LOCAL
from tutor.data.stores import FolderStores
from tutor.data.teacher_key import BUNDLES

WAITING = "parcels"  # the folder where each pupil's data waits for them to sign in

_EDITIONS_KEPT = 500
_EDITIONS = "editions"

Edition = Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,16}\Z")]
PublicKey = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
# Signing in takes as long as the salt's cost says, so nobody may name a huge one.
Salt = Annotated[str, Meta(pattern=r"\A\$2b\$(0[4-9]|1[0-3])\$[./A-Za-z0-9]{22}\Z")]


@dataclass(frozen=True)
class SentAccount:
    """The `salt` and the pupil's code give the pupil's key, which must match `public_key`."""

    id: Id
    username: str
    name: str
    number: str
    salt: Salt
    public_key: PublicKey

    @classmethod
    def of(cls, pupil: Account) -> "SentAccount":
        key = pupil.public_keys[-1]
        return cls(pupil.id, pupil.username, pupil.name, pupil.number, pupil.salt, key)

    def account(self, password_hash: str = "") -> Account:
        username, name = clean_name(self.username), clean_name(self.name)
        account = Account(self.id, username, name, Role.STUDENT, password_hash or self.salt)
        return replace(account, number=self.number, public_keys=(self.public_key,))


@dataclass(frozen=True)
class SentClass:
    """Only a file of version 2 has `homework` here: what is open to the whole class."""

    class_id: Id
    name: str
    serial: int
    earlier: Annotated[tuple[Edition, ...], Meta(max_length=_EDITIONS_KEPT)]
    homework: tuple[Homework, ...] = ()

    def copy(self, issuer: str) -> SchoolClass:
        return SchoolClass(self.class_id, clean_name(self.name), "", "", issuer, self.serial)


def class_to_send(classroom: Classroom, after: str = "") -> SentClass:
    """For a computer whose last edition is `after`, which needs no list if that is the latest."""
    serial = classroom.session.space(BUNDLES).read("serial", int) or 0
    editions = _editions(classroom.space)
    return SentClass(
        classroom.id, classroom.name, serial, () if after in editions[-1:] else editions
    )


def new_edition(classroom: Classroom) -> tuple[str, SentClass]:
    """The serial number orders one teacher's classes, for the pupil who moves between two.

    It follows the teacher's clock, so that it does not start low again after a restore.
    """
    edition, store = secrets.token_hex(8), classroom.session.space(BUNDLES)
    store.update("serial", int, lambda serial: max((serial or 0) + 1, int(time.time() * 1000)))
    sent = class_to_send(classroom)
    _add_editions(classroom.space, [edition])
    return edition, sent


def last_edition(folder: FolderStores, class_id: str) -> str:
    return "".join(_editions(folder.classes.space(class_id))[-1:]) if class_id else ""


def is_outdated(folder: FolderStores, class_id: str, edition: str) -> bool:
    return edition in _editions(folder.classes.space(class_id))


def note_editions(folder: FolderStores, sent: SentClass) -> None:
    # The first release's files have no edition.
    _add_editions(folder.classes.space(sent.class_id), ["", *sent.earlier])


def erased_by(folder: FolderStores, issuer: str) -> Store:
    """The ids of what a teacher elsewhere has erased."""
    return folder.store.at(ERASED, issuer)


def erase_pupils(folder: FolderStores, issuer: str, erased: Iterable[str]) -> None:
    """Remove from this computer those of this teacher's pupils that the teacher has erased."""
    store = erased_by(folder, issuer)
    if not (news := set(erased).difference(store.names())):
        return
    gone = [a.id for a in folder.directory.accounts() if a.id in news and a.issuer == issuer]
    for pupil_id in gone:
        for each in folder.classes.all():
            folder.classes.space(each.id).at(WAITING).delete(pupil_id)
        folder.directory.space(pupil_id).erase()
    for erased_id in news:  # last, so that an erasure that is cut short is done again
        encrypted_pupil_work.discard(folder, erased_id, issuer)
        store.write(erased_id, True)


def check_puzzles(homework: Iterable[Homework], refusal: Exception) -> None:
    """Raises `refusal` if a puzzle could not be opened."""
    try:
        for each in homework:
            each.exercises()
    except ValueError as error:
        raise refusal from error


def _editions(space: Store) -> tuple[str, ...]:
    return space.at(LOCAL).read(_EDITIONS, parser(tuple[str, ...])) or ()


def _add_editions(space: Store, editions: Sequence[str]) -> None:
    def added(known: tuple[str, ...] | None) -> object:
        older = (each for each in known or () if each not in editions)
        return plain([*older, *editions][-_EDITIONS_KEPT:])

    if not set(editions) <= set(_editions(space)):
        space.at(LOCAL).update(_EDITIONS, parser(tuple[str, ...]), added)
