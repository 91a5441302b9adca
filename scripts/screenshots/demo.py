"""A demonstration class. Low levels play the pupils' games, and the coach really reviews them."""

import random
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache

from accounts import Pupil, Role
from gomoku import Color, parse_position
from records import GameRecord
from tutor.classroom.roster.classroom import Classroom
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.review import Review
from tutor.coach.review_store import ReviewStore
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.players.game_loop import mover, play_out
from tutor.players.game_ratings import RatedResultStore
from tutor.players.levels import LevelPlayer, level_numbered

NUMERALS = "一二三四五六七八"
GAMES_PLAYED = 12
GAMES_EACH = 6
OPPONENT = 3
OPENINGS = ("h8", "h8h9i9", "h8i9i7", "h8h9h10", "h8i9j8")
FIRST_DAY = datetime(2026, 9, 7, 15, 30)


@cache
def reviewed_game(seed: int) -> Review:
    """Black stands for the pupil."""
    pupil, opponent = LevelPlayer(2 + seed % 2, seed=seed), LevelPlayer(OPPONENT, seed=seed + 100)
    opening = parse_position(OPENINGS[seed % len(OPENINGS)])
    return review_game(play_out(opening, mover(pupil), mover(opponent)))


def instructive_loss() -> Review:
    """A game lost by a blunder, so that there is a proof to show, of a length to suit a picture."""
    lost = (
        game
        for game in map(reviewed_game, range(GAMES_PLAYED))
        if game.loser is Color.BLACK
        and game.last_chance
        and game.last_chance.grade is Grade.BLUNDER
    )
    return min(lost, key=lambda game: abs(len(game.moves) - 26))


class Demo:
    """`say` picks the English or the Chinese of two texts."""

    def __init__(self, folder: DataFolder, say: Callable[[str, str], str]) -> None:
        self.teacher = folder.register(say("Teacher", "老师"), "demonstration", Role.TEACHER)[0]
        self.classroom = Classroom.create(self.teacher, say("Class 3A", "三年级一班"))
        roster = [
            Pupil(say(f"Pupil {number}", f"学生{numeral}"), f"{number:03}")
            for number, numeral in enumerate(NUMERALS, 1)
        ]
        cards = self.classroom.enrol(roster)
        self.pupils = [folder.sign_in(card.account.username, card.code) for card in cards]
        self.pupil = self.pupils[0]

    def play_games(self, pupil: Session) -> None:
        seeds = random.Random(self.pupils.index(pupil)).sample(range(GAMES_PLAYED), GAMES_EACH)
        for week, seed in enumerate(seeds):
            self.save(pupil, reviewed_game(seed), week)

    def save(self, pupil: Session, review: Review, week: int = 0) -> str:
        played = FIRST_DAY + timedelta(weeks=week)
        record = GameRecord.from_position(
            review.final,
            black=pupil.name,
            white=level_numbered(OPPONENT).name,
            date=str(played),
            human=Color.BLACK,
            opponent=f"level{OPPONENT}",
        )
        game_id = SavedGameStore(pupil).save(record)
        ReviewStore(pupil).save(review, game_id, Color.BLACK, played.timestamp())
        score = float(review.loser is Color.WHITE)
        RatedResultStore(pupil).record(game_id, OPPONENT, score, at=played.timestamp())
        return game_id
