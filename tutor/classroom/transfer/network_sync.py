"""The merge as a conversation, for a carrier that can ask and be answered: bytes in, bytes out.

The pupil's computer sends its inventory. The teacher's answers with the files that differ, and
names those that it wants. This goes on until neither has anything new to say.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from accounts import NotAllowedError, Signer
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.model import Homework
from tutor.classroom.homework.store import HomeworkStore
from tutor.classroom.homework.teacher_side import Classroom
from tutor.classroom.transfer import sent_class
from tutor.classroom.transfer.merge_rules import TeachersCopy, pupils_copy
from tutor.classroom.transfer.sent_class import Member, SentClass
from tutor.data.contents import Contents
from tutor.data.session import Session
from tutor.sync.merge import LOCAL, Inventory, Key, SentFile

T = TypeVar("T")
Ask = Callable[[bytes], bytes]

MAX_MEGABYTES = 16
MAX_MESSAGE_BYTES = MAX_MEGABYTES * 2**20
_BATCH_BYTES = 2**19  # A message stops growing here, so sixty of them take little memory.
_HANDED_IN = "handed-in"


@dataclass(frozen=True)
class _Request:
    """Without an inventory, it asks only for the class and the account."""

    inventory: Inventory | None = None
    entries: list[SentFile] = field(default_factory=list)


@dataclass(frozen=True)
class _Reply:
    notice: SentClass
    pupil: Member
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
        with TeachersCopy(teacher, pupil_id).opened() as replica:
            changed = replica.take(asked.entries)
            replica.scan()
            entries = _batch(replica.entries(replica.news_for(asked.inventory)))
            wanted = replica.wanted_from(asked.inventory)
    homework = classroom.homework()
    news, own = sent_class.notice_of(classroom, homework), sent_class.personal(homework, pupil_id)
    return SyncReply(
        sent_class.pack(_Reply(news, Member.of(pupil), own, entries, wanted)), bool(changed)
    )


def join(folder: Contents, signer: Signer, password_hash: str, issuer: str, ask: Ask) -> Session:
    """Sign a pupil in on any computer. They worked out the hash from their code and their salt."""
    reply = _read(ask(sent_class.pack(_Request())), _Reply)
    if reply.pupil.public_key != signer.public_key:
        raise _garbled()
    account = folder.classes.admit(reply.notice.copy(issuer), reply.pupil.account(password_hash))
    session = Session(folder, account, signer)
    sync(session, ask)
    return session


def sync(session: Session, ask: Ask) -> bool:
    """The pupil's side. Gives whether anything here changed."""
    sent: set[tuple[str, bytes]] = set()
    reply: _Reply | None = None
    has_changed = False
    while True:
        with pupils_copy(session) as replica:
            before = replica.inventory()
            has_changed |= bool(reply and replica.take(reply.entries))
            replica.scan()
            inventory = replica.inventory()
            echoes = {(e.key, e.count, e.packed) for e in reply.entries} if reply else set()
            wanted = (key for key in (reply.wanted if reply else ()) if key in inventory)
            fresh = replica.entries(k for k in wanted if (k, inventory[k][1]) not in sent)
            entries = _batch(e for e in fresh if (e.key, e.count, e.packed) not in echoes)
        if reply and not entries and inventory == before:
            break
        sent |= {(entry.key, inventory[entry.key][1]) for entry in entries}
        reply = _read(ask(sent_class.pack(_Request(inventory, entries))), _Reply)
        has_changed |= _post(session, reply)
        if not reply.entries and not reply.wanted:
            break
    note_handed_in(session, inventory)
    session.settings.reload()
    return has_changed


def has_unsent(session: Session, *, within: tuple[str, ...] = ("",)) -> bool:
    """Whether the teacher may lack some of this pupil's files, of those `within` some folders."""
    handed_in = session.space(LOCAL).read(_HANDED_IN, dict) or {}
    with pupils_copy(session) as replica:
        inventory = replica.inventory()
        keys = [key for key in replica.news_for({}) if key.startswith(within)]
    return any(handed_in.get(key, b"") != inventory[key][1] for key in keys)


def note_handed_in(session: Session, inventory: Inventory, *, adding: bool = False) -> None:
    """Remember that the teacher has, or will get, these versions."""
    store = session.space(LOCAL)
    known = store.read(_HANDED_IN, dict) or {}
    digests = (known if adding else {}) | {key: version[1] for key, version in inventory.items()}
    if digests != known:
        store.write(_HANDED_IN, digests)


def _post(session: Session, reply: _Reply) -> bool:
    folder, account = session.folder, session.refresh()
    if reply.pupil.id != account.id:
        raise _garbled()
    copy, known = reply.notice.copy(account.issuer), session.school_class()
    if known != copy or (reply.pupil.name, reply.pupil.number) != (account.name, account.number):
        is_same_code = reply.pupil.salt == account.salt
        pupil = reply.pupil.account(account.password_hash if is_same_code else "")
        session.account = folder.classes.admit(copy, pupil)
    boards = HomeworkStore(folder.classes.space(copy.id)), sent_class.own_board(session)
    before = [board.all() for board in boards]
    sent_class.post(folder, reply.notice)
    boards[1].replace_all(reply.homework)
    return before != [board.all() for board in boards]


def _batch(entries: Iterable[SentFile]) -> list[SentFile]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        if (size := size + len(entry.packed)) >= _BATCH_BYTES:
            break
    return batch


def _read(data: bytes, kind: type[T]) -> T:
    try:
        message = sent_class.unpack(data, kind, MAX_MEGABYTES)
        if isinstance(message, _Reply):
            sent_class.check([*message.notice.homework, *message.homework])
    except ClassroomError:
        raise
    except ValueError as error:
        raise _garbled() from error
    return message


def _garbled() -> ClassroomError:
    return ClassroomError("The other computer sent something that this one cannot read.")
