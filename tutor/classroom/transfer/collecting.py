"""The teacher collects the work files that pupils have handed in.

The order and the number of times that files are collected make no difference.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from accounts import Account, AccountError, NotAllowedError, Signer
from storage import DiskFullError, FolderGoneError, StorageError, parser
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework.marking import MarkingCache
from tutor.classroom.homework.store import ATTEMPTS
from tutor.classroom.transfer import version1_bundles
from tutor.classroom.transfer.class_records import TeachersRecords, opened_records
from tutor.classroom.transfer.pupil_file_copies import TeacherSidePupilFolder
from tutor.classroom.transfer.usb_stick import HandedInWork, unpack_work
from tutor.classroom.transfer.version1_bundles import Version1Work
from tutor.common.shape_words import paragraph
from tutor.data.merge_rules import LOCAL
from tutor.data.session import Session
from tutor.data.teacher_key import is_late, keys_of
from tutor.i18n import _, explain
from tutor.sync.bundles import BundleKind, damaged, decode, read_bundle

_COLLECTED = "collected"  # the ids of a pupil's work files


@dataclass
class WorkFileImportResult:
    """What one file brought that was new, or the `error` that kept it out.

    `recovered` counts the teacher's own records that came back with it.
    """

    path: Path
    pupil: Account | None = None
    games: int = 0
    attempts: int = 0
    error: Exception | None = None
    recovered: int = 0
    has_unknown_homework: bool = False
    lacks_earlier_file: bool = False

    def describe(self) -> str:
        if self.pupil is None:
            cause = explain(self.error) if self.error else ""
            return cause if self.path.name in cause else f"{self.path.name}: {cause}"
        text = _("{name}: nothing new.")
        if self.games or self.attempts or self.recovered:
            text = _("{name}: new games {games}, new attempts {attempts}.")
        parts = [text.format(name=self.pupil.username, games=self.games, attempts=self.attempts)]
        if self.recovered:
            parts.append(_("Changes to the class or its homework that were lost have come back."))
        return paragraph([*parts, *self.warnings()])

    def warnings(self) -> Iterator[str]:
        if self.has_unknown_homework:
            yield _("Some of it is for homework that this folder does not have, so it has no mark.")
        if self.lacks_earlier_file:
            yield _(
                "It adds to an earlier file that you have not collected. Collect the whole "
                "folder, or let the pupil hand in to an empty one."
            )


@dataclass(frozen=True)
class _OpenedFile:
    result: WorkFileImportResult
    signer: str
    work: HandedInWork | Version1Work


def collect(
    session: Session, paths: Iterable[Path], on_progress: Callable[[int, int], None] | None = None
) -> Iterator[WorkFileImportResult]:
    """Merge files, and those found in folders. One bad file does not keep out the others."""
    session.folder.classes.taught_by(session.id)
    pattern = f"*{BundleKind.WORK.suffix}"
    files = [file for p in paths for file in (sorted(p.rglob(pattern)) if p.is_dir() else [p])]
    # macOS leaves files that start with "._" on sticks.
    results = [WorkFileImportResult(file) for file in files if not file.name.startswith("._")]
    if not results:
        raise ClassroomError("No work files ({pattern}) were found there.", pattern=pattern)
    keys, by_pupil = keys_of(session), defaultdict[str, list[_OpenedFile]](list)
    for result in results:
        with _refusing([result]):
            opened = _open(session, keys, result)
            by_pupil[opened.work.pupil_id].append(opened)
    # The records go first, since they say who is a pupil and what was set.
    with opened_records(session) as records:
        for own in by_pupil.values():
            _recover(session, records, own)
        known = {key.rpartition("/")[2] for key in records.copy.inventory()}
    cache = MarkingCache()
    for done, own in enumerate(by_pupil.values(), 1):
        with _refusing([file.result for file in own]):
            _merge(session, own, known, cache)
        if on_progress:
            on_progress(done, len(by_pupil))
    return iter(results)


@contextmanager
def _refusing(results: Iterable[WorkFileImportResult]) -> Iterator[None]:
    try:
        yield
    except (DiskFullError, FolderGoneError):
        raise
    except (AccountError, StorageError) as error:
        for result in results:
            result.pupil, result.error = None, error


def _open(session: Session, keys: Sequence[Signer], result: WorkFileImportResult) -> _OpenedFile:
    path = result.path
    bundle = read_bundle(path, BundleKind.WORK)
    sealed, is_first = bundle.content(bytes), bundle.version == 1
    tried = (k.unseal(sealed) if is_first else k.open_shared(bundle.signer, sealed) for k in keys)
    if (data := next(filter(None, tried), None)) is None:
        if is_late(session):
            raise NotAllowedError(
                "{name} is work for another teacher, or for a key that your backup did not hold. "
                "Send the homework again: once pupils have opened it, they can hand in again.",
                name=path.name,
            )
        raise NotAllowedError("{name} is work for another teacher.", name=path.name)
    with _readable(path):
        work = decode(data, Version1Work, path) if is_first else unpack_work(data, bundle.version)
    return _OpenedFile(result, bundle.signer, work)


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except AccountError:
        raise
    except ValueError as error:
        raise damaged(path) from error


def _recover(session: Session, records: TeachersRecords, own: Sequence[_OpenedFile]) -> None:
    """Only a pupil's own file brings records, though a restored folder may not know its key."""
    works = [(file, file.work) for file in own if isinstance(file.work, HandedInWork)]
    entries = [entry for _file, work in works for entry in work.entries]
    pupil_id, keys = own[0].work.pupil_id, set[str]()
    with _refusing([]):
        keys.update(session.folder.classes.own_pupil(session.id, pupil_id).public_keys)
    unknown = {file.signer for file in own} - keys
    keys.update(key for key in unknown if records.vouch_for(pupil_id, key, entries))
    for file, work in works:
        if file.signer in keys:
            with _refusing([file.result]):
                file.result.recovered = len(records.take(work.entries))


