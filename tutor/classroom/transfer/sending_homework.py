"""A class on its way to the pupils' computers, in a homework file."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from accounts import Signer, seal_for
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import class_details_for_pupils, homework_file
from tutor.classroom.transfer.class_details_for_pupils import SentAccount
from tutor.classroom.transfer.class_records import opened_records
from tutor.classroom.transfer.homework_file import (
    HomeworkFile,
    OnePupilsSealedFiles,
    SealedKey,
    SentPupil,
)
from tutor.classroom.transfer.pupil_file_copies import TeacherSidePupilFolder
from tutor.data.chosen_files import file_name
from tutor.data.erasures import erasures
from tutor.data.teacher_key import is_late, keys_of
from tutor.sync.bundles import BundleKind, write_bundle
from tutor.sync.packing import pack


def homework_file_name(classroom: Classroom) -> str:
    """Always the same, since each file holds all that an empty computer needs."""
    return file_name(classroom.name) + BundleKind.HOMEWORK.suffix


def send_homework(
    classroom: Classroom, path: Path, on_progress: Callable[[int, int], None] | None = None
) -> None:
    session = classroom.session
    key, *other_keys = keys_of(session, classroom.id)
    # A pupil may have been moved here from a class that came with a colleague's key.
    has_new_key = is_late(session) or bool(other_keys)
    with opened_records(session, classroom.id) as records:
        pupils = classroom.pupils()
        records_for = {pupil.id: list(records.files_for(pupil)) for pupil in pupils}
    # The same after a restore, so that the computers that have it need no code again.
    seed = hashlib.sha256(key.sign(f"class key {classroom.id}".encode()).encode()).digest()
    names, sent_pupils = Counter(pupil.name for pupil in pupils), []
    groups: list[list[SealedKey]] = [[] for _group in range(homework_file.group_count(len(pupils)))]
    for done, pupil in enumerate(pupils, 1):
        with TeacherSidePupilFolder(session, pupil.id).opened() as copy:
            private = pack(
                OnePupilsSealedFiles([*records_for[pupil.id], *copy.files()], time.time())
            )
        # A number is there only to tell two pupils of one name apart.
        account = SentAccount.of(pupil if names[pupil.name] > 1 else replace(pupil, number=""))
        sent_pupils.append(SentPupil(account, seal_for(account.public_key, private)))
        group = groups[homework_file.group_of(pupil.username, classroom.id, len(groups))]
        group.append(SealedKey(account.salt, seal_for(account.public_key, seed)))
        group.sort(key=lambda each: each.salt)
        if on_progress:
            on_progress(done, len(pupils))
    salt = session.refresh().salt[:7] + hashlib.sha256(seed).hexdigest()[:22]
    by_code = homework_file.class_code_key(classroom.school_class().code, salt)
    content = HomeworkFile(
        *class_details_for_pupils.new_edition(classroom),
        sum(
            not each.closed and not each.pupils for each in TeacherHomeworkService(classroom).all()
        ),
        tuple(erasures(session.folder.store).names()),
        sorted(homework_file.voucher(pupil, key.public_key) for pupil in pupils if has_new_key),
        SealedKey(salt, seal_for(by_code.public_key, seed)),
        groups,
        seal_for(Signer(seed).public_key, pack(sent_pupils)),
    )
    write_bundle(path, BundleKind.HOMEWORK, key, content)
