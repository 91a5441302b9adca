"""What a homework file holds, and the keys that open it.

The class's key opens the list of names. The class code gives that key, and so does any pupil's
card. All else is each pupil's private data, which only that pupil's code opens.
"""

import hashlib
import hmac
from typing import Annotated

import msgspec

from accounts import Account, Signer, name_key
from tutor.classroom.homework.model import Id
from tutor.classroom.transfer.class_details_for_pupils import Edition, Salt, SentAccount, SentClass
from tutor.course.exercises import Count, Time
from tutor.sync.merge import FileInTransit


class OnePupilsSealedFiles(msgspec.Struct, frozen=True):
    """One pupil's files, and the teacher's records of their class."""

    entries: list[FileInTransit]
    teachers_time: Time


class SentPupil(msgspec.Struct, frozen=True):
    """Only a file of version 2 has a `voucher` here."""

    pupil: SentAccount
    sealed: bytes = msgspec.field(name="parcel")
    voucher: bytes = b""


class SealedKey(msgspec.Struct, frozen=True):
    """The class's key, sealed for the key that a code and this `salt` give."""

    salt: Salt
    sealed: bytes


_Group = Annotated[list[SealedKey], msgspec.Meta(max_length=40)]  # Each takes a hash to try.


class HomeworkFile(msgspec.Struct, frozen=True):
    """Anyone can read this much. `pupils` is a list of `SentPupil`, sealed for the class's key.

    `by_card` has a key for each pupil, in groups by `group_of` their account name. There are
    `vouchers` if the teacher's key may not be the one that the pupils' computers know.
    """

    edition: Edition
    school_class: SentClass = msgspec.field(name="class")
    homework_count: Count
    erased: tuple[Id, ...]
    vouchers: list[bytes]
    by_class_code: SealedKey
    by_card: Annotated[list[_Group], msgspec.Meta(min_length=1)]
    pupils: bytes


def group_count(pupils: int) -> int:
    """Groups so few that most names fit one, and so small that a code is soon tried on all."""
    return 1 << max(0, pupils.bit_length() - 2)


def group_of(username: str, class_id: str, groups: int) -> int:
    digest = hashlib.sha256(f"{class_id} {name_key(username)}".encode("utf-8", "replace")).digest()
    return int.from_bytes(digest[:4]) % groups


def class_code_key(code: str, salt: str) -> Signer:
    """Whatever the code's case, width, spaces and dashes."""
    return Signer.from_password("".join(filter(str.isalnum, name_key(code))), salt)


def voucher(pupil: Account, issuer: str) -> bytes:
    """Shows a computer at which this pupil has signed in that a new key is their teacher's."""
    return hmac.digest(pupil.password_hash.encode(), issuer.encode(), "sha256")
