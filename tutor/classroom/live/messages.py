"""Everything that a pupil's computer and the host can say to each other."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from tutor.classroom.live.game import Id, LiveGame, LivePlayer, LiveTerms, Name
from tutor.common.stored_forms import StoredMove, StoredPoints, StoredPosition
from tutor.course.exercises import Count

VERSION = 2
PIECE_BYTES = 45_000  # in Base64, it still fits a request

_Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,128}\Z")]
_Item = Annotated[str, Meta(max_length=120)]  # the id of an exercise
_Word = Annotated[str, Meta(pattern=r"\A[a-z0-9-]{0,40}\Z")]
# Signing in takes as long as the salt's cost says, so a host may not name a huge one.
_Salt = Annotated[str, Meta(pattern=r"\A\$2b\$(0[4-9]|1[0-3])\$[./A-Za-z0-9]{21}[.Oeu]\Z")]
_Proof = Annotated[bytes, Meta(max_length=256)]  # what `pake.KeyExchange` makes
_Bytes = Annotated[bytes, Meta(max_length=PIECE_BYTES)]


# What anybody may ask.


@dataclass(frozen=True)
class Hello:
    version: int = VERSION


@dataclass(frozen=True)
class AskLesson:
    """Begins a key exchange on the lesson code."""


@dataclass(frozen=True)
class ListNames:
    message: _Proof
    proof: _Proof


@dataclass(frozen=True)
class AskSalt:
    """Begins a key exchange on a pupil's code. It names them by id, or else by account name."""

    pupil: Id | None = None
    username: Name = ""


@dataclass(frozen=True)
class SignIn:
    """A `ticket` from an earlier welcome gets past the delay that others' wrong codes cause."""

    message: _Proof
    proof: _Proof
    ticket: _Hex = ""


# What a signed-in pupil may ask.


@dataclass(frozen=True)
class Upload:
    """A piece of what the merge has to say. The last one is answered by the reply's first."""

    offset: Annotated[int, Meta(ge=0)]
    data: _Bytes
    is_last: bool


@dataclass(frozen=True)
class Download:
    offset: Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class EnterRoom:
    """Appear on the wall, and hear what the teacher sends. `game` is one that was cut off.

    A `computer` that `is_back` by itself gives way to another that the pupil has moved to.
    """

    computer: _Hex = ""
    is_back: bool = False
    game: Id | None = None


# What a pupil who attends may ask.


@dataclass(frozen=True)
class LeaveRoom:
    """The pupil is going, and the host has all of their work."""


class ExerciseResult(StrEnum):
    FIRST_TRY = "first-try"  # with no hint and no wrong move
    SOLVED = "solved"
    UNSOLVED = "unsolved"


ExerciseResults = Annotated[dict[_Item, ExerciseResult], Meta(max_length=500)]


def merged_results(known: ExerciseResults, later: ExerciseResults) -> ExerciseResults:
    """The first attempt stands, except that a later one can solve what it left unsolved."""
    solved = (item for item, result in later.items() if result is not ExerciseResult.UNSOLVED)
    mended = [item for item in solved if known.get(item) is ExerciseResult.UNSOLVED]
    return later | known | dict.fromkeys(mended, ExerciseResult.SOLVED)


def solved_count(items: Iterable[str], results: ExerciseResults) -> int:
    unsolved = ExerciseResult.UNSOLVED
    return sum(results.get(item, unsolved) is not unsolved for item in items)


@dataclass(frozen=True)
class PupilActivity:
    """`awaits_move` is whether the board is waiting for the pupil.

    `shows_game` is whether their refereed game is on the screen. `results` are all that this
    computer has of the lesson's exercises, so that none is lost with a connection.
    """

    screen: _Word = ""
    position: StoredPosition | None = None
    awaits_move: bool = False
    wrong_tries: Count = 0
    shows_game: bool = False
    results: ExerciseResults = field(default_factory=dict)


@dataclass(frozen=True)
class RaiseHand:
    is_up: bool


@dataclass(frozen=True)
class Vote:
    """The pupil's move in the position that the teacher asks about."""

    shown: Id
    point: StoredMove


@dataclass(frozen=True)
class ListClassmates:
    pass


@dataclass(frozen=True)
class Challenge:
    """Invite a classmate, or with None take the invitation back."""

    pupil: Id | None
    terms: LiveTerms = field(default_factory=LiveTerms)


@dataclass(frozen=True)
class AnswerChallenge:
    challenger: Id
    accepts: bool


@dataclass(frozen=True)
class PlayMove:
    game: Id
    step: Count
    answer: _Word


class GameAction(StrEnum):
    RESIGN = "resign"
    OFFER_DRAW = "offer-draw"  # or accept one
    DECLINE_DRAW = "decline-draw"
    CALL_OFF = "call-off"


@dataclass(frozen=True)
class TakeAction:
    game: Id
    action: GameAction


# The host's replies.


@dataclass(frozen=True)
class Done:
    pass


