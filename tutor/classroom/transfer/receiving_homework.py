"""A homework file arrives at a pupil's computer.

A computer that lacks the class's key keeps the file locked, until someone types the class code or a
pupil signs in. Each pupil's private data waits until that pupil signs in.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from accounts import (
    Account,
    AccountError,
    NotAllowedError,
    SchoolClass,
    Signer,
    WrongPasswordError,
    hash_with_salt,
    name_key,
)
from storage import StorageError, Store, parser, plain
from tutor.classroom.homework.model import Homework
from tutor.classroom.homework.store import HomeworkStore, note_has_records, personal_homework
from tutor.classroom.transfer import (
    class_details_for_pupils,
    homework_file,
    pupil_file_copies,
    version1_bundles,
)
from tutor.classroom.transfer.class_details_for_pupils import WAITING, Edition, SentClass
from tutor.classroom.transfer.homework_file import (
    HomeworkFile,
    OnePupilsSealedFiles,
    SealedKey,
    SentPupil,
)
from tutor.classroom.transfer.usb_stick import last_place, own_work, remember_place
from tutor.data.folder import DataFolder
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.i18n import _
from tutor.sync.bundles import MAX_MEGABYTES, Bundle, BundleKind, damaged, read_bundle
from tutor.sync.merge import Format2FileInTransit
from tutor.sync.packing import unpack

_CLASS_KEY = "class-key"


class _Version2Data(msgspec.Struct):
    homework: tuple[Homework, ...]
    entries: list[Format2FileInTransit]


class _Version2Class(msgspec.Struct):
    edition: Edition
    school_class: SentClass = msgspec.field(name="notice")
    pupils: list[SentPupil] = msgspec.field(name="seats")


@dataclass(frozen=True)
class _WaitingData:
    edition: str
    sealed: bytes
    version: int = 2


@dataclass(frozen=True)
class HomeworkFileImportResult:
    """`is_news` is False for a bundle older than what this computer has already seen."""

    school_class: SchoolClass
    is_news: bool
    pupils: int
    homework: int
    is_locked: bool = False

    def describe(self) -> str:
        text = _("{name} is on this computer. Pupils: {pupils}. Homework: {homework}.")
        if not self.is_news:
            text = _("This computer already has newer homework for {name}, so nothing changed.")
        elif self.is_locked:
            text = _(
                "{name} is on this computer. Its names show once a pupil has signed in with the "
                "account name and the code on their card."
            )
        return text.format(name=self.school_class.name, pupils=self.pupils, homework=self.homework)


def receive_homework(folder: DataFolder, path: Path) -> HomeworkFileImportResult:
    """Needs no sign-in: it brings the accounts that pupils then sign in with."""
    bundle = read_bundle(path, BundleKind.HOMEWORK)
    with folder.store.lock("bundles"):
        if bundle.version == 1:
            received = HomeworkFileImportResult(*version1_bundles.receive(folder, bundle))
        else:
            received = (_receive_version2 if bundle.version == 2 else _receive)(folder, bundle)
    remember_place(folder, received.school_class.id, path.parent)
    return received


def unlock(folder: FolderStores, class_id: str, class_code: str) -> None:
    """Show the names of a class whose homework file is locked."""

    def by_code(content: HomeworkFile) -> Iterator[bytes | None]:
        if content.school_class.class_id == class_id:
            key = content.by_class_code
            yield homework_file.class_code_key(class_code, key.salt).unseal(key.sealed)

    if _locked(folder, class_id).names() and not _unlock(folder, by_code):
        raise WrongPasswordError("That is not the class code. Ask your teacher for it.")


def sign_in(folder: DataFolder, username: str, password: str) -> Session:
    """Sign anyone in. A pupil's own work is in place before they see a screen."""
    here = folder.directory.find(username)

    def by_card(content: HomeworkFile) -> Iterator[bytes | None]:
        groups, class_id = content.by_card, content.school_class.class_id
        for key in groups[homework_file.group_of(username, class_id, len(groups))]:
            signer = Signer.from_password(password, hash_with_salt(password, key.salt))
            yield signer.unseal(key.sealed)

    # A full disk keeps nobody out, and the data waits.
    with suppress(StorageError):
        for pupil in _unlock(folder, by_card):
            is_new_namesake = here and here.id != pupil.id  # who has another name in this folder
            if is_new_namesake and name_key(pupil.username) == name_key(username):
                with suppress(NotAllowedError):
                    username = folder.directory.get(pupil.id).username
    session = folder.sign_in(username, password)
    with suppress(StorageError):
        open_private_data(session)
    return session


