"""All that the coach says of one reviewed move. The window, the page and the command share it."""

from dataclasses import dataclass
from functools import cached_property

from gomoku import Position, five_points
from tutor.coach.analysis.effects import effect_of
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.likely_lines import LikelyLine, same_block
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.reasons import is_block
from tutor.coach.analysis.review import Review
from tutor.coach.text.comparison import Comparison, narrate_likely_line
from tutor.coach.text.grade_words import grade_name
from tutor.coach.text.move_effects import (
    effect_phrase,
    effect_sentence,
    lost_game_sentence,
    quiet_sentence,
)
from tutor.coach.text.narration import NarratedLine, narrate_proof
from tutor.coach.text.opening_words import decision_text
from tutor.coach.text.proved_facts import fact, fill, own_win
from tutor.common import concept_words
from tutor.common.audience import Audience
from tutor.common.shape_words import paragraph, side_name
from tutor.common.tactics import Tactic
from tutor.i18n import N_, _

_OWN_WINS = (FindingKind.WINS, FindingKind.MISSED_WIN, FindingKind.SLOWER_WIN)


@dataclass(frozen=True)
class Explanation:
    """`before` is the position that the move was played in. `review` adds the rest of the game."""

    before: Position
    move: MoveReview
    audience: Audience = Audience.CLUB
    review: Review | None = None

    @classmethod
    def of(
        cls, review: Review, move: MoveReview, audience: Audience = Audience.CLUB
    ) -> "Explanation":
        return cls(review.before(move), move, audience, review)

    # Lines

    @property
    def refutation(self) -> Finding | None:
        """The opponent's proved win after the move."""
        return next((each for each in self.move.findings if each.is_refuted and each.proof), None)

    @property
    def win(self) -> Finding | None:
        """The mover's own proved win."""
        return next((each for each in self.move.findings if each.kind in _OWN_WINS), None)

    @cached_property
    def consequence(self) -> NarratedLine | None:
        """What follows the move."""
        if (found := self.refutation) and found.proof:
            return narrate_proof(found.proof_start(self.before), found.proof, self.audience)
        if not self.move.line:
            return None
        return narrate_likely_line(
            self._played, self.audience, with_move=False, counted=self._is_counted
        )

    @cached_property
    def alternative(self) -> NarratedLine | None:
        """The mover's win, or else the better move and what follows it."""
        if (found := self.win) and found.proof:
            return narrate_proof(self.before, found.proof, self.audience)
        if self.move.grade.is_good or self.move.best is None:
            return None
        return narrate_likely_line(
            self._better, self.audience, with_move=True, counted=self._is_counted
        )

    @property
    def lines(self) -> dict[str, NarratedLine]:
        """By title, the one that shows an error up first."""
        own = _("See the win") if self.win else _("See the better move")
        lines = {_("See what happens"): self.consequence, own: self.alternative}
        found = sorted(lines.items(), key=lambda entry: entry[1] is not self.why)
        return {title: line for title, line in found if line}

    @property
    def why(self) -> NarratedLine | None:
        """The line that shows an error up. Nothing follows a missed win or a forbidden move."""
        if self.move.grade.is_good:
            return None
        is_missed = self.move.kind is FindingKind.MISSED_WIN
        return self.alternative if is_missed else self.consequence or self.alternative

    @property
    def is_proved(self) -> bool:
        return self.move.proof is not None or self.move.kind is FindingKind.FORBIDDEN

    @cached_property
    def _is_counted(self) -> bool:
        """Whether the two lines differ in what they leave each side."""
        return bool(self.move.line) and self._better.lead > self._played.lead

    @cached_property
    def _played(self) -> LikelyLine:
        return LikelyLine(self.before, self.move.move, self.move.line)

    @cached_property
    def _better(self) -> LikelyLine:
        return LikelyLine(self.before, self.move.best, self.move.better_line)

    # Words

    @cached_property
    def text(self) -> str:
        move = self.move
        if move.kind is FindingKind.OPENING_STONE:
            return self._opening()
        if move.kind is FindingKind.FORBIDDEN:
            return paragraph([fact(move.findings[0]), self._remedy(move.findings[0])])
        if move.grade.is_good:
            return paragraph([self._effect(), self._outlook()])
        if self.win:
            return paragraph(map(self._about_a_win, move.findings))
        if found := self.refutation:
            return paragraph([fact(found, self.audience), self._remedy(found)])
        return paragraph(
            [Comparison(self._played, self._better, self.audience).text(), self._held()]
        )

    def _effect(self) -> str:
        before, move = self.before, self.move.move
        if self.move.was_lost:
            return lost_game_sentence(before, move, self.audience)
        said = effect_sentence(before, move, self.audience)
        return said or ("" if self.win else quiet_sentence(before, move))

    @property
    def _previous(self) -> MoveReview | None:
        """This side's move before this one."""
        number = self.move.number
        return self.review.moves[number - 3] if self.review and number > 2 else None

    def _outlook(self) -> str:
        move, win = self.move, self.win
        if move.was_lost:
            # It has been said, and a forced block needs no more words.
            is_forced = move.move in five_points(self.before, move.color.opponent)
            return "" if is_forced and self._previous and self._previous.was_lost else self._lost()
        if win is None or not win.proof:
            return ""
        if win.kind is FindingKind.SLOWER_WIN:
            is_news = self.audience.could_see(win.proof.plies)
            text = N_("{key} was the direct way to win, with {tactic}.")
            return fill(text, win, self.audience) if is_news else ""
        if win.tactic is Tactic.OPEN_FOUR:
            return fill(N_("{opponent} cannot block both ends."), win, self.audience)
        if win.tactic is Tactic.FIVE or (self._previous and self._previous.win_rate == 1):
            return ""
        text = N_("From here {side} can win by force, with {tactic}.")
        if self.audience is Audience.BEGINNER or win.proof.plies <= 5:
            text = N_("From here {side} cannot be stopped.")
        return fill(text, win, self.audience)

    def _about_a_win(self, finding: Finding) -> str:
        audience, is_first = self.audience, finding is self.move.findings[0]
        if finding is not self.win:
            turned = N_("Now it is {opponent} who can win, at {key}.")
            return fact(finding, audience) if is_first else fill(turned, finding, audience)
        if is_first:
            return paragraph([fact(finding, audience), own_win(finding, audience)])
        proof, is_plain = finding.proof, self.move.kind is FindingKind.UNBLOCKED
        if proof and is_plain and not audience.could_see(proof.plies):
            # The win is beyond them, so its first move is told as the defence that it also is.
            if is_block(self.before, proof.move):
                return fill(_BLOCK_FIRST, finding, audience)
            text = N_("{side} had to block, or else to play a four first, at {key}.")
            return fill(text, finding, audience)
        return own_win(finding, audience)

    def _remedy(self, finding: Finding) -> str:
        move, audience = self.move, self.audience
        if move.was_lost:
            text = N_("Even so, block at {better}: {opponent} may still go wrong.")
            block = fill(text, finding, audience) if finding.kind is FindingKind.UNBLOCKED else ""
            return paragraph([self._lost(), block])
        if finding.foul:
            return Comparison(self._played, self._better, audience).remedy()
        if not finding.answers:
            text = N_("{better} was the best try, but the game would still be very hard to save.")
            return fill(text, finding, audience)
        if same_block(self._played, self._better):
            return fill(N_("The block that holds is {answers}."), finding, audience)
        done = effect_phrase(effect_of(self.before, finding.answers[0]), audience)
        are_blocks = all(is_block(self.before, answer) for answer in finding.answers)
        if finding.kind is FindingKind.UNBLOCKED and are_blocks:
            return fill(_BLOCK_FIRST, finding, audience)
        if not done or len(finding.answers) > 1:
            return fill(N_("{answers} would have stopped it."), finding, audience)
        best, text = finding.answers[0], _("{best} would have stopped it: it {effect}.")
        if finding.proof and best == finding.proof.move:
            text = _("{side} should take {best} first: it {effect}.")
        return text.format(side=side_name(move.color), best=best, effect=done)

    def _held(self) -> str:
        if len(self.move.saves) < 2:
            return ""
        return _("{other} holds too.").format(other=self.move.saves[1])

    def _lost(self) -> str:
        fatal = self.review.lost_at(self.move) if self.review else None
        if fatal is None or fatal.kind is FindingKind.OPENING_STONE:
            return _("The game was already lost before this move.")
        if fatal.grade.is_good:
            text = _("The game slipped away bit by bit, and was as good as lost by move {number}.")
            return text.format(number=fatal.number + 2)
        if fatal.win_rate == 0 == self.move.win_rate_before:
            text = _("The game was already lost at move {number}.")
        else:
            text = _("The game was as good as lost after move {number}.")
        return text.format(number=fatal.number)

    def _opening(self) -> str:
        decisions = self.review.decisions if self.review else ()
        made = (each for each in decisions if each.number == self.move.number)
        said = paragraph(
            decision_text(each, self.audience is not Audience.BEGINNER) for each in made
        )
        return said or _("This stone is part of the opening rule, so it is not graded as a move.")

    @property
    def basis(self) -> str:
        """Which parts are proved, and for all but a beginner the chances."""
        move = self.move
        if move.neutral or move.was_lost or move.kind is FindingKind.FORBIDDEN:
            return ""
        if move.grade.is_good:
            sureness = ""
        elif not self.is_proved:
            sureness = _("This is the coach's estimate, not a proof.")
        elif move.saves and self.audience is not Audience.BEGINNER:
            sureness = _("The win is proved. The defence held under a deep search.")
        else:
            sureness = _("The win is proved.")
        return paragraph([sureness, "" if self.audience is Audience.BEGINNER else self._chances()])

    def _chances(self) -> str:
        move = self.move
        if move.grade.is_good:
            text = _("{side}'s win chance: {after:.0%}.")
        else:
            text = _("{side}'s win chance: {before:.0%} before, {after:.0%} after.")
        side = side_name(move.color)
        return text.format(side=side, before=move.win_rate_before, after=move.win_rate)

    @property
    def label(self) -> str:
        """Why a key moment is one."""
        move = self.move
        if self.review and move is self.review.last_chance:
            return _("Last chance to save the game")
        if not move.findings:
            return grade_name(move.grade)
        first = move.findings[0]
        if first.kind is FindingKind.UNBLOCKED:
            is_four = first.tactic is Tactic.FIVE
            return _("Left a four unblocked") if is_four else _("Left an open three unblocked")
        if first.kind is FindingKind.MISSED_WIN:
            return fill(N_("Missed {tactic}"), first, self.audience)
        if first.is_refuted:
            return fill(N_("Allowed {tactic}"), first, self.audience)
        return (
            _(_LABELS[first.kind]) if first.kind in _LABELS else concept_words.title(first.concept)
        )

    @property
    def question(self) -> str:
        """Asked of a beginner before they are told."""
        first = self.move.findings[0]
        if first.foul:
            text = N_("Careful: one tempting point is forbidden here. Where would you play?")
        elif self.win:
            text = _WINS_TO_FIND.get(self.win.tactic, _ANY_WIN)
        elif first.kind is FindingKind.UNBLOCKED:
            text = N_("Look at {opponent}'s stones: something is coming. Where must you play?")
        else:
            text = N_("{opponent} is getting ready to win. Where would you play to stop it?")
        return fill(text, first, self.audience)


_BLOCK_FIRST = N_("{side} had to block first, at {answers}.")
_ANY_WIN = N_("You had a way to win here. Where would you play?")
_WINS_TO_FIND: dict[Tactic | None, str] = {
    Tactic.FIVE: N_("Look at your own stones: one more wins the game. Where does it go?"),
    Tactic.OPEN_FOUR: N_("Look at your own stones: one of your lines can win. Where do you play?"),
    **dict.fromkeys(
        (Tactic.DOUBLE_FOUR, Tactic.FOUR_THREE, Tactic.DOUBLE_THREE),
        N_("One stone can make two threats for you here. Where does it go?"),
    ),
}
_LABELS = {
    FindingKind.WEAKER_BLOCK: N_("Blocked at the wrong point"),
    FindingKind.EARLY_THREAT: N_("Used up a threat"),
    FindingKind.FAR_AWAY: N_("Too far away"),
    FindingKind.WEAKER_SHAPE: N_("Missed a key point"),
}


def comment(review: Review, move: MoveReview) -> str:
    """The grade and the explanation, for a game record; empty for a good move."""
    if move.grade.is_good:
        return ""
    text = Explanation.of(review, move).text
    return _("{grade}: {text}").format(grade=grade_name(move.grade), text=text)