@dataclass(frozen=True)
class Refusal:
    """An error as a template, so that the pupil reads it in their own language."""

    kind: _Word
    template: Annotated[str, Meta(max_length=500)]
    details: dict[str, str]


@dataclass(frozen=True)
class ServedClass:
    id: Id
    name: Name
    pupils: tuple[LivePlayer, ...]


@dataclass(frozen=True)
class HostGreeting:
    """`endorsement` is the signature of the teacher's `key` on this connection's certificate."""

    key: _Hex
    endorsement: _Hex
    lesson: _Hex
    nonce: _Hex
    teacher_id: Id


@dataclass(frozen=True)
class LessonOffer:
    message: _Proof


@dataclass(frozen=True)
class Names:
    classes: tuple[ServedClass, ...]
    proof: _Proof


@dataclass(frozen=True)
class Salt:
    salt: _Salt
    message: _Proof


@dataclass(frozen=True)
class SignedIn:
    """`proof` shows that the host has this pupil's account."""

    pupil: Id
    ticket: _Hex
    proof: _Proof


@dataclass(frozen=True)
class SyncPiece:
    data: _Bytes
    is_last: bool


@dataclass(frozen=True)
class Classmates:
    free: tuple[LivePlayer, ...]
    playing: tuple[LivePlayer, ...]


# What the host says unasked. Each replaces the last of its kind, so none need be replayed.


@dataclass(frozen=True)
class Classwork:
    """Exercises for the room: the `items` of a shipped lesson, and shipped puzzles, by id."""

    lesson: _Word = ""
    items: tuple[_Item, ...] = ()
    easier: tuple[_Item, ...] = ()
    harder: tuple[_Item, ...] = ()

    @property
    def for_everyone(self) -> tuple[str, ...]:
        return self.items or self.easier or self.harder

    @property
    def all_items(self) -> tuple[str, ...]:
        return (*self.items, *self.easier, *self.harder)


@dataclass(frozen=True)
class ShownBoard:
    """A board for every screen. `words` are by language. It never holds an answer.

    `lesson` and `step` name a step of the shipped course, which each pupil's own copy then opens.
    A plan's step may set `classwork`, or the `terms` of the games, or limit a vote to `choices`.
    """

    id: Id
    position: StoredPosition
    words: dict[str, str] = field(default_factory=dict)
    lit: StoredPoints = ()
    lettered: StoredPoints = ()
    asks: bool = False
    lesson: _Word = ""
    step: Count = 0
    numbered: bool = False
    choices: StoredPoints = ()
    classwork: Classwork | None = None
    terms: LiveTerms | None = None
    has_homework: bool = False


@dataclass(frozen=True)
class VoteCount:
    point: StoredMove
    count: Count


@dataclass(frozen=True)
class RightAnswer:
    """`words` explain it, by language. With no `points`, nobody is right or wrong."""

    points: StoredPoints = ()
    words: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class QuestionScore:
    right: Count = 0
    answered: Count = 0


@dataclass(frozen=True)
class TeacherControls:
    """`locked` closes analysis. `tally` and `answer` come once the teacher shows the answers."""

    paused: bool = False
    locked: bool = False
    challenges: bool = True
    shown: ShownBoard | None = None
    tally: tuple[VoteCount, ...] | None = None
    answer: RightAnswer = field(default_factory=RightAnswer)


@dataclass(frozen=True)
class Invitation:
    person: LivePlayer
    terms: LiveTerms


@dataclass(frozen=True)
class PupilStatus:
    """What concerns one pupil. `vote` is their answer to the teacher's question."""

    hand_is_up: bool = False
    vote: StoredMove = None
    invited: LivePlayer | None = None
    invitations: tuple[Invitation, ...] = ()
    declined_by: LivePlayer | None = None
    score: QuestionScore = field(default_factory=QuestionScore)
    results: ExerciseResults = field(default_factory=dict)


@dataclass(frozen=True)
class SyncNeeded:
    """The host has something for this pupil to sync."""


@dataclass(frozen=True)
class CurrentGame:
    """The pupil's game. `ticking` is how long the clock has run since `game.used`, if it runs."""

    game: LiveGame | None = None
    ticking: float | None = None
    opponent_is_here: bool = True


@dataclass(frozen=True)
class Disconnect:
    """The lesson has ended, or else this pupil has signed in at another computer."""

    is_over: bool


OPEN_REQUESTS = (Hello, AskLesson, ListNames, AskSalt, SignIn)
PUPIL_REQUESTS = (Upload, Download, EnterRoom)
LESSON_REQUESTS = (
    LeaveRoom,
    PupilActivity,
    RaiseHand,
    Vote,
    ListClassmates,
    Challenge,
    AnswerChallenge,
    PlayMove,
    TakeAction,
)
REQUESTS = (*OPEN_REQUESTS, *PUPIL_REQUESTS, *LESSON_REQUESTS)
REPLIES = (Done, Refusal, HostGreeting, LessonOffer, Names, Salt, SignedIn, SyncPiece, Classmates)
PUSHES = (TeacherControls, PupilStatus, SyncNeeded, CurrentGame, Disconnect)