def open_private_data(session: Session) -> int:
    """Merge what a homework file brought this pupil. Gives the number of new teacher's notes."""
    if (signer := session.signer) is None:
        return 0
    _unlock(session.folder, lambda file: (signer.unseal(key.sealed) for key in _by_card(file)))
    if (school_class := session.school_class()) is None:
        return 0
    notes = version1_bundles.open_feedback(session, school_class.id)
    store = session.folder.classes.space(school_class.id).at(WAITING)
    waiting = store.read(session.id, parser(_WaitingData))
    # It stays sealed for a session that began before the pupil was given a new code.
    if waiting is None or (opened := signer.unseal(waiting.sealed)) is None:
        return notes
    if waiting.version > 2:
        private = unpack(opened, OnePupilsSealedFiles, 4 * MAX_MEGABYTES)
    else:
        old = unpack(opened, _Version2Data, 4 * MAX_MEGABYTES)
        private = OnePupilsSealedFiles([file.converted() for file in old.entries], 0.0)
        if not class_details_for_pupils.is_outdated(
            session.folder, school_class.id, waiting.edition
        ):
            personal_homework(session).replace_all(old.homework)
    with pupil_file_copies.pupils_copy(session) as copy:
        handed_in: dict[str, bytes] = {}
        # The teacher may not have collected these yet.
        for work in own_work(session, last_place(session.folder, school_class.id)):
            copy.take(work.entries)
            handed_in |= pupil_file_copies.held_by(copy, work.entries)
        changed = pupil_file_copies.take_from_teacher(
            session, copy, private.entries, private.teachers_time
        )
        confirmed = pupil_file_copies.held_by(copy, private.entries)
    pupil_file_copies.note(session, pupil_file_copies.HANDED_IN, handed_in | confirmed, adding=True)
    pupil_file_copies.note(session, pupil_file_copies.CONFIRMED, confirmed)
    if waiting.version > 2:
        note_has_records(session)
    store.delete(session.id)
    session.settings.reload()
    return notes + sum("/annotation/" in key for key in changed)


def _receive(folder: DataFolder, bundle: Bundle) -> HomeworkFileImportResult:
    content, classes = bundle.content(HomeworkFile), folder.classes
    copy = content.school_class.copy(bundle.signer)
    is_trusted = classes.trusts(copy)
    if not is_trusted and not content.vouchers:
        raise NotAllowedError("This file does not come from the teacher of its class.")
    if not is_trusted and not _vouching(folder, copy, content.vouchers):
        raise NotAllowedError(
            "This file is not signed with the key of the class's teacher. If the teacher did make "
            "it, a pupil of the class must sign in on this computer and open it."
        )
    is_news = not (is_trusted and _is_outdated(folder, copy, content.edition))
    if classes.get(copy.id) is None:
        classes.adopt(copy, [])
    seed = classes.space(copy.id).at(LOCAL).read(_CLASS_KEY, bytes)
    pupils = _opened(content, seed, bundle.path)
    if pupils is not None:
        _adopt_file(folder, copy, content, pupils)
    elif is_news or bundle.signer not in _locked(folder, copy.id):
        _locked(folder, copy.id).write(bundle.signer, bundle.body)
        if is_trusted:
            _apply_open_part(folder, copy, content)
    counts = len(_by_card(content)), content.homework_count
    return HomeworkFileImportResult(copy, is_news, *counts, is_locked=pupils is None)


def _receive_version2(folder: DataFolder, bundle: Bundle) -> HomeworkFileImportResult:
    content = bundle.content(_Version2Class)
    sent, copy = content.school_class, content.school_class.copy(bundle.signer)
    class_details_for_pupils.check_puzzles(sent.homework, damaged(bundle.path))
    _follow_new_key(folder, copy, content.pupils, [each.voucher for each in content.pupils])
    if is_news := _adopt(folder, copy, content.edition, content.pupils, bundle.version):
        HomeworkStore(folder.classes.space(copy.id)).replace_all(sent.homework)
        class_details_for_pupils.note_editions(folder, sent)
    return HomeworkFileImportResult(copy, is_news, len(content.pupils), len(sent.homework))


def _locked(folder: FolderStores, class_id: str) -> Store:
    """The latest file from each signer that this computer cannot open yet."""
    return folder.classes.space(class_id).at(LOCAL, "locked")


