"""Homework on its way out: from the teacher's data folder to the pupils' computers.

A bundle holds the class as it is now, with a serial number. A computer keeps the latest it saw.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec

from accounts import Account, Role, SchoolClass, clean_name, seal_for
from records import RecordError, parse_sgf, to_sgf
from storage import Store
from tutor.classroom.envelope import Kind, damaged, read_bundle, write_bundle
from tutor.classroom.homework import Homework, Id, Noticeboard
from tutor.classroom.teacher import Classroom
from tutor.data.files import file_name
from tutor.data.folder import DataFolder
from tutor.data.games import Annotation, Games
from tutor.data.keys import teacher_key
from tutor.data.session import Session
from tutor.i18n import _

_FEEDBACK = "feedback"

# Signing in takes as long as the hash's cost says, so a bundle may not name a huge one.
_Hash = Annotated[str, msgspec.Meta(pattern=r"\A\$2b\$(0[4-9]|1[0-3])\$[./A-Za-z0-9]{53}\Z")]


@dataclass(frozen=True)
class _Member:
    """`feedback` is a list of `_Comment`, sealed so that only this pupil's code opens it."""

    id: Id
    username: str
    name: str
    number: str
    password_hash: _Hash
    feedback: bytes


@dataclass(frozen=True)
class _Comment:
    game_id: Id
    sgf: str
    teacher: str
    date: str


@dataclass(frozen=True)
class _Content:
    class_id: Id
    name: str
    serial: int
    pupils: tuple[_Member, ...]
    homework: tuple[Homework, ...]


@dataclass(frozen=True)
class Arrival:
    """`is_news` is False for a bundle older than one that this computer has already opened."""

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
    return file_name(classroom.name, str(date.today())) + Kind.HOMEWORK.suffix


def send_homework(classroom: Classroom, path: Path) -> None:
    session = classroom.session
    members = tuple(
        _Member(p.id, p.username, p.name, p.number, p.password_hash, _feedback(session, p))
        for p in classroom.pupils()
    )
    homework = tuple(each for each in classroom.homework() if not each.closed)
    content = _Content(classroom.id, classroom.name, _next_serial(session), members, homework)
    write_bundle(path, Kind.HOMEWORK, teacher_key(session), content)


def receive_homework(folder: DataFolder, path: Path) -> Arrival:
    """Needs no sign-in: it brings the accounts that pupils then sign in with."""
    issuer, content = read_bundle(path, Kind.HOMEWORK, _Content)
    try:
        for homework in content.homework:
            homework.exercises()
    except ValueError as error:
        raise damaged(path) from error
    copy = SchoolClass(content.class_id, clean_name(content.name), "", "", issuer, content.serial)
    pupils = [
        Account(
            each.id,
            clean_name(each.username),
            clean_name(each.name),
            Role.STUDENT,
            each.password_hash,
            number=each.number,
        )
        for each in content.pupils
    ]
    with folder.store.lock("bundles"):
        if is_news := folder.classes.adopt(copy, pupils):
            _post(folder.classes.space(copy.id), content)
    return Arrival(copy, is_news, len(pupils), len(content.homework))


def open_feedback(session: Session) -> int:
    """Put the teacher's comments beside this pupil's games. Gives the number that are new."""
    if session.signer is None or (school_class := session.school_class()) is None:
        return 0
    sealed = session.folder.classes.space(school_class.id).at(_FEEDBACK).read(session.id, bytes)
    games, news = Games(session), 0
    # A game may have been played on another computer, or changed or deleted since.
    for comment in _comments(session.signer.unseal(sealed or b"")):
        with suppress(RecordError, ValueError):
            known = games.annotation(comment.game_id)
            if comment.game_id in games and (known is None or known.date < comment.date):
                annotation = Annotation(parse_sgf(comment.sgf), comment.teacher, comment.date)
                games.receive_annotation(comment.game_id, annotation)
                news += 1
    return news


def _next_serial(session: Session) -> int:
    # The clock carries on after a restored backup, and the count after a clock is set back.
    store = session.space("bundles")
    with store.lock("serial"):
        serial = max((store.read("serial", int) or 0) + 1, int(time.time()))
        store.write("serial", serial)
    return serial


def _feedback(session: Session, pupil: Account) -> bytes:
    games = Games(session, pupil.id)
    comments = [
        _Comment(game_id, to_sgf(note.record), note.teacher, note.date)
        for game_id in sorted(games.annotated())
        if (note := games.annotation(game_id))
    ]
    return seal_for(pupil.public_keys[-1], msgspec.json.encode(comments)) if comments else b""


def _comments(opened: bytes | None) -> list[_Comment]:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(opened or b"[]", type=list[_Comment])
    return []


def _post(space: Store, content: _Content) -> None:
    board = Noticeboard(space)
    for homework in content.homework:
        board.put(homework)
    for gone in {each.id for each in board.all()} - {each.id for each in content.homework}:
        board.remove(gone)
    for member in content.pupils:
        if member.feedback:
            space.at(_FEEDBACK).write(member.id, member.feedback)
