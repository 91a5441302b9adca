"""All that the coach says of one reviewed move. The window, the page and the command share it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from gomoku import Color, Position
from tutor.coach.analysis.board_facts import BoardFactKind
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import HOLDS
from tutor.coach.analysis.likely_lines import LikelyLine, same_block
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import Review
from tutor.coach.text import grade_words
from tutor.coach.text.move_effects import effect_sentence, three_left
from tutor.coach.text.narration import NarratedLine, narrate, narrate_proof
from tutor.coach.text.opening_words import decision_text
from tutor.coach.text.proved_facts import fact, fill
from tutor.coach.text.unproved_reasons import reason
from tutor.common import concept_words
from tutor.common.audience import Audience
from tutor.common.shape_words import a_shape, move_name, paragraph, side_name
from tutor.common.tactics import WinningTactic
from tutor.common.threats import ShapeName
from tutor.common.win_rate_words import percent
from tutor.i18n import N_, _

_OWN_WINS = (FindingKind.WINS, FindingKind.MISSED_WIN, FindingKind.SLOWER_WIN)


@dataclass(frozen=True)
class MoveExplanation:
    """`before` is the position that the move was played in. `review` adds the rest of the game.

    `names` are the players'. Without `has_chances`, only the board has graded the move so far.
    """

    before: Position
    move: MoveReview
    audience: Audience = Audience.CLUB
    review: Review | None = None
    names: Mapping[Color, str] = field(default_factory=dict)
    has_chances: bool = True

    @classmethod
    def of(
        cls,
        review: Review,
        move: MoveReview,
        audience: Audience = Audience.CLUB,
        names: Mapping[Color, str] | None = None,
    ) -> "MoveExplanation":
        return cls(review.before(move), move, audience, review, names or {})

    @property
    def is_heard(self) -> bool:
        """A beginner hears of no error that they could not have seen, nor that a game is lost."""
        move = self.move
        if not self._is_plain or move.earns_praise or move.kind is FindingKind.OPENING_STONE:
            return True
        return move.seen_by is Audience.BEGINNER and move.kind is not FindingKind.ALREADY_LOST

    @property
    def _is_plain(self) -> bool:
        return self.audience is Audience.BEGINNER

    # Lines

    @property
    def refutation(self) -> Finding | None:
        """The opponent's proved win after the move."""
        return next((each for each in self.move.findings if each.is_refuted and each.proof), None)

    @property
    def win(self) -> Finding | None:
        """The mover's own proved win. Beside a threat left unblocked, only one they could see.

        A beginner was asked for the block, and hears of that alone.
        """
        win = next((each for each in self.move.findings if each.kind in _OWN_WINS), None)
        if win and self.move.fact and win is not self.move.findings[0]:
            return win if self._sees(win) and not self._is_plain else None
        return win

    def _sees(self, finding: Finding) -> bool:
        return bool(finding.proof and self.audience.could_see(finding.proof.plies))

    @cached_property
    def consequence(self) -> NarratedLine | None:
        """What follows the move."""
        if (found := self.refutation) and found.proof:
            return narrate_proof(found.proof_start(self.before), found.proof, self.audience)
        if not self.move.line:
            return None
        return narrate(self.before.play(self.move.move), self.move.line, self.audience)

    @cached_property
    def alternative(self) -> NarratedLine | None:
        """The mover's win, or else the better move and what follows it."""
        if (found := self.win) and found.proof:
            return narrate_proof(self.before, found.proof, self.audience)
        if self.move.grade.is_good or self.move.best is None:
            return None
        return narrate(self.before, (self.move.best, *self.move.better_line), self.audience)

    @property
    def lines(self) -> dict[str, NarratedLine]:
        """By title, the one that shows an error up first. A beginner gets only short proofs."""
        own = _("See the win") if self.win else _("See the better move")
        lines = {_("See what happens"): self.consequence, own: self.alternative}
        if self._is_plain:
            proved = zip(lines, (self.refutation, self.win), strict=True)
            lines = {title: lines[title] for title, it in proved if it and self._sees(it)}
        found = sorted(lines.items(), key=lambda entry: entry[1] is not self.why)
        return {title: line for title, line in found if line and self.is_heard}

    @property
    def why(self) -> NarratedLine | None:
        """The line that shows an error up. Nothing follows a missed win or a forbidden move."""
        if self.move.grade.is_good or not self.is_heard:
            return None
        is_missed = self.move.kind is FindingKind.MISSED_WIN
        return self.alternative if is_missed else self.consequence or self.alternative

    @property
    def is_proved(self) -> bool:
        return self.move.proof is not None or self.move.kind is FindingKind.FORBIDDEN

    @cached_property
    def _played(self) -> LikelyLine:
        return LikelyLine(self.before, self.move.move, self.move.line)

    @cached_property
    def _better(self) -> LikelyLine:
        return LikelyLine(self.before, self.move.best, self.move.better_line)

    # Words

    @cached_property
    def text(self) -> str:
        """Empty where there is nothing to say. The headline has already named the move."""
        move = self.move
        if move.kind is FindingKind.OPENING_STONE:
            return self._opening()
        if move.kind is FindingKind.FORBIDDEN:
            return paragraph([fact(move.findings[0]), "" if move.neutral else self._better_is()])
        if not self.is_heard:
            return self._effect() if move.grade.is_good else ""
        if move.fact:
            return self._oversight(move.fact, move.findings[0])
        if move.kind is FindingKind.SPENT_IN_VAIN:
            return paragraph([self._spent(), self._better_is() if move.drop else ""])
        if move.grade.is_good:
            return self._good()
        if self.is_proved:
            return self._proved()
        return self.reason or self._better_is()

    @property
    def reason(self) -> str:
        """Why an error with no proof is one, if that is plain."""
        if self.move.kind is FindingKind.SPENT_IN_VAIN:
            return self._spent()
        is_clear = self.move.kind is not FindingKind.UNCLEAR
        return reason(self._played, self._better, self.audience) if is_clear else ""

    def _spent(self) -> str:
        shape = self.move.findings[0].shape
        text = _("This spends {made} for nothing, in a run of threats that leads nowhere.")
        return text.format(made=a_shape(shape)) if shape else ""

    def _better_is(self) -> str:
        return _("Better is {best}.").format(best=move_name(self.move.best))

    def _oversight(self, kind: BoardFactKind, finding: Finding) -> str:
        """The rule to remember comes with only one of a side's oversights of a kind."""
        count = self.review.repeats(self.move) if self.review else 1
        told, _label, rule = _OVERSIGHTS[kind]
        if not finding.answers:
            told, count = N_("{opponent} had two threats. Block one anyway, at {better}."), 0
            if finding.shape is ShapeName.OPEN_FOUR:
                told = N_("{opponent} had an open four. Block one end anyway, at {better}.")
        said = [fill(told, finding, self.audience)]
        if (win := self.win) and win is not finding:
            said += [fill(N_("There was even a win, from {key}."), win, self.audience)]
        if count > 1:
            often = _("This happened {count} times.") if count > 2 else _("This happened twice.")
            said += [often.format(count=count)]
        return paragraph([*said, _(rule) if count and self._is_plain else ""])

    def _effect(self) -> str:
        return effect_sentence(self.before, self.move.move, self.audience)

    def _good(self) -> str:
        move, win = self.move, self.win
        if move.was_lost:
            number = move.number
            is_known = self.review and number > 2 and self.review.moves[number - 3].was_lost
            return "" if is_known else _("Against best play, the game was already lost here.")
        done = self._effect()
        if not (win and self._sees(win)) or win.tactic is WinningTactic.FIVE:
            return paragraph([done, three_left(self.before, move.move)])
        text = N_("From here {side} can win by force, with {tactic}.")
        if win.kind is FindingKind.SLOWER_WIN:
            return fill(N_("{key} was the direct way to win, with {tactic}."), win, self.audience)
        if win.tactic is WinningTactic.OPEN_FOUR:
            text = N_("{opponent} cannot block both ends.")
        elif self._is_plain:
            text = N_("That wins: {opponent} cannot block everything.")
        return paragraph([done, fill(text, win, self.audience)])

    def _proved(self) -> str:
        said, (first, *others) = [], self.move.findings
        told = [first, *filter(self._sees, others)]
        # A beginner was asked for their own win, and hears of that alone.
        for finding in [self.win] if self._is_plain and self.win and self.win in told else told:
            text = N_("Now {opponent} can play {key} and win, with {tactic}.")
            if finding is self.win:
                text = N_("{side} could have played {key} and won, with {tactic}.")
            said += [fill(text, finding, self.audience)]
        if self.win:
            return paragraph(said)
        remedy = N_("{better} would have stopped it.")
        is_same_point = first.proof and first.better == first.proof.move
        if not first.answers:
            remedy = N_("{better} was the best try.")
            if is_same_point:
                remedy = N_("The best try was to take that point first.")
        elif is_same_point:
            remedy = N_("Take that point first.")
        elif same_block(self._played, self._better):
            remedy = N_("The block that holds is {better}.")
        return paragraph([*said, fill(remedy, first, self.audience)])

    def _opening(self) -> str:
        decisions = self.review.decisions if self.review else ()
        made = (each for each in decisions if each.number == self.move.number)
        said = paragraph(decision_text(each, self.names, not self._is_plain) for each in made)
        return said or _("This stone is part of the opening rule, so it is not graded as a move.")

    @property
    def basis(self) -> str:
        """For all but a beginner: which parts are proved, and the chances."""
        move = self.move
        if self._is_plain or move.neutral or not self.has_chances:
            return ""
        if move.grade.is_good or move.fact or move.kind is FindingKind.FORBIDDEN:
            sureness = ""
        elif not self.is_proved:
            sureness = _("This is the coach's estimate, not a proof.")
        elif move.saves:
            sureness = _("The win is proved. The better move held under a deep search.")
        else:
            sureness = _("The win is proved.")
        before, after = map(percent, (move.win_rate_before, move.win_rate))
        text = _("{side}'s win chance: {before} before, {after} after.")
        return paragraph(
            [sureness, text.format(side=side_name(move.color), before=before, after=after)]
        )

    @property
    def verdict(self) -> str:
        if self.review and self.move is self.review.last_chance and not self._is_plain:
            return _("Losing move")
        return grade_words.verdict_name(self.move) if self.is_heard else ""

    @property
    def color(self) -> str:
        return grade_words.verdict_color(self.move) if self.is_heard else grade_words.NEUTRAL_COLOR

    @property
    def headline(self) -> str:
        return grade_words.headline(self.move, self.verdict)

    @property
    def label(self) -> str:
        """Why a key moment is one."""
        move = self.move
        if not self.is_heard:
            return ""
        if move.grade.is_good:
            return _("How the game ended")
        is_last_chance = self.review and move is self.review.last_chance
        if is_last_chance and move.win_rate_before >= HOLDS and not self._is_plain:
            return _("Last chance to save the game")
        if move.fact:
            return _(_OVERSIGHTS[move.fact][1])
        if not move.findings:
            return grade_words.grade_name(move.grade)
        first = move.findings[0]
        if first.kind is FindingKind.MISSED_WIN:
            return fill(N_("Missed {tactic}"), first, self.audience)
        if first.is_refuted:
            return fill(N_("Allowed {tactic}"), first, self.audience)
        return (
            _(_LABELS[first.kind]) if first.kind in _LABELS else concept_words.title(first.concept)
        )


