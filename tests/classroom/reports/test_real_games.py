"""Reports, ratings and rewards count the same games: those that were really played."""

from dataclasses import replace

import pytest

from gomoku import Color, Seat, parse_moves, parse_position
from records import Result
from tests.school import game
from tutor.classroom.live.game import LivePlayer, LiveTerms
from tutor.classroom.live.referee import Referee
from tutor.classroom.reports.review_cache import cached_reviews
from tutor.classroom.reports.term_report import save_term_reports
from tutor.classroom.transfer import network_sync
from tutor.common.game_state import GameEnding
from tutor.data.games import SavedGameStore
from tutor.home.activity import ActivityHistory, record_finished_game
from tutor.home.badges import earned
from tutor.jobs.save_queue import SaveQueue
from tutor.play.finished_games import FinishedGameLog
from tutor.play.game import Game, GameTerms
from tutor.play.store import PlayedGameSaver
from tutor.players.game_ratings import RatedResultStore

TOP = GameTerms(opponent="level10")
NEARLY_WON = "d4a1e5a3f6a5g7a7"


def played(start, moves):
    for move in parse_moves(moves):
        start = start.play(move)
    return start


NEARLY = played(Game.new(TOP), NEARLY_WON)
WON = played(NEARLY, "h8")
UNREAL = {
    "given moves": Game.new(TOP, parse_position(NEARLY_WON)),
    "set-up stones": Game.new(TOP, parse_position(NEARLY_WON).as_setup()),
    "another opponent": played(Game.new(GameTerms(opponent="level1")), NEARLY_WON).with_players(
        "level10", Color.BLACK, 1
    ),
    "an end that was undone": NEARLY.resign().undo(),
}


def counted(school, finished, path):
    """The term report, and the numbers of rated games, of badges and of games to review."""
    pupil, queue = school.pupil(), SaveQueue()
    PlayedGameSaver(pupil, queue, record_finished_game).save(finished)
    assert queue.flush(60)
    save_term_reports(school.classroom, path / "term.html")
    lists = RatedResultStore(pupil).history(), earned(ActivityHistory.of(pupil))
    waiting = cached_reviews(school.teacher, pupil.id).waiting
    return (path / "term.html").read_text(encoding="utf-8"), [*map(len, lists), len(waiting)]


@pytest.mark.parametrize("kind", UNREAL)
def test_a_win_that_was_not_played_for_counts_nowhere(school, tmp_path, kind):
    report, counts = counted(school, played(UNREAL[kind], "h8"), tmp_path)
    assert "level 10" not in report and "Games won" not in report and counts == [0, 0, 0]


def test_a_real_win_counts_everywhere(school, tmp_path):
    report, counts = counted(school, WON, tmp_path)
    assert "level 10 of" in report and "1 / 1" in report and all(counts)


def test_help_is_said_and_is_not_rated(school, tmp_path):
    report, counts = counted(school, replace(WON, hints=1), tmp_path)
    assert "level 10" not in report and "guidance: 1 of 1" in report and counts == [0, 1, 1]


def test_an_imported_record_is_no_result(school):
    SavedGameStore(school.pupil()).save(
        game(f"{NEARLY_WON}h8", opponent="level10", date="2026-01-05")
    )
    assert FinishedGameLog(school.pupil()).real() == []


def test_the_referees_result_stands(school, tmp_path):
    loser, winner = (card.account for card in school.cards[:2])
    referee = Referee(school.teacher, lambda _id: True, lambda each: LivePlayer(each.id, each.name))
    game_id = referee.start(loser.id, winner.id, LiveTerms()).id
    referee.act(loser.id, game_id, lambda live, seat: live.answer(seat, 0, "h8"))
    referee.decide(game_id, GameEnding.resignation(Seat.OPENER))
    pupil = school.join(tmp_path / "computer")
    network_sync.sync(pupil, school.ask())
    SavedGameStore(pupil).change(game_id, result=Result.BLACK)
    network_sync.sync(pupil, school.ask())
    assert SavedGameStore(school.teacher, loser.id).load(game_id).result is Result.WHITE
    assert [each.score for each in FinishedGameLog(school.teacher, loser.id).real()] == [0]