def _by_card(content: HomeworkFile) -> list[SealedKey]:
    return [key for group in content.by_card for key in group]


def _unlock(
    folder: FolderStores, keys: Callable[[HomeworkFile], Iterable[bytes | None]]
) -> list[Account]:
    """Open each locked file for which `keys` gives the class's key. Gives their pupils."""
    found: list[Account] = []
    for known in folder.classes.all():
        store = _locked(folder, known.id)
        for issuer, content in store.read_all(_parse_locked).items():
            with suppress(AccountError):  # A false file must not keep anyone from signing in.
                seed = next(filter(None, keys(content)), None)
                if seed and (pupils := _opened(content, seed, store.path)) is not None:
                    with folder.store.lock("bundles"):
                        _adopt_file(folder, content.school_class.copy(issuer), content, pupils)
                        folder.classes.space(known.id).at(LOCAL).write(_CLASS_KEY, seed)
                        store.delete(issuer)
                    found += [sent.pupil.account() for sent in pupils]
    return found


def _parse_locked(body: bytes) -> HomeworkFile:
    return msgspec.json.decode(body, type=HomeworkFile)


def _opened(content: HomeworkFile, seed: bytes | None, path: Path) -> list[SentPupil] | None:
    try:
        data = Signer(seed).unseal(content.pupils) if seed else None
        return None if data is None else unpack(data, list[SentPupil], MAX_MEGABYTES)
    except ValueError as error:
        raise damaged(path) from error


def _is_outdated(folder: FolderStores, copy: SchoolClass, edition: str) -> bool:
    current = folder.classes.get(copy.id)
    is_known = current is not None and current.issuer == copy.issuer
    return is_known and class_details_for_pupils.is_outdated(folder, copy.id, edition)


def _adopt_file(
    folder: FolderStores, copy: SchoolClass, content: HomeworkFile, pupils: Sequence[SentPupil]
) -> None:
    _follow_new_key(folder, copy, pupils, content.vouchers)
    _adopt(folder, copy, content.edition, pupils, 3)
    _apply_open_part(folder, copy, content)


def _apply_open_part(folder: FolderStores, copy: SchoolClass, content: HomeworkFile) -> None:
    class_details_for_pupils.note_editions(folder, content.school_class)
    class_details_for_pupils.erase_pupils(folder, copy.issuer, content.erased)


def _adopt(
    folder: FolderStores, copy: SchoolClass, edition: str, sent: Sequence[SentPupil], version: int
) -> bool:
    """Gives whether the file is news."""
    erased = class_details_for_pupils.erased_by(folder, copy.issuer).names()
    sent, classes = [each for each in sent if each.pupil.id not in erased], folder.classes
    pupils = [each.pupil.account() for each in sent]
    here = {account.id for account in folder.directory.accounts()}
    current = classes.get(copy.id)
    if is_news := not _is_outdated(folder, copy, edition):
        classes.adopt(copy, pupils, is_latest=True)
    for each, pupil in zip(sent, pupils, strict=True):
        # After a live lesson a computer knows only the pupil who sat at it.
        if current and not is_news and pupil.id not in here:
            classes.admit(current, pupil)
        if is_news or pupil.id not in here:
            waiting = _WaitingData(edition, each.sealed, version)
            classes.space(copy.id).at(WAITING).write(pupil.id, plain(waiting))
    return is_news


def _vouching(folder: FolderStores, copy: SchoolClass, vouchers: Collection[bytes]) -> set[str]:
    """The ids of the pupils here whose password hashes show that a new key is their teacher's."""
    return {
        each.id
        for each in (folder.directory.accounts() if vouchers else ())
        if each.issuer not in ("", copy.issuer) and each.password_hash != each.salt
        if homework_file.voucher(each, copy.issuer) in vouchers
    }


def _follow_new_key(
    folder: FolderStores, copy: SchoolClass, sent: Sequence[SentPupil], vouchers: Collection[bytes]
) -> None:
    """A backup of the first release may lack the teacher's key, but it holds the pupils' hashes."""
    listed = {each.pupil.id: each.pupil for each in sent}
    vouching = _vouching(folder, copy, vouchers).intersection(listed)
    for here in folder.directory.accounts() if vouching else ():
        is_unused = here.issuer not in ("", copy.issuer) and here.password_hash == here.salt
        if here.id in vouching or (is_unused and here.id in listed):
            with suppress(NotAllowedError):  # given a new code since
                folder.classes.admit(copy, listed[here.id].account(here.password_hash))
