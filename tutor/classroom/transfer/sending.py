"""A class on its way to the pupils' computers, in a file.

Anyone can read the names and the whole class's homework. All else is each pupil's private data,
which only that pupil's code opens.
"""

import hmac
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from pathlib import Path

import msgspec

from accounts import Account, NotAllowedError, SchoolClass, seal_for
from storage import StorageError, parser, plain
from tutor.classroom.homework.model import Homework
from tutor.classroom.homework.store import personal_homework
from tutor.classroom.homework.teacher_side import ClassHomework
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import sent_class, version1_bundles
from tutor.classroom.transfer.copies import TeachersCopy, note_handed_in, pupils_copy
from tutor.classroom.transfer.sent_class import Edition, SentAccount, SentClass
from tutor.classroom.transfer.stick import own_work, remember_place
from tutor.data.files import file_name
from tutor.data.folder import DataFolder
from tutor.data.session import Session
from tutor.data.teacher_key import is_late, teacher_key
from tutor.i18n import _
from tutor.sync.bundles import MAX_MEGABYTES, BundleKind, damaged, read_bundle, write_bundle
from tutor.sync.merge import SentFile
from tutor.sync.packing import pack, unpack

_WAITING = "parcels"  # the folder where each pupil's data waits for them to sign in


@dataclass(frozen=True)
class _PrivateData:
    """One pupil's own homework, and their files."""

    homework: tuple[Homework, ...]
    entries: list[SentFile]


class _SentPupil(msgspec.Struct, frozen=True):
    """`voucher` shows a computer that knows this pupil that a new key is their teacher's."""

    pupil: SentAccount
    sealed: bytes = msgspec.field(name="parcel")
    voucher: bytes = b""


class _HomeworkFile(msgspec.Struct, frozen=True):
    edition: Edition
    school_class: SentClass = msgspec.field(name="notice")
    pupils: tuple[_SentPupil, ...] = msgspec.field(name="seats")


@dataclass(frozen=True)
class _WaitingData:
    edition: str
    sealed: bytes


@dataclass(frozen=True)
class ReceivedClass:
    """`is_news` is False for a bundle older than what this computer has already seen."""

    school_class: SchoolClass
    is_news: bool
    pupils: int
    homework: int

    def describe(self) -> str:
        if self.is_news:
            text = _("{name} is on this computer. Pupils: {pupils}. Homework: {homework}.")
        else:
            text = _("This computer already has newer homework for {name}, so nothing changed.")
        return text.format(name=self.school_class.name, pupils=self.pupils, homework=self.homework)


def homework_file_name(classroom: Classroom) -> str:
    return file_name(classroom.name, str(date.today())) + BundleKind.HOMEWORK.suffix


def send_homework(
    classroom: Classroom, path: Path, on_progress: Callable[[int, int], None] | None = None
) -> None:
    session, pupils = classroom.session, classroom.pupils()
    homework = ClassHomework(classroom).all()
    key, names, sent_pupils = teacher_key(session), Counter(pupil.name for pupil in pupils), []
    for done, pupil in enumerate(pupils, 1):
        with TeachersCopy(session, pupil.id).opened() as files:
            entries = files.all_files()
        private = pack(_PrivateData(sent_class.personal(homework, pupil.id), entries))
        # A number is there only to tell two pupils of one name apart.
        account = SentAccount.of(pupil if names[pupil.name] > 1 else replace(pupil, number=""))
        voucher = _voucher(pupil, key.public_key) if is_late(session) else b""
        sent_pupils.append(_SentPupil(account, seal_for(account.public_key, private), voucher))
        if on_progress:
            on_progress(done, len(pupils))
    content = _HomeworkFile(*sent_class.new_edition(classroom, homework), tuple(sent_pupils))
    write_bundle(path, BundleKind.HOMEWORK, key, content)


def receive_homework(folder: DataFolder, path: Path) -> ReceivedClass:
    """Needs no sign-in: it brings the accounts that pupils then sign in with."""
    bundle = read_bundle(path, BundleKind.HOMEWORK)
    with folder.store.lock("bundles"):
        if bundle.version == 1:
            received = ReceivedClass(*version1_bundles.receive(folder, bundle))
        else:
            received = _receive(folder, bundle.signer, bundle.content(_HomeworkFile), path)
    remember_place(folder, received.school_class.id, path.parent)
    return received


