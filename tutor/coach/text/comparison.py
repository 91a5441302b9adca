"""An error with no proof, in words: what the move did, what follows, and what was better."""

from dataclasses import dataclass, replace
from functools import cached_property

from gomoku import Color
from tutor.coach.analysis.likely_lines import (
    Contrast,
    LikelyLine,
    contrast,
    is_far,
    prevents,
    same_block,
    worth,
)
from tutor.coach.text.move_effects import effect_phrase, effect_sentence
from tutor.coach.text.narration import NarratedLine, narrate
from tutor.common.audience import Audience
from tutor.common.shape_words import move_name, paragraph, row_phrase, shapes_phrase, side_name
from tutor.common.threats import name_of
from tutor.i18n import N_, _


@dataclass(frozen=True)
class Comparison:
    played: LikelyLine
    better: LikelyLine
    audience: Audience

    @cached_property
    def _contrast(self) -> Contrast | None:
        # A review that an earlier release stored has no lines to compare.
        return contrast(self.played, self.better) if self.played.line else None

    def text(self) -> str:
        fault = self._fault()
        done = fault or effect_sentence(self.played.before, self.played.move, self.audience)
        follows = self._consequence(_("Then") if fault else _("But then"))
        return paragraph([done, follows, self.remedy(), self._difference()])

    def _fault(self) -> str:
        """What is wrong with the move itself. Empty if it looks useful."""
        played, done = self.played, self.played.first
        if done is None:
            return self._say(N_("{side} passes."))
        if shape := same_block(played, self.better):
            target = row_phrase(name_of(shape), shape.stones, self.audience)
            return self._say(
                N_("{move} blocks {target}, but not at the best point."), target=target
            )
        if self._contrast is Contrast.SPENT:
            text = N_("{move} makes {made}, but {opponent} blocks at {block} and it is used up.")
            made = shapes_phrase(done.threats[:1], self.audience)
            return self._say(text, made=made, block=played.line[0])
        if worth(done):
            return ""
        if not played.before.stones:
            return self._say(N_("{move} is far from the centre, where lines have the most room."))
        if is_far(played.before, done.move):
            return self._say(N_("{move} is too far from the other stones to attack or to block."))
        return self._say(N_("{move} builds no strong line and blocks none."))

    def _consequence(self, then: str) -> str:
        attack, reply = self.played.attack, self.played.reply
        if len(attack) > 1:
            text = N_("{then} {opponent} takes the initiative with threats at {one} and {other}.")
            if self.audience is Audience.BEGINNER:
                text = N_(
                    "{then} {opponent} can attack at {one} and {other}, and {side} must block."
                )
            return self._say(text, then=then, one=attack[0].move, other=attack[1].move)
        if reply is None:
            return ""
        if reply.threats:
            text = N_("{then} {opponent} can attack with {made} at {reply}, and {side} must block.")
            if reply.stopped:
                text = N_("{then} {opponent} blocks at {reply} with {made}, and takes over.")
            made = shapes_phrase(reply.threats, self.audience)
            return self._say(text, then=then, reply=reply.move, made=made)
        text = N_("{then} {opponent} can play {reply}, which {effect}.")
        if between := self.played.line[: self.played.line.index(reply.move)]:
            text = N_("After {moves}, {opponent} can play {reply}, which {effect}.")
        if len(between) > 2:
            text = N_("A few moves later, {opponent} can play {reply}, which {effect}.")
        moves, done = " ".join(map(str, between)), effect_phrase(reply, self.audience)
        return self._say(text, then=then, moves=moves, reply=reply.move, effect=done)

    def remedy(self) -> str:
        better, reply = self.better.first, self.played.reply
        if better is None:
            return ""
        shared = same_block(self.played, self.better)
        done = effect_phrase(better, self.audience, besides=shared)
        if shared:
            text = N_("The block at {best} does more: it also {effect}.")
            is_more = self._contrast is Contrast.DOES_LESS and done
            return self._say(text if is_more else N_("The better block is {best}."), effect=done)
        if reply and reply.move == better.move:
            text = N_("Both sides want {best}, so {side} should take it first.")
            if better.threats:
                text = N_("{side} should take {best} first: it {effect}.")
            return self._say(text, effect=done)
        if done:
            return self._say(N_("Better is {best}, which {effect}."), effect=done)
        return self._say(N_("The coach would play {best}."))

    def _difference(self) -> str:
        played, better = self.played, self.better
        if prevents(played, better) and played.reply:
            text = N_("After that, {reply} would do less for {opponent}.")
            return self._say(text, reply=played.reply.move)
        if self._contrast is Contrast.SPENT:
            if any(each.threats for each in better.effects[1:2]):
                return self._say(N_("From there {side} can keep attacking."))
            return _("Save a threat until it leads somewhere.")
        if self._contrast is Contrast.DOES_LESS and (first := better.first):
            if worth(first) < 2 or first.threats or first.stopped:
                return ""
            if worth(first) == 2:
                return _("One stone serves two lines there.")
            return _("One stone serves {count} lines there.").format(count=worth(first))
        if self._contrast is Contrast.INITIATIVE and not better.attack:
            return self._say(N_("That leaves {opponent} no time to attack."))
        if self._contrast in (Contrast.MATERIAL, Contrast.INITIATIVE):
            side = played.before.to_move
            own, other = (
                [len(each.material[color]) for each in (better, played)]
                for color in (side, side.opponent)
            )
            if own[0] > own[1]:
                return self._say(N_("A few moves later, {side} has more lines to attack with."))
            if other[0] < other[1]:
                return self._say(
                    N_("A few moves later, {opponent} has fewer lines to attack with.")
                )
            return self._say(N_("That cuts {opponent}'s attack short."))
        if self._contrast is None and played.line:
            return _("No simple shape shows why: the difference comes much later.")
        return ""

    def _say(self, template: str, **fields: object) -> str:
        side = self.played.before.to_move
        return _(template).format(
            move=move_name(self.played.move),
            best=move_name(self.better.move),
            side=side_name(side),
            opponent=side_name(side.opponent),
            **fields,
        )


def narrate_likely_line(
    likely: LikelyLine, audience: Audience, *, with_move: bool, counted: bool = False
) -> NarratedLine:
    """If `counted`, it ends on a count of what each side has left, with those shapes drawn."""
    before = likely.before
    if with_move:
        line = narrate(before, (likely.move, *likely.line), audience)
    else:
        line = narrate(before.play(likely.move), likely.line, audience)
    if not counted or line.steps[-1].position.outcome:
        return line
    black, white = (likely.material[color] for color in Color)
    ending = _("Lines left to attack with: Black {black}, White {white}.")
    return replace(
        line, ending=ending.format(black=len(black), white=len(white)), left=(*black, *white)
    )
