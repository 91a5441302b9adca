"""What the card after a game says: one thing done well, and one to learn. Either may be empty.

What is to learn names no point, since the review will ask for it.
"""

from dataclasses import dataclass
from itertools import zip_longest

from gomoku import Point, Position
from tutor.coach.analysis.stone_effects import effect_of
from tutor.coach.audience_choice import audience_of
from tutor.coach.text.praise import best_moment, surely_right
from tutor.common.concepts import PositionTrait
from tutor.common.shape_words import paragraph, shapes_phrase, side_name
from tutor.data.session import Session
from tutor.i18n import _, ngettext
from tutor.play.game import Game
from tutor.profile import words
from tutor.profile.seen_and_missed_chances import Chance, chances_in
from tutor.profile.store import AT_ONCE, WeaknessProfileCache
from tutor.profile.weaknesses import WeaknessProfile

_TEACHES = (PositionTrait.FORBIDDEN, PositionTrait.OWN, PositionTrait.SPLIT, PositionTrait.THREAT)


@dataclass(frozen=True)
class AfterGameFeedback:
    """It is about the move `number`, if any: the stone that was played, or a chance `missed`."""

    text: str
    number: int = 0
    stone: Point | None = None
    missed: Chance | None = None


def notes_on(
    session: Session, game: Game
) -> tuple[AfterGameFeedback | None, AfterGameFeedback | None]:
    """Call it once the game is saved. It is too slow for Tk's thread."""
    if not game.terms.opponent:  # Two people share the card, so it speaks of the winner alone.
        return _best_move(session, game, range(game.given + 1, len(game.position.moves) + 1)), None
    profile, final, side = (
        WeaknessProfileCache(session).profile(AT_ONCE),
        game.position,
        game.terms.side,
    )
    unaided = game.unaided_moves()
    own = chances_in(final, side, unaided, fouls_hidden=game.terms.forbidden_loses)
    # Help takes the credit for a good move, but a miss is a miss.
    moves = () if game.altered else (None,) * game.given + final.moves[game.given :]
    chosen = [first or played for first, played in zip_longest(unaided, moves)]
    chances = chances_in(final, side, chosen, fouls_hidden=game.terms.forbidden_loses)
    missed = [it for it in chances if not it.is_seen]
    alone = [number for number, move in enumerate(unaided, 1) if move == final.moves[number - 1]]
    cures = (AfterGameFeedback(words.cure(it)) for it in profile.cured if it.cured_in == game.id)
    well = next(cures, None) or _best_move(session, game, alone) or _threats_seen(own)
    return well, _miss(final, missed, profile) or _double_threat(session, game) or _habit(profile)


def _best_move(
    session: Session, game: Game, numbers: range | list[int]
) -> AfterGameFeedback | None:
    side = game.terms.side if game.terms.opponent else game.winner or game.terms.side
    right = surely_right(game.position, side).intersection(numbers)
    moment = best_moment(game.position, side, audience_of(session), right)
    return AfterGameFeedback(moment.text, moment.number, moment.move) if moment else None


def _threats_seen(chances: list[Chance]) -> AfterGameFeedback | None:
    count = sum(it.is_seen and PositionTrait.THREAT in it.traits for it in chances)
    text = ngettext(
        "You saw a threat and blocked it.", "You saw {count} threats and blocked them.", count
    )
    return AfterGameFeedback(text.format(count=count)) if count else None


def _miss(
    final: Position, missed: list[Chance], profile: WeaknessProfile
) -> AfterGameFeedback | None:
    """One that shows a known weakness, or else the gravest and latest."""
    if not missed:
        return None
    weak = [weakness.trait for weakness in profile.weaknesses]

    def weight(it: Chance) -> tuple[bool, bool, int]:
        return any(trait in it.traits for trait in weak), PositionTrait.FOUR in it.traits, it.number

    chance = max(missed, key=weight)
    trait = next(trait for trait in (*weak, *_TEACHES) if trait in chance.traits)
    what = words.what_was_missed(chance, final.rewind(chance.number - 1), with_answer=False)
    return AfterGameFeedback(paragraph([what, words.advice(trait)]), chance.number, missed=chance)


def _double_threat(session: Session, game: Game) -> AfterGameFeedback | None:
    """The last one that the winner made, in a game that was lost."""
    final = game.position
    for count in reversed(range(game.given, len(final.moves) - 1) if game.score == 0 else ()):
        before, move = final.rewind(count), final.moves[count]
        made = effect_of(before, move).threats if move and before.to_move is game.winner else ()
        if len(made) > 1:
            text = _("{opponent} made {made} with one stone. Watch where two rows meet.")
            shapes = shapes_phrase(made, audience_of(session))
            text = text.format(opponent=side_name(before.to_move), made=shapes)
            return AfterGameFeedback(text, count + 1, move)
    return None


def _habit(profile: WeaknessProfile) -> AfterGameFeedback | None:
    return next((AfterGameFeedback(words.advice(it.trait)) for it in profile.weaknesses), None)