def _merge(
    session: Session, own: Sequence[_OpenedFile], known_ids: set[str], cache: MarkingCache
) -> None:
    pupil, works = session.folder.classes.own_pupil(session.id, own[0].work.pupil_id), []
    void = set[Path]()  # made with a card that no longer signs in
    for file in own:
        result = file.result
        with _refusing([result]), _readable(result.path):
            if file.signer not in pupil.public_keys:
                raise NotAllowedError(
                    "{name} was not made by the pupil that it names.", name=result.path.name
                )
            result.pupil = pupil
            if isinstance(file.work, Version1Work):
                with TeacherSidePupilFolder(session, pupil.id, cache).opened() as copy:
                    copy.history.teachers_time = 0.0  # What comes now is older than the last look.
                result.games, result.attempts = version1_bundles.collect(session, file.work)
            else:
                works.append((result, file.work))
                if pupil.archived or file.signer != pupil.public_keys[-1]:
                    void.add(result.path)
    if not works:
        return
    teachers = TeacherSidePupilFolder(session, pupil.id, cache)
    local, games, attempts = session.space_of(pupil.id, LOCAL), teachers.games, teachers.attempts
    with teachers.opened() as copy:
        for result, work in sorted(_oldest_first(works), key=lambda each: each[0].path in void):
            with _refusing([result]):
                attempts.is_card_void = result.path in void
                games.new_count = attempts.new_count = 0
                changed = copy.take(work.entries, sent_after=work.teachers_time)
                result.games, result.attempts = games.new_count, attempts.new_count
                logs = {key.split("/")[1] for key in changed if key.startswith(f"{ATTEMPTS}/")}
                result.has_unknown_homework = not logs <= known_ids
        before = local.read(_COLLECTED, parser(set[str])) or set()
        ids = before.union(*((work.id, *work.replaces) for result, work in works if result.pupil))
        if ids != before:
            local.write(_COLLECTED, sorted(ids))
    for result, work in works:
        result.lacks_earlier_file = not ids.issuperset(work.follows)


def _oldest_first(
    works: Sequence[tuple[WorkFileImportResult, HandedInWork]],
) -> Iterator[tuple[WorkFileImportResult, HandedInWork]]:
    """So a game is there before the mark that names it. Clocks and file names cannot tell."""
    waiting = list(works)
    while waiting:
        ids = {work.id for _result, work in waiting}
        first = next((each for each in waiting if ids.isdisjoint(each[1].follows)), waiting[0])
        waiting = [each for each in waiting if each is not first]
        yield first
