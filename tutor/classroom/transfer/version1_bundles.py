"""Reading the bundles of the first release, version 1, which went only one way and by the clock."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

import msgspec

from accounts import Account, Role, SchoolClass, clean_name
from records import GameRecord, Library, RecordError, parse_sgf
from storage import parser, plain
from tutor.classroom.homework.model import Homework, HomeworkAttempt, Id
from tutor.classroom.homework.store import ATTEMPTS, HomeworkStore
from tutor.classroom.transfer import class_details_for_pupils
from tutor.classroom.transfer.pupil_file_copies import TeacherSidePupilFolder
from tutor.coach.analysis.review import GameToReview
from tutor.common.stored_forms import Data
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt, Time
from tutor.data.games import AnnotatedGame, SavedGameStore
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.data.teacher_key import BUNDLES
from tutor.players import LEVEL_NAMES
from tutor.players.game_ratings import RatedResultStore
from tutor.sync.bundles import Bundle, damaged
from tutor.sync.merge import sent_facts

_FEEDBACK = "feedback"

_Hash = Annotated[str, msgspec.Meta(pattern=r"\A\$2b\$(0[4-9]|1[0-3])\$[./A-Za-z0-9]{53}\Z")]


@dataclass(frozen=True)
class _Version1Pupil:
    """`feedback` lists `_Version1Comment`s, sealed so that only this pupil's code opens it."""

    id: Id
    username: str
    name: str
    number: str
    password_hash: _Hash
    feedback: bytes

    def account(self) -> Account:
        username, name = clean_name(self.username), clean_name(self.name)
        return Account(
            self.id, username, name, Role.STUDENT, self.password_hash, number=self.number
        )


@dataclass(frozen=True)
class _Version1Comment:
    game_id: Id
    sgf: str
    teacher: str
    date: str


@dataclass(frozen=True)
class _Version1Class:
    class_id: Id
    name: str
    serial: int
    pupils: tuple[_Version1Pupil, ...]
    homework: tuple[Homework, ...]


@dataclass(frozen=True)
class _Version1Game:
    id: Id
    saved: Time
    sgf: str
    rated: bool


class Version1Work(msgspec.Struct, frozen=True):
    pupil_id: Id
    games: tuple[_Version1Game, ...]
    homework_attempts: dict[Id, tuple[HomeworkAttempt, ...]] = msgspec.field(name="tries")
    attempts: tuple[Data, ...]


def receive(folder: FolderStores, bundle: Bundle) -> tuple[SchoolClass, bool, int, int]:
    """The class, whether the file was news, and its numbers of pupils and of homework."""
    content = bundle.content(_Version1Class)
    class_details_for_pupils.check_puzzles(content.homework, damaged(bundle.path))
    name = clean_name(content.name)
    copy = SchoolClass(content.class_id, name, "", "", bundle.signer, content.serial)
    pupils, space = [each.account() for each in content.pupils], folder.classes.space(copy.id)
    is_outdated = class_details_for_pupils.is_outdated(folder, copy.id, "")
    if is_news := not is_outdated and folder.classes.adopt(copy, pupils):
        HomeworkStore(space).replace_all(content.homework)
        for member in content.pupils:
            if member.feedback:
                space.at(_FEEDBACK).write(member.id, member.feedback)
    return copy, is_news, len(pupils), len(content.homework)


def open_feedback(session: Session, class_id: str) -> int:
    """Put the teacher's comments beside this pupil's games. Gives the number that are new."""
    sealed = session.folder.classes.space(class_id).at(_FEEDBACK).read(session.id, bytes)
    opened = session.signer.unseal(sealed) if session.signer and sealed else None
    games, comments, news = SavedGameStore(session), [], 0
    with suppress(msgspec.DecodeError):
        comments = msgspec.json.decode(opened or b"[]", type=list[_Version1Comment])
    # A game may have been played on another computer, or changed or deleted since.
    for comment in comments:
        with suppress(RecordError, ValueError):
            known = games.annotation(comment.game_id)
            if comment.game_id in games and (known is None or known.date < comment.date):
                annotation = AnnotatedGame(parse_sgf(comment.sgf), comment.teacher, comment.date)
                games.receive_annotation(comment.game_id, annotation)
                news += 1
    return news


def collect(teacher: Session, work: Version1Work) -> tuple[int, int]:
    """The numbers of new games and attempts. Raises ValueError if a part cannot be read."""
    attempts = parser(list[Attempt])(work.attempts)
    teachers = TeacherSidePupilFolder(teacher, work.pupil_id)
    with teachers.opened() as copy:
        games = _merge_games(teacher, work, teachers)
        copy.take(
            sent_facts(f"{ATTEMPTS}/{name}", plain(list(log)))
            for name, log in work.homework_attempts.items()
        )
    log = AttemptLog(teacher, work.pupil_id)
    known = {attempt.id for attempt in log.all()}
    for attempt in attempts:
        if attempt.id not in known:
            log.add(attempt)
    return games, teachers.attempts.new_count


def _merge_games(teacher: Session, work: Version1Work, teachers: TeacherSidePupilFolder) -> int:
    library = Library(teacher.space_of(work.pupil_id, "games"))
    receipts = teacher.space_of(work.pupil_id, BUNDLES)
    seen = receipts.read("games", parser(dict[str, tuple[float, str]])) or {}
    news: dict[str, GameRecord] = {}
    for game in work.games:
        version = (game.saved, hashlib.sha256(game.sgf.encode()).hexdigest()[:16])
        latest = seen.get(game.id)
        seen[game.id] = max(version, latest or version)
        if game.id not in library:
            news[game.id] = parse_sgf(game.sgf)
        elif latest and version > latest and version[1] != latest[1]:
            record = parse_sgf(game.sgf)
            if teachers.games.may_replace(game.id, library.load(game.id), record):
                news[game.id] = record
    for game_id, record in news.items():
        library.save(record, game_id)
    for game in work.games:
        if game.rated and game.id in news:
            _rate(RatedResultStore(teacher, work.pupil_id), game.id, news[game.id])
    receipts.write("games", seen)
    return len(news)


def _rate(ratings: RatedResultStore, game_id: str, record: GameRecord) -> None:
    if record.result and record.opponent in LEVEL_NAMES and not (record.hints or record.undos):
        level, winner = LEVEL_NAMES.index(record.opponent) + 1, record.result.winner
        score = 0.5 if winner is None else float(winner is record.human)
        at = GameToReview.of(record).played_at
        ratings.record(game_id, level, score, at)
