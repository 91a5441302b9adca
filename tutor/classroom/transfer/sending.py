"""A class on its way to the pupils' computers, in a file.

Anyone can read the names and the whole class's homework. All else is in a parcel for each pupil,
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

from accounts import Account, NotAllowedError, SchoolClass, seal_for
from storage import StorageError, parser, plain
from tutor.classroom.homework.model import Homework
from tutor.classroom.homework.teacher_side import Classroom
from tutor.classroom.transfer import network_sync, sent_class, version1_bundles
from tutor.classroom.transfer.merge_rules import TeachersCopy, pupils_copy
from tutor.classroom.transfer.sent_class import Edition, Member, SentClass
from tutor.classroom.transfer.stick import own_work, remember_place
from tutor.data.files import file_name
from tutor.data.folder import DataFolder
from tutor.data.keys import is_late, teacher_key
from tutor.data.session import Session
from tutor.i18n import _
from tutor.sync.bundles import MAX_MEGABYTES, BundleKind, damaged, read_bundle, write_bundle
from tutor.sync.merge import SentFile

_PARCELS = "parcels"


@dataclass(frozen=True)
class _Parcel:
    homework: tuple[Homework, ...]
    entries: list[SentFile]


@dataclass(frozen=True)
class _Seat:
    """`voucher` shows a computer that knows this pupil that a new key is their teacher's."""

    pupil: Member
    parcel: bytes
    voucher: bytes = b""


@dataclass(frozen=True)
class _Content:
    edition: Edition
    notice: SentClass
    seats: tuple[_Seat, ...]


@dataclass(frozen=True)
class _Waiting:
    edition: str
    sealed: bytes


@dataclass(frozen=True)
class Arrival:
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
    session, pupils, homework = classroom.session, classroom.pupils(), classroom.homework()
    key, names, seats = teacher_key(session), Counter(pupil.name for pupil in pupils), []
    for done, pupil in enumerate(pupils, 1):
        with TeachersCopy(session, pupil.id).opened() as replica:
            entries = list(replica.entries(replica.news_for({})))
        parcel = sent_class.pack(_Parcel(sent_class.personal(homework, pupil.id), entries))
        # A number is there only to tell two pupils of one name apart.
        member = Member.of(pupil if names[pupil.name] > 1 else replace(pupil, number=""))
        voucher = _voucher(pupil, key.public_key) if is_late(session) else b""
        seats.append(_Seat(member, seal_for(member.public_key, parcel), voucher))
        if on_progress:
            on_progress(done, len(pupils))
    content = _Content(*sent_class.new_edition(classroom, homework), tuple(seats))
    write_bundle(path, BundleKind.HOMEWORK, key, content)


def receive_homework(folder: DataFolder, path: Path) -> Arrival:
    """Needs no sign-in: it brings the accounts that pupils then sign in with."""
    bundle = read_bundle(path, BundleKind.HOMEWORK)
    with folder.store.lock("bundles"):
        if bundle.version == 1:
            arrival = Arrival(*version1_bundles.receive(folder, bundle))
        else:
            arrival = _receive(folder, bundle.signer, bundle.content(_Content), path)
    remember_place(folder, arrival.school_class.id, path.parent)
    return arrival


def sign_in(folder: DataFolder, username: str, password: str) -> Session:
    """Sign anyone in. A pupil's own work is in place before they see a screen."""
    session = folder.sign_in(username, password)
    with suppress(StorageError):  # A full disk keeps nobody out, and the parcel waits.
        open_parcel(session)
    return session


def open_parcel(session: Session) -> int:
    """Merge what a homework file brought this pupil. Gives the number of new teacher's notes."""
    if session.signer is None or (school_class := session.school_class()) is None:
        return 0
    notes = version1_bundles.open_feedback(session, school_class.id)
    parcels = session.folder.classes.space(school_class.id).at(_PARCELS)
    waiting = parcels.read(session.id, parser(_Waiting))
    # A parcel stays shut for a session that began before the pupil was given a new code.
    if waiting is None or (opened := session.signer.unseal(waiting.sealed)) is None:
        return notes
    parcel = sent_class.unpack(opened, _Parcel, 4 * MAX_MEGABYTES)
    is_latest = not sent_class.is_outdated(session.folder, school_class.id, waiting.edition)
    with pupils_copy(session, is_latest=is_latest) as replica:
        known: dict[str, tuple[int, bytes]] = {}
        for entries in chain(own_work(session, school_class.id), [parcel.entries]):
            changed = replica.take(entries)
            known |= replica.as_sent(entries)
    if is_latest:
        sent_class.own_board(session).replace_all(parcel.homework)
    network_sync.note_handed_in(session, known, adding=True)
    parcels.delete(session.id)
    session.settings.reload()
    return notes + sum("/annotation/" in key for key in changed)


def _receive(folder: DataFolder, issuer: str, content: _Content, path: Path) -> Arrival:
    news, classes = content.notice, folder.classes
    try:
        sent_class.check(news.homework)
    except ValueError as error:
        raise damaged(path) from error
    copy, pupils = news.copy(issuer), [seat.pupil.account() for seat in content.seats]
    here = {account.id: account for account in folder.directory.accounts()}
    _follow_new_key(folder, copy, content.seats, here)
    current = classes.get(copy.id)
    is_known = current is not None and current.issuer == issuer
    is_news = not (is_known and sent_class.is_outdated(folder, copy.id, content.edition))
    if is_news:
        classes.adopt(copy, pupils, is_latest=True)
        sent_class.post(folder, news)
    for seat, pupil in zip(content.seats, pupils, strict=True):
        # After a live lesson a computer knows only the pupil who sat at it.
        if current and not is_news and pupil.id not in here:
            classes.admit(current, pupil)
        if is_news or pupil.id not in here:
            waiting = _Waiting(content.edition, seat.parcel)
            classes.space(copy.id).at(_PARCELS).write(pupil.id, plain(waiting))
    return Arrival(copy, is_news, len(pupils), len(news.homework))


def _voucher(pupil: Account, issuer: str) -> bytes:
    return hmac.digest(pupil.password_hash.encode(), issuer.encode(), "sha256")


def _follow_new_key(
    folder: DataFolder, copy: SchoolClass, seats: Sequence[_Seat], here: dict[str, Account]
) -> None:
    """A backup of the first release may lack the teacher's key, but it holds the pupils' hashes."""
    known = [(seat, here[seat.pupil.id]) for seat in seats if seat.pupil.id in here]
    known = [(seat, account) for seat, account in known if account.issuer not in ("", copy.issuer)]
    unused = [(seat, account) for seat, account in known if account.password_hash == account.salt]
    vouched = [
        (seat, account)
        for seat, account in known
        if account.password_hash != account.salt
        and hmac.compare_digest(seat.voucher, _voucher(account, copy.issuer))
    ]
    for seat, account in vouched + unused if vouched else ():
        with suppress(NotAllowedError):  # given a new code since
            folder.classes.admit(copy, seat.pupil.account(account.password_hash))
