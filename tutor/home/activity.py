"""What a pupil has done, and when. Rewards are derived from it, so that two PCs' work adds up."""

import time
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from gomoku import format_moves
from storage import plain
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.mastery import puzzle_history
from tutor.course.stages import CourseProgress
from tutor.data.session import Session
from tutor.home.skills import skills_shown
from tutor.play.finished_games import FinishedGame, FinishedGameLog, FinishedGameMoves
from tutor.play.game import Game
from tutor.players.game_ratings import RatedResultStore
from tutor.players.ratings import Rating
from tutor.profile.practice import is_practice
from tutor.profile.quick_look import is_look


def record_finished_game(session: Session, news: object) -> None:
    """Listens to the session, and keeps each game that ends."""
    games = FinishedGameLog(session)
    if not isinstance(news, Game) or not news.played or news.id in games:
        return
    game, terms = news, news.terms
    alone = bool(terms.opponent) and game.is_real and not game.was_helped
    skills = tuple(sorted(skills_shown(game.position, terms.side, game.given) if alone else ()))
    score = game.score if terms.opponent else None
    unaided = format_moves(game.unaided_moves())
    moves = FinishedGameMoves(plain(game)["position"], unaided, terms.forbidden_loses)
    facts = terms.side, terms.level, alone, skills, game.is_real
    games.add(FinishedGame(game.id, time.time(), score, *facts, moves))


@dataclass(frozen=True)
class RecentGains:
    """What a stretch of time brought. The ratings are changes, once they have settled."""

    stars: int
    puzzles_tried: int
    puzzles_solved: int
    mistakes_tried: int
    mistakes_solved: int
    games: int
    wins: int
    game_rating: int
    puzzle_rating: int
    weakness_tried: int = 0
    looks_tried: int = 0


@dataclass(frozen=True)
class ActivityHistory:
    """Each list is oldest first."""

    attempts: list[Attempt]
    games: list[FinishedGame]
    game_ratings: list[tuple[float, Rating]]

    @classmethod
    def of(cls, session: Session, user_id: str | None = None) -> "ActivityHistory":
        """A teacher reaches a pupil's through `user_id`."""
        games, ratings = (
            FinishedGameLog(session, user_id).played(),
            RatedResultStore(session, user_id),
        )
        return cls(AttemptLog(session, user_id).all(), games, ratings.history())

    @property
    def rewarded_games(self) -> list[FinishedGame]:
        """The real ones. What an earlier release rewarded, unchecked, is not taken back."""
        return [game for game in self.games if game.real is not False]

    @cached_property
    def days(self) -> dict[date, float]:
        """The days of practice in order, each with the time at which it began."""
        events: list[Attempt | FinishedGame] = [*self.attempts, *self.games]
        times = [*(each.at for each in events), *(at for at, _rating in self.game_ratings)]
        days: dict[date, float] = {}
        for at in sorted(filter(None, times)):
            days.setdefault(date.fromtimestamp(at), at)
        return days

    def course_before(self, day: date, start: str = "") -> CourseProgress:
        since = midnight(day)
        return CourseProgress((each for each in self.attempts if each.at < since), start)

    def gains(self, first: date, last: date) -> RecentGains:
        """On these days and those between. Work that a wrong clock dated later is left out."""
        since, until = midnight(first), midnight(date.fromordinal(last.toordinal() + 1))
        so_far = [each for each in self.attempts if each.at < until]
        attempts = [each for each in so_far if each.at >= since]
        puzzles = [each for each in attempts if each.rating is not None]
        retries = [each for each in attempts if is_retry(each)]
        games = [each for each in self.rewarded_games if since <= each.at < until]

        def change(history: list[tuple[float, Rating]]) -> int:
            settled = [(at, rating) for at, rating in history if rating.is_settled]
            start = settled[0][1] if settled else Rating()
            before, after = (
                next((rating for at, rating in reversed(settled) if at < end), start)
                for end in (since, until)
            )
            return round(after.value) - round(before.value)

        return RecentGains(
            CourseProgress(so_far).total_stars - self.course_before(first).total_stars,
            len({each.item for each in puzzles}),
            len({each.item for each in puzzles if each.solved}),
            len({each.item for each in retries}),
            len({each.item for each in retries if each.solved}),
            len(games),
            sum(each.score == 1 for each in games),
            change(self.game_ratings),
            change(puzzle_history(so_far)),
            sum(map(is_practice, attempts)),
            sum(map(is_look, attempts)),
        )


def is_retry(attempt: Attempt) -> bool:
    return attempt.item.startswith("mistake-")


def midnight(day: date) -> float:
    return datetime(day.year, day.month, day.day).timestamp()
