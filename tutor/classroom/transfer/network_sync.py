"""The merge as a conversation, for a carrier that can ask and be answered: bytes in, bytes out.

The pupil's computer sends its inventory. The teacher's answers with the files that differ, and
names those that it wants. This goes on until neither has anything new to say.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from accounts import NotAllowedError, Signer
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.model import Homework
from tutor.classroom.homework.store import HomeworkStore, personal_homework
from tutor.classroom.homework.teacher_side import ClassHomework
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import sent_class
from tutor.classroom.transfer.copies import TeachersCopy, note_handed_in, pupils_copy
from tutor.classroom.transfer.sent_class import SentAccount, SentClass
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.sync.errors import SyncError
from tutor.sync.merge import Inventory, Key, SentFile
from tutor.sync.packing import pack, unpack

T = TypeVar("T")
Ask = Callable[[bytes], bytes]

MAX_MEGABYTES = 16
MAX_MESSAGE_BYTES = MAX_MEGABYTES * 2**20
_BATCH_BYTES = 2**19  # A message stops growing here, so sixty of them take little memory.


@dataclass(frozen=True)
class _Request:
    """Without an inventory, it asks only for the class and the account."""

    inventory: Inventory | None = None
    entries: list[SentFile] = field(default_factory=list)


class _Reply(msgspec.Struct, frozen=True):
    school_class: SentClass = msgspec.field(name="notice")
    pupil: SentAccount
    homework: tuple[Homework, ...]
    entries: list[SentFile]
    wanted: list[Key]


@dataclass(frozen=True)
class SyncReply:
    """`has_news` is whether the pupil brought anything."""

    reply: bytes
    has_news: bool


def answer(teacher: Session, pupil_id: str, request: bytes) -> SyncReply:
    """The teacher's side. The caller has made sure that it is this pupil who asks."""
    pupil = teacher.folder.classes.own_pupil(teacher.id, pupil_id)
    if pupil.archived:
        raise NotAllowedError("This account is archived. Ask your teacher to bring it back.")
    asked, classroom = _read(request, _Request), Classroom(teacher, pupil.class_id)
    changed, entries, wanted = [], [], []
    if asked.inventory is not None:
        with TeachersCopy(teacher, pupil_id).opened() as files:
            changed = files.take(asked.entries)
            files.scan()
            entries = _batch(files.files(files.news_for(asked.inventory)))
            wanted = files.wanted_from(asked.inventory)
    homework = ClassHomework(classroom).all()
    news, own = (
        sent_class.class_to_send(classroom, homework),
        sent_class.personal(homework, pupil_id),
    )
    return SyncReply(pack(_Reply(news, SentAccount.of(pupil), own, entries, wanted)), bool(changed))


def join(
    folder: FolderStores, signer: Signer, password_hash: str, issuer: str, ask: Ask
) -> Session:
    """Sign a pupil in on any computer. They worked out the hash from their code and their salt."""
    reply = _exchange(ask, _Request())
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
    sent: set[tuple[str, bytes]] = set()
    reply: _Reply | None = None
    has_changed = False
    while True:
        with pupils_copy(session) as files:
            before = files.inventory()
            has_changed |= bool(reply and files.take(reply.entries))
            files.scan()
            inventory = files.inventory()
            echoes = {(e.key, e.count, e.packed) for e in reply.entries} if reply else set()
            wanted = (key for key in (reply.wanted if reply else ()) if key in inventory)
            fresh = files.files(k for k in wanted if (k, inventory[k][1]) not in sent)
            entries = _batch(e for e in fresh if (e.key, e.count, e.packed) not in echoes)
        if reply and not entries and inventory == before:
            break
        sent |= {(entry.key, inventory[entry.key][1]) for entry in entries}
        reply = _exchange(ask, _Request(inventory, entries))
        has_changed |= _store_class(session, reply)
        if not reply.entries and not reply.wanted:
            break
    note_handed_in(session, inventory)
    session.settings.reload()
    return has_changed


def _store_class(session: Session, reply: _Reply) -> bool:
    folder, account = session.folder, session.refresh()
    if reply.pupil.id != account.id:
        raise _garbled()
    copy, known = reply.school_class.copy(account.issuer), session.school_class()
    if known != copy or (reply.pupil.name, reply.pupil.number) != (account.name, account.number):
        is_same_code = reply.pupil.salt == account.salt
        pupil = reply.pupil.account(account.password_hash if is_same_code else "")
        session.account = folder.classes.admit(copy, pupil)
    stores = HomeworkStore(folder.classes.space(copy.id)), personal_homework(session)
    before = [store.all() for store in stores]
    sent_class.save(folder, reply.school_class)
    stores[1].replace_all(reply.homework)
    return before != [store.all() for store in stores]


def _batch(entries: Iterable[SentFile]) -> list[SentFile]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        if (size := size + len(entry.packed)) >= _BATCH_BYTES:
            break
    return batch


def _exchange(ask: Ask, request: _Request) -> _Reply:
    reply = _read(ask(pack(request)), _Reply)
    sent_class.check_puzzles([*reply.school_class.homework, *reply.homework], _garbled())
    return reply


def _read(data: bytes, kind: type[T]) -> T:
    try:
        return unpack(data, kind, MAX_MEGABYTES)
    except SyncError:
        raise
    except ValueError as error:
        raise _garbled() from error


def _garbled() -> ClassroomError:
    return ClassroomError("The other computer sent something that this one cannot read.")