def sign_in(folder: DataFolder, username: str, password: str) -> Session:
    """Sign anyone in. A pupil's own work is in place before they see a screen."""
    session = folder.sign_in(username, password)
    with suppress(StorageError):  # A full disk keeps nobody out, and the data waits.
        open_private_data(session)
    return session


def open_private_data(session: Session) -> int:
    """Merge what a homework file brought this pupil. Gives the number of new teacher's notes."""
    if session.signer is None or (school_class := session.school_class()) is None:
        return 0
    notes = version1_bundles.open_feedback(session, school_class.id)
    store = session.folder.classes.space(school_class.id).at(_WAITING)
    waiting = store.read(session.id, parser(_WaitingData))
    # It stays sealed for a session that began before the pupil was given a new code.
    if waiting is None or (opened := session.signer.unseal(waiting.sealed)) is None:
        return notes
    private = unpack(opened, _PrivateData, 4 * MAX_MEGABYTES)
    is_latest = not sent_class.is_outdated(session.folder, school_class.id, waiting.edition)
    with pupils_copy(session) as files:
        known: dict[str, tuple[int, bytes]] = {}
        for entries in chain(own_work(session, school_class.id), [private.entries]):
            changed = files.take(entries, is_outdated=not is_latest)
            known |= files.as_sent(entries)
    if is_latest:
        personal_homework(session).replace_all(private.homework)
    note_handed_in(session, known, adding=True)
    store.delete(session.id)
    session.settings.reload()
    return notes + sum("/annotation/" in key for key in changed)


def _receive(folder: DataFolder, issuer: str, content: _HomeworkFile, path: Path) -> ReceivedClass:
    school_class, classes = content.school_class, folder.classes
    sent_class.check_puzzles(school_class.homework, damaged(path))
    copy, pupils = school_class.copy(issuer), [sent.pupil.account() for sent in content.pupils]
    here = {account.id: account for account in folder.directory.accounts()}
    _follow_new_key(folder, copy, content.pupils, here)
    current = classes.get(copy.id)
    is_known = current is not None and current.issuer == issuer
    is_news = not (is_known and sent_class.is_outdated(folder, copy.id, content.edition))
    if is_news:
        classes.adopt(copy, pupils, is_latest=True)
        sent_class.save(folder, school_class)
    for sent, pupil in zip(content.pupils, pupils, strict=True):
        # After a live lesson a computer knows only the pupil who sat at it.
        if current and not is_news and pupil.id not in here:
            classes.admit(current, pupil)
        if is_news or pupil.id not in here:
            waiting = _WaitingData(content.edition, sent.sealed)
            classes.space(copy.id).at(_WAITING).write(pupil.id, plain(waiting))
    return ReceivedClass(copy, is_news, len(pupils), len(school_class.homework))


def _voucher(pupil: Account, issuer: str) -> bytes:
    return hmac.digest(pupil.password_hash.encode(), issuer.encode(), "sha256")


def _follow_new_key(
    folder: DataFolder,
    copy: SchoolClass,
    sent_pupils: Sequence[_SentPupil],
    here: dict[str, Account],
) -> None:
    """A backup of the first release may lack the teacher's key, but it holds the pupils' hashes."""
    known = [(sent, here[sent.pupil.id]) for sent in sent_pupils if sent.pupil.id in here]
    known = [(sent, account) for sent, account in known if account.issuer not in ("", copy.issuer)]
    unused = [(sent, account) for sent, account in known if account.password_hash == account.salt]
    vouched = [
        (sent, account)
        for sent, account in known
        if account.password_hash != account.salt
        and hmac.compare_digest(sent.voucher, _voucher(account, copy.issuer))
    ]
    for sent, account in vouched + unused if vouched else ():
        with suppress(NotAllowedError):  # given a new code since
            folder.classes.admit(copy, sent.pupil.account(account.password_hash))
