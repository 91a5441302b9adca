"""What a finished game meant for the user: their rating, and their place on the ladder."""

from dataclasses import dataclass

from tutor.data.session import Session
from tutor.play.game import Game
from tutor.play.rating_words import rating_line
from tutor.players.game_ratings import GameRatings, LadderPlace
from tutor.players.levels import LEVELS


@dataclass(frozen=True)
class GameSummary:
    """`rating` says what the game did to the rating and the rank, or why it did not count.

    `earns_star` is for the first win against this level with no help.
    """

    rating: str
    standing: LadderPlace
    earns_star: bool


def sum_up(session: Session, game: Game) -> GameSummary:
    """Call it once the game is saved. It is too slow for Tk's thread."""
    ratings = GameRatings(session)
    standing = ratings.standing()
    earns_star = standing.beaten != ratings.standing(without=game.id).beaten
    return GameSummary(rating_line(session, game), standing, earns_star)


def next_level(game: Game, summary: GameSummary) -> int | None:
    """One rung up after a win with no help, and one down if a loss shows that it is too hard."""
    level = game.terms.level
    if not level or not (game.is_rated and game.is_real):
        return level
    if game.score == 1:
        return min(level + 1, len(LEVELS))
    return level - 1 if game.score == 0 and summary.standing.suggested_level < level else level
