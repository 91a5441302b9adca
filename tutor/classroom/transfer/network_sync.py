"""The merge as a conversation, for a carrier that can ask and be answered: bytes in, bytes out.

The pupil's computer remembers the teacher's inventory, and sends a checksum of each part of it. The
teacher's answers with the parts that have changed. The pupil's then sends and asks for the files
that differ, until neither has anything new to say.
"""

import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, TypeVar

import msgspec

from accounts import NotAllowedError, Signer
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.store import note_has_records
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import class_details_for_pupils, pupil_file_copies
from tutor.classroom.transfer.class_details_for_pupils import Edition, SentAccount, SentClass
from tutor.classroom.transfer.class_records import is_record, opened_records
from tutor.course.exercises import Time
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.sync.errors import SyncError
from tutor.sync.merge import Digest, FileInTransit, Inventory, MergeableFolder
from tutor.sync.merge_history import checksum
from tutor.sync.packing import pack, unpack
from tutor.sync.synced_files import Key

T = TypeVar("T")
Ask = Callable[[bytes], bytes]

MAX_MEGABYTES = 16
MAX_MESSAGE_BYTES = MAX_MEGABYTES * 2**20
_BATCH_BYTES = 2**19  # A message stops growing here, so sixty of them take little memory.
_MOST_WANTED = 2000
_PARTS = 256
_WITHHELD = b"-"  # ends the digest of a record that is not for this pupil
_LAST_SYNC = "last-sync"


class _Request(msgspec.Struct, frozen=True):
    """Without `parts`, it asks only for the class and the account."""

    parts: Annotated[dict[int, Digest], msgspec.Meta(max_length=_PARTS)] | None = None
    entries: list[FileInTransit] = []
    wanted: Annotated[list[Key], msgspec.Meta(max_length=_MOST_WANTED)] = []
    last_edition: Edition = ""
    teachers_time: Time = 0.0


class _Reply(msgspec.Struct, frozen=True):
    """`deferred` is what was wanted and did not fit."""

    school_class: SentClass
    pupil: SentAccount
    teachers_time: Time
    parts: dict[int, Inventory] = {}
    entries: list[FileInTransit] = []
    deferred: list[Key] = []


class _LastSync(msgspec.Struct):
    """`declined` has both digests of each withheld record that the teacher has been offered."""

    inventory: dict[str, bytes] = {}
    declined: dict[str, bytes] = {}


@dataclass(frozen=True)
class SyncReply:
    """`has_news` is whether the pupil brought anything."""

    reply: bytes
    has_news: bool


def answer(teacher: Session, pupil_id: str, request: bytes) -> SyncReply:
    """The teacher's side. The caller has made sure that it is this pupil who asks."""
    classes = teacher.folder.classes
    pupil = classes.own_pupil(teacher.id, pupil_id)
    if pupil.archived:
        raise NotAllowedError("This account is archived. Ask your teacher to bring it back.")
    asked, changed, parts, entries, deferred = _read(request, _Request), [], {}, [], []
    if asked.parts is not None:
        with opened_records(teacher, pupil.class_id) as records:
            changed = records.take(asked.entries)
            pupil = classes.own_pupil(teacher.id, pupil_id)
            allowed, wanted = records.keys_for(pupil), list(records.files_for(pupil, asked.wanted))
            digests = records.copy.inventory().items()
            inventory = {key: each + _WITHHELD * (key not in allowed) for key, each in digests}
        with pupil_file_copies.TeacherSidePupilFolder(teacher, pupil_id).opened() as copy:
            changed += copy.take(asked.entries, sent_after=asked.teachers_time)
            inventory |= copy.inventory()
            echoes = {file.key for file in asked.entries if file.digest == inventory.get(file.key)}
            entries = _batch(chain(wanted, copy.files(set(asked.wanted) - echoes)))
        if sum(file.size for file in entries) >= _BATCH_BYTES:
            deferred = [key for key in asked.wanted if _order(key) > _order(entries[-1].key)]
        own, sums = _in_parts(inventory), _checksums(inventory)
        parts = {n: own[n] for n in range(_PARTS) if sums.get(n) != asked.parts.get(n)}
    news = class_details_for_pupils.class_to_send(
        Classroom(teacher, pupil.class_id), after=asked.last_edition
    )
    reply = _Reply(news, SentAccount.of(pupil), time.time(), parts, entries, deferred)
    return SyncReply(pack(reply), bool(changed))


def join(
    folder: FolderStores, signer: Signer, password_hash: str, issuer: str, ask: Ask
) -> Session:
    """Sign a pupil in on any computer. They worked out the hash from their code and their salt."""
    reply = _read(ask(pack(_Request())), _Reply)
    if reply.pupil.public_key != signer.public_key:
        raise _garbled()
    account = folder.classes.admit(
        reply.school_class.copy(issuer), reply.pupil.account(password_hash)
    )
    session = Session(folder, account, signer)
    sync(session, ask)
    return session


