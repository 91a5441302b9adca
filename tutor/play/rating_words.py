"""What is said of whether a game is rated, and of the rating and the rank that it brought."""

from tutor.data.session import Session
from tutor.i18n import _
from tutor.play.game import LEAST_RATED_SIZE, Game
from tutor.play.opponents import character_of_level, opponent_of
from tutor.players.game_ratings import LevelProgress, RatedResultStore
from tutor.players.levels import level_numbered


def why_unrated(game: Game) -> str:
    """Empty for a rated game, whether it is yet to start, under way or over."""
    terms = game.terms
    if not terms.level:
        return _("Not rated: only games against the ladder's opponents count.")
    if terms.guided:
        return _("Not rated: the coach guides this game.")
    if terms.opening:
        return _("Not rated: the game has a tournament opening rule.")
    if terms.rules.size < LEAST_RATED_SIZE:
        return _("Not rated: the board is smaller than 15×15.")
    if game.given or game.position.rewind(0).stones:
        return _("Not rated: the game did not start from an empty board.")
    if not game.rated:
        return _("Not rated: the players were changed, or the game's end was undone.")
    if not game.is_rated:
        return _("Not rated: this game is played with help.")
    if game.over and not game.played:
        return _("Not rated: no move was played.")
    return ""


def rating_line(session: Session, game: Game) -> str:
    """Call it once the game is saved. It is too slow for Tk's thread."""
    ratings = RatedResultStore(session)
    step = ratings.change_by(game.id)
    if step is None:
        return why_unrated(game)
    before, after = step
    if before.is_settled:
        change = f"{round(after.value) - round(before.value):+}".replace("-", "−")
        line = _("Your rating: {rating} ({change})")
        line = line.format(rating=round(after.value), change=change)
    elif after.is_settled:
        line = _("Your first rating: {rating}").format(rating=round(after.value))
    else:
        line = _("This game counts. Your rating appears after more close games.")
    now, then = ratings.standing(), ratings.standing(without=game.id)
    if now.beaten == then.beaten:
        return line
    prize = _("You earned the star of {name}!").format(name=opponent_of(game.terms).name)
    if now.rank > then.rank:
        prize = _("A star, and a new rank: {rank}!").format(rank=level_numbered(now.rank).name)
    return f"{prize}\n{line}" if after.is_settled else prize


def rank_line(place: LevelProgress) -> str:
    if not place.rank:
        return _("No rank yet")
    return _("Your rank: {rank}").format(rank=level_numbered(place.rank).name)


def next_rank_line(place: LevelProgress) -> str:
    level = place.next_rank
    if level is None:
        return _("You have reached the top of the ladder.")
    text = _("Beat {name} with no help to earn the rank {rank}.")
    return text.format(name=character_of_level(level).name, rank=level_numbered(level).name)
