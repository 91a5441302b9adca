"""One graded move, as a review stores it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from gomoku import Color, Proof
from tutor.coach.analysis.board_facts import BoardFactKind
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import HOPELESS, Grade
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.common.stored_forms import StoredMove, StoredPoints

# An error of judgement counts as about as hard to see as a proof of this length.
UNPROVED_PLIES = 20

_Rate = Annotated[float, Meta(ge=0, le=1)]


@dataclass(frozen=True)
class MoveReview:
    """Both win rates are the mover's. `drop` is what the move is blamed for.

    A `neutral` move earns neither praise nor blame. `saves` are the defences that held under a
    deep search. `line` is the likely play after an error with no proof, and `better_line` the
    likely play after `best`. `fact` is what the move overlooked on the board.
    """

    number: int
    color: Color
    move: StoredMove
    grade: Grade
    best: StoredMove
    win_rate_before: Annotated[_Rate, Meta(extra={"key": "before"})]
    win_rate: Annotated[_Rate, Meta(extra={"key": "after"})]
    drop: _Rate = 0.0
    findings: tuple[Finding, ...] = ()
    neutral: bool = False
    saves: StoredPoints = ()
    line: StoredPoints = ()
    better_line: StoredPoints = ()
    fact: BoardFactKind | None = None

    @property
    def concepts(self) -> tuple[Concept, ...]:
        return tuple(dict.fromkeys(finding.concept for finding in self.findings))

    @property
    def kind(self) -> FindingKind | None:
        return self.findings[0].kind if self.findings else None

    @property
    def proof(self) -> Proof | None:
        return self.findings[0].proof if self.findings else None

    @property
    def difficulty(self) -> tuple[float, float]:
        """Sorts errors by how hard they were to see: short proofs first, then large drops."""
        return self.proof.plies if self.proof else UNPROVED_PLIES, -self.drop

    @property
    def was_lost(self) -> bool:
        """Whether the game was proved lost before the move."""
        return self.win_rate_before == 0 and self.kind is not FindingKind.OPENING_STONE

    @property
    def earns_praise(self) -> bool:
        return self.grade.is_good and not (self.neutral or self.was_lost)

    @property
    def is_question(self) -> bool:
        """Whether it is fair to ask for a better move: one exists, and the coach can say why."""
        if self.fact:
            return bool(self.findings[0].answers)
        # A stone far from the play has a better move, however hard the game is.
        is_far = self.kind is FindingKind.FAR_AWAY
        has_answer = bool(self.saves) or is_far or self.win_rate_before >= HOPELESS
        return self.grade.is_mistake and has_answer and self.kind is not FindingKind.UNCLEAR

    @property
    def seen_by(self) -> Audience:
        """The least audience that could have seen the error."""
        if self.fact or self.kind is FindingKind.FORBIDDEN:
            return Audience.BEGINNER
        return _least_to_see(self.proof) if self.proof else Audience.IMPROVER

    @property
    def asked_of(self) -> Audience | None:
        """The least audience that could also find the answer, which may be a long win."""
        if not self.is_question:
            return None
        if self.fact:
            return Audience.BEGINNER
        wins = (each.proof for each in self.findings if each.kind is FindingKind.MISSED_WIN)
        return next(map(_least_to_see, filter(None, wins)), self.seen_by)

    def is_question_for(self, audience: Audience) -> bool:
        return self.asked_of is not None and audience.knows(self.asked_of)


def _least_to_see(proof: Proof) -> Audience:
    return next(audience for audience in Audience if audience.could_see(proof.plies))
