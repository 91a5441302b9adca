"""What a finished game meant for the user: their rating, and their best moment."""

from dataclasses import dataclass

from tutor.coach.audience_choice import audience_of
from tutor.coach.text.praise import Praise, best_moment, surely_right
from tutor.data.session import Session
from tutor.i18n import _
from tutor.play.game import Game
from tutor.players.game_ratings import GameRatings, LadderPlace
from tutor.players.levels import LEVELS


@dataclass(frozen=True)
class GameSummary:
    """`change` holds the rating before and after the game, if the game counted.

    `earns_star` is for the first win against this level with no help.
    """

    change: tuple[int, int] | None
    moment: Praise | None
    standing: LadderPlace
    earns_star: bool


def sum_up(session: Session, game: Game) -> GameSummary:
    """Call it once the game is saved. It is too slow for Tk's thread."""
    ratings, final = GameRatings(session), game.position
    side = game.terms.side if game.terms.opponent else game.winner or game.terms.side
    # There is no review yet, and the stones that came with the position earn nothing.
    own = {number for number in surely_right(final, side) if number > game.given}
    moment = best_moment(final, side, audience_of(session), own)
    standing = ratings.standing()
    earns_star = standing.beaten != ratings.standing(without=game.id).beaten
    return GameSummary(ratings.change_by(game.id), moment, standing, earns_star)


def next_level(game: Game, summary: GameSummary) -> int | None:
    """One rung up after a win with no help, and one down if a loss shows that it is too hard."""
    level = game.terms.level
    if not level or not summary.change:
        return level
    if game.score == 1 and not (game.hints or game.undos):
        return min(level + 1, len(LEVELS))
    return level - 1 if game.score == 0 and summary.standing.suggested_level < level else level


def rating_note(game: Game) -> str:
    """Why the game does not count."""
    terms = game.terms
    if not terms.level:
        return _("Not rated: only games against the ladder's opponents count.")
    if terms.guided:
        return _("Not rated: the coach guided this game.")
    if terms.opening:
        return _("Not rated: the game began under a tournament opening rule.")
    if not game.played:
        return _("Not rated: no move was played.")
    if game.given or game.position.rewind(0).stones:
        return _("Not rated: the game did not start from an empty board.")
    if not game.rated:
        return _("Not rated: the players were changed, or the game's end was undone.")
    if game.was_helped:
        return _("Not rated: hints, warnings or undos were used.")
    return ""