# What is told, the label, and the rule to remember.
_OVERSIGHTS = {
    BoardFactKind.MAKE_FIVE: (
        N_("{better} would have made five and won."),
        N_("Missed five in a row"),
        N_("Look for your own five first."),
    ),
    BoardFactKind.BLOCK_FOUR: (
        N_("{opponent} had a four. Block it at {better}."),
        N_("Left a four unblocked"),
        N_("Always block a four."),
    ),
    BoardFactKind.MAKE_OPEN_FOUR: (
        N_("{better} would have made an open four."),
        N_("Missed an open four"),
        N_("An open four cannot be stopped."),
    ),
    BoardFactKind.BLOCK_THREE: (
        N_("{opponent} had an open three. {better} would have blocked it."),
        N_("Left an open three unblocked"),
        N_("Always block an open three."),
    ),
}
_LABELS = {
    FindingKind.WEAKER_BLOCK: N_("Blocked at the wrong point"),
    FindingKind.EARLY_THREAT: N_("Used up a threat"),
    FindingKind.SPENT_IN_VAIN: N_("Used up a threat"),
    FindingKind.COUNTERED: N_("Allowed an attack"),
    FindingKind.KEY_POINT: N_("Missed a key point"),
    FindingKind.IDLE: N_("Too slow"),
    FindingKind.FAR_AWAY: N_("Too far away"),
    FindingKind.MISSED_ATTACK: N_("Missed an attack"),
    FindingKind.ALLOWED_ATTACK: N_("Allowed an attack"),
    FindingKind.HELPED_ATTACK: N_("Allowed an attack"),
    FindingKind.UNCLEAR: N_("A turning point"),
}


def comment(review: Review, move: MoveReview) -> str:
    """The grade and the explanation, for a game record; empty for a good move."""
    if move.grade.is_good:
        return ""
    explanation = MoveExplanation.of(review, move)
    return _("{grade}: {text}").format(grade=explanation.verdict, text=explanation.text)
