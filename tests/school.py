"""A teacher, a class and its pupils, and games and reviews that need no engine."""

from dataclasses import dataclass

from accounts import Pupil, Role, Signer, hash_with_salt
from gomoku import Color, parse_point, parse_position
from records import GameRecord
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import network_sync
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in
from tutor.classroom.transfer.receiving_homework import receive_homework, sign_in
from tutor.classroom.transfer.sending_homework import send_homework
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import Review
from tutor.coach.review_store import ReviewStore
from tutor.common.concepts import Concept
from tutor.course.exercises import Attempt, Exercise, ExerciseGoal
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.teacher_key import keys_of

ROSTER = (Pupil("王伟", "001"), Pupil("王伟", "002"), Pupil("Ann Lee", "003"))
# Black lets an open three stand at move 7, and then the four.
LOST_GAME = "h8g7m2g8m13g9b2g10b13g11"
FIVE_IN_ONE = Exercise(
    "five-in-one",
    parse_position("h8g8i8a1j8a3k8a5"),
    ExerciseGoal.WIN,
    (Concept.FIVE,),
    answers=(parse_point("l8"),),
)


@dataclass
class School:
    folder: DataFolder
    classroom: Classroom
    cards: list

    @property
    def teacher(self):
        return self.classroom.session

    @property
    def homework(self):
        return TeacherHomeworkService(self.classroom)

    def pupil(self, index=0, folder=None):
        card = self.cards[index]
        return sign_in(folder or self.folder, card.account.username, card.code)

    def ask(self, index=0):
        """The teacher's end of one pupil's connection."""
        pupil_id = self.cards[index].account.id
        return lambda request: network_sync.answer(self.teacher, pupil_id, request).reply

    def join(self, path, index=0):
        """A pupil signs in over the network, at the computer whose data folder is `path`."""
        card = self.cards[index]
        password_hash = hash_with_salt(card.code, card.account.salt)
        signer, issuer = (
            Signer.from_password(card.code, password_hash),
            keys_of(self.teacher, self.classroom.id)[0],
        )
        folder = DataFolder.open(path)
        return network_sync.join(folder, signer, password_hash, issuer.public_key, self.ask(index))

    def send(self, path, index=0):
        """The same by a homework file."""
        folder, bundle = DataFolder.open(path), path.with_suffix(".gomoku-homework")
        send_homework(self.classroom, bundle)
        receive_homework(folder, bundle)
        return self.pupil(index, folder)

    def collect(self, pupil):
        bundle = hand_in(pupil, pupil.folder.path.with_suffix(".gomoku-work"))
        (collected,) = collect(self.teacher, [bundle])
        assert collected.error is None
        return collected

    def other_teacher(self):
        session = self.folder.register("other", "pw", Role.TEACHER)[0]
        self.teacher.approve(session.id)
        session.refresh()
        return session


def open_school(folder=None, roster=ROSTER):
    folder = folder or DataFolder.open()
    classroom = Classroom.create(folder.register("teacher", "pw", Role.TEACHER)[0], "三年级2班")
    return School(folder, classroom, classroom.enrol(roster))


def game(moves=LOST_GAME, **fields):
    return GameRecord.from_position(parse_position(moves), **{"human": Color.BLACK} | fields)


def attempt(item=FIVE_IN_ONE.id, solved=True, **fields):
    return Attempt(item, (), solved, **{"at": 1.7e9, "line": "l8" * solved} | fields)


def save_reviewed(session, mistakes, moves=LOST_GAME, at=None, drop=0.4):
    """Store a game, and a review that blames each numbered move for the given concept."""
    record = game(moves)
    best, entries = parse_point("g6"), []
    for number, move in enumerate(record.moves, 1):
        color = record.color(number)
        if concept := mistakes.get(number):
            finding = Finding(FindingKind.WEAKER, concept, color, move, better=best)
            verdict = (Grade.BLUNDER, best, 0.5, 0.5 - drop, drop, (finding,))
        else:
            verdict = (Grade.GOOD, move, 0.5, 0.5)
        entries.append(MoveReview(number, color, move, *verdict))
    game_id = SavedGameStore(session).save(record)
    ReviewStore(session).save(Review(record.played(), tuple(entries)), game_id, Color.BLACK, at)
    return game_id
