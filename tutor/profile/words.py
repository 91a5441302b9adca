"""A profile in words. A sentence is for the child, and a name for a table or a report."""

from typing import NamedTuple

from gomoku import Position
from tutor.common.concepts import PositionTrait
from tutor.common.shape_words import either, paragraph, side_name
from tutor.i18n import N_, _
from tutor.profile.seen_and_missed_chances import Chance
from tutor.profile.weaknesses import ChanceCount, Weakness, WeaknessProfile


class _TraitWords(NamedTuple):
    name: str
    weakness: str
    advice: str


_WORDS = {
    PositionTrait.OWN: _TraitWords(
        N_("Own wins"),
        N_("You often miss your own chance to win."),
        N_("Before each move, ask: can I make five, or an open four?"),
    ),
    PositionTrait.THREAT: _TraitWords(
        N_("The opponent's threats"),
        N_("You often miss what your opponent is about to do."),
        N_("Before each move, ask: what did their last stone make?"),
    ),
    PositionTrait.FOUR: _TraitWords(
        N_("Fours on the board"),
        N_("You often miss four stones in a line."),
        N_("Look for fours first: one more stone ends the game."),
    ),
    PositionTrait.THREE: _TraitWords(
        N_("Open threes"),
        N_("You often miss open threes."),
        N_("Three stones with room at both ends cannot wait."),
    ),
    PositionTrait.SOLID: _TraitWords(
        N_("Lines with no gap"),
        N_("You often miss stones that stand side by side."),
        N_("Count the stones in each line, and look at both ends."),
    ),
    PositionTrait.SPLIT: _TraitWords(
        N_("Lines with a gap"),
        N_("You often miss lines that have a gap in them."),
        N_("Count on past the gap: one stone there joins the line up."),
    ),
    PositionTrait.STRAIGHT: _TraitWords(
        N_("Straight lines"),
        N_("You often miss lines that go across or down."),
        N_("Before each move, look across and down from the last stone."),
    ),
    PositionTrait.DIAGONAL: _TraitWords(
        N_("Slanting lines"),
        N_("You often miss slanting lines."),
        N_("Before each move, look along both slants, like an X."),
    ),
    PositionTrait.NEAR: _TraitWords(
        N_("Near the last move"),
        N_("You often miss a point right by the last move."),
        N_("Before each move, look all round the last stone."),
    ),
    PositionTrait.FAR: _TraitWords(
        N_("Far from the last move"),
        N_("You often miss a point far from the last move."),
        N_("Before each move, look over the whole board."),
    ),
    PositionTrait.FORBIDDEN: _TraitWords(
        N_("Renju's forbidden points"),
        N_("You often miss the points that Black may not play."),
        N_("Where two black lines cross, ask: may Black play here?"),
    ),
}


def name(trait: PositionTrait) -> str:
    return _(_WORDS[trait].name)


def headline(trait: PositionTrait, is_own: bool = True) -> str:
    text = _(_WORDS[trait].weakness) if is_own else _("Often overlooks: {name}.")
    return text.format(name=name(trait))


def advice(trait: PositionTrait) -> str:
    return _(_WORDS[trait].advice)


def seen_of(tally: ChanceCount) -> str:
    return f"{tally.seen} / {tally.arose}" if tally.arose else "–"


def evidence(weakness: Weakness) -> str:
    """The counts that named it, and how it has gone since."""
    text = _("Seen {seen} of {arose} times.")
    later, total = weakness.since
    if total:
        text = _("Seen {seen} of {arose} times at first, and then {later} of {total}.")
    return text.format(**weakness.tally._asdict(), later=later, total=total)


def cure(weakness: Weakness) -> str:
    text = _("No longer a weakness: {name}.").format(name=name(weakness.trait))
    return paragraph([text, evidence(weakness)])


def remarks(profile: WeaknessProfile) -> list[str]:
    """For a teacher or a parent."""
    weak = profile.weaknesses
    named = [paragraph([headline(it.trait, is_own=False), evidence(it)]) for it in weak]
    return named + [cure(weakness) for weakness in profile.cured]


def what_was_missed(
    chance: Chance, position: Position, *, with_answer: bool = True, is_own: bool = True
) -> str:
    if not chance.answers:
        return _("{move} is forbidden to Black.").format(move=chance.played)
    if PositionTrait.FORBIDDEN in chance.traits:
        text = _("{who} could have won with a four that Black is not allowed to block.")
    elif PositionTrait.OWN in chance.traits and PositionTrait.FOUR in chance.traits:
        text = _("{who} could have made five.")
    elif PositionTrait.OWN in chance.traits:
        text = _("{who} could have made an open four.")
    elif PositionTrait.FOUR in chance.traits:
        text = _("{opponent} had a four. {who} did not block it.")
    else:
        text = _("{opponent} had an open three. {who} did not block it.")
    said = paragraph([text, _("Play at {points}.") if with_answer else ""])
    side = position.to_move
    who = _("You") if is_own else side_name(side)
    return said.format(points=either(chance.answers), opponent=side_name(side.opponent), who=who)