def sync(session: Session, ask: Ask) -> bool:
    """The pupil's side. Gives whether anything here changed."""
    local = session.space(LOCAL)
    stored = local.read(_LAST_SYNC, bytes) or b"\x80"  # an empty map
    last, has_changed = msgspec.msgpack.decode(stored, type=_LastSync), False
    offered: set[tuple[str, bytes]] = set()
    fetched: set[tuple[str, bytes | None]] = set()
    entries: list[FileInTransit] = []
    wanted: list[str] = []
    heard_at = 0.0
    while True:
        edition = class_details_for_pupils.last_edition(session.folder, session.refresh().class_id)
        request = _Request(_checksums(last.inventory), entries, wanted, edition, heard_at)
        reply = _read(ask(pack(request)), _Reply)
        _store_class(session, reply)
        parts = _in_parts(last.inventory) | reply.parts
        theirs = last.inventory = {key: part[key] for part in parts.values() for key in part}
        fetched |= {(key, theirs.get(key)) for key in set(wanted).difference(reply.deferred)}
        with pupil_file_copies.pupils_copy(session) as copy:
            heard_at = heard_at or copy.history.teachers_time
            taken = pupil_file_copies.take_from_teacher(
                session, copy, reply.entries, reply.teachers_time
            )
            has_changed |= bool(taken)
            own = copy.inventory()
            differing = sorted(_differing(own, last, offered), key=_order)
            entries = _offers(copy, (k for k in differing if (k, own.get(k)) not in offered))
            held = {k: f.checksum for k, f in copy.own_work().items() if theirs.get(k) == own[k]}
        offered |= {(file.key, own[file.key]) for file in entries}
        theirs_to_give = (key for key in differing if key in theirs and not _is_withheld(key, last))
        wanted = [key for key in theirs_to_give if (key, theirs[key]) not in fetched][:_MOST_WANTED]
        if not entries and not wanted:
            break
    if (packed := msgspec.msgpack.encode(last)) != stored:
        local.write(_LAST_SYNC, packed)
    for which in (pupil_file_copies.HANDED_IN, pupil_file_copies.CONFIRMED):
        pupil_file_copies.note(session, which, held)
    note_has_records(session)
    class_details_for_pupils.erase_pupils(
        session.folder, session.refresh().issuer, pupil_file_copies.erased_ids(session)
    )
    session.settings.reload()
    return has_changed


def _differing(
    own: Mapping[str, bytes], last: _LastSync, offered: set[tuple[str, bytes]]
) -> Iterable[str]:
    for key in own.keys() | last.inventory.keys():
        mine, theirs = own.get(key, b""), last.inventory.get(key, b"")
        if is_record(key) and (not theirs or _is_withheld(key, last)):
            if (key, mine) in offered:
                last.declined[key] = mine + theirs
            if mine and mine != theirs[:-1] and last.declined.get(key) != mine + theirs:
                yield key
        elif mine != theirs:
            yield key


def _is_withheld(key: str, last: _LastSync) -> bool:
    return last.inventory[key][8:] == _WITHHELD


def _offers(copy: MergeableFolder, keys: Iterable[str]) -> list[FileInTransit]:
    return _batch(file for key in keys for file in copy.files([key]))


def _order(key: str) -> tuple[bool, str]:
    """Homework goes before the work on it."""
    return not is_record(key), key


def _in_parts(inventory: Mapping[str, bytes]) -> defaultdict[int, dict[str, bytes]]:
    parts = defaultdict[int, dict[str, bytes]](dict)
    for key in sorted(inventory):
        parts[zlib.crc32(key.encode()) % _PARTS][key] = inventory[key]
    return parts


def _checksums(inventory: Mapping[str, bytes]) -> dict[int, bytes]:
    return {n: checksum(msgspec.msgpack.encode(part)) for n, part in _in_parts(inventory).items()}


def _store_class(session: Session, reply: _Reply) -> None:
    folder, account = session.folder, session.refresh()
    if reply.pupil.id != account.id:
        raise _garbled()
    copy, known = reply.school_class.copy(account.issuer), session.school_class()
    if known != copy or (reply.pupil.name, reply.pupil.number) != (account.name, account.number):
        is_same_code = reply.pupil.salt == account.salt
        pupil = reply.pupil.account(account.password_hash if is_same_code else "")
        session.account = folder.classes.admit(copy, pupil)
    class_details_for_pupils.note_editions(folder, reply.school_class)


def _batch(entries: Iterable[FileInTransit]) -> list[FileInTransit]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        if (size := size + entry.size) >= _BATCH_BYTES:
            break
    return batch


def _read(data: bytes, kind: type[T]) -> T:
    try:
        return unpack(data, kind, MAX_MEGABYTES)
    except SyncError:
        raise
    except ValueError as error:
        raise _garbled() from error


def _garbled() -> ClassroomError:
    return ClassroomError("The other computer sent something that this one cannot read.")
