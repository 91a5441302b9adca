"""Games between two computers: the rules, the clocks and the records."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import Color, ForbiddenMoveError, OpeningRule, Rule, Seat
from records import Result, Termination
from storage import DiskFullError, Store, parser, plain
from tests.classroom.live.samples import GAME
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import LiveGame, LivePlayer, LiveTerms
from tutor.classroom.live.referee import Referee
from tutor.common.game_state import GameEnding
from tutor.data.games import SavedGameStore

BLACK_WINS = ("h8", "a1", "i8", "a3", "j8", "a5", "k8", "a7", "l8")


class Match:
    def __init__(self, school, terms):
        self.school, self.now = school, 0.0
        self.ids = [card.account.id for card in school.cards[:2]]
        self.here = set(self.ids)
        self.restart()
        self.id = self.referee.start(*self.ids, terms).id

    def restart(self):
        def person(pupil):
            return LivePlayer(pupil.id, pupil.name)

        teacher = self.school.teacher
        self.referee = Referee(teacher, self.here.__contains__, person, lambda: self.now)

    @property
    def game(self):
        return self.referee.game(self.id)

    def act(self, seat, action):
        return self.referee.act(self.ids[seat], self.id, action)

    def answer(self, seat, step, text):
        return self.act(seat, lambda game, own: game.answer(own, step, text))

    def play(self, *answers):
        for text in answers:
            self.answer(self.game.to_act, len(self.game.log), text)

    def records(self):
        every = [SavedGameStore(self.school.teacher, each) for each in self.ids]
        return [games.load(entry.id) for games in every for entry in games.entries()]


def test_an_events_finished_game_loses_the_name_of_an_erased_pupil(school):
    match = Match(school, LiveTerms(event="Cup"))
    match.play(*BLACK_WINS)
    school.classroom.erase(school.cards[1].account)
    match.restart()
    assert [player.name for player in match.game.players] == ["王伟", ""]
    kept = SavedGameStore(school.teacher, match.ids[0]).load(match.id)
    assert (kept.black, kept.white) == ("王伟", "")


def test_a_finished_game_goes_into_both_records_once(school):
    match, filed = Match(school, LiveTerms(event="Cup", round="2")), []
    match.referee.on_recorded.append(filed.append)
    match.play(*BLACK_WINS)
    match.answer(0, 8, "l8")  # sent again, because the reply was lost
    match.restart()
    assert match.referee.start(*match.ids, LiveTerms(), match.id) == filed[0] == match.game
    summary = [(each.result, each.human, each.event, len(each.moves)) for each in match.records()]
    assert summary == [(Result.BLACK, color, "Cup", 9) for color in Color]
    assert len(filed) == 1


def test_turns_and_forbidden_points_are_enforced(school):
    match = Match(school, LiveTerms(Rule.RENJU))
    match.play("h8", "a1", "i8", "a3", "j9", "a5", "j10", "a7")
    for seat, step in ((1, 8), (0, 7), (0, 9)):
        with pytest.raises(LiveError, match="not your turn"):
            match.answer(seat, step, "o15")
    with pytest.raises(ForbiddenMoveError):
        match.play("j8")
    assert len(match.game.log) == 8


def test_a_swap_changes_the_colours_and_the_record_keeps_the_opening(school):
    match = Match(school, LiveTerms(opening=OpeningRule.SWAP2))
    match.play(*BLACK_WINS[:3], "black", *BLACK_WINS[3:])
    assert match.game.verdict == GameEnding(Seat.CHOOSER, Termination.FIVE)
    opener, chooser = match.records()
    assert (opener.human, chooser.human, opener.result) == (Color.WHITE, Color.BLACK, Result.BLACK)
    assert opener.opening_log == (*BLACK_WINS[:3], "black")


@given(st.sampled_from(OpeningRule), st.randoms(), st.integers(0, 18))
def test_a_game_cut_off_anywhere_in_an_opening_is_stored_and_recorded(rule, chance, length):
    game = LiveGame(GAME.id, GAME.players, LiveTerms(Rule.RENJU, opening=rule), "2030")
    while len(game.log) < length and (answers := game.state.opening.answers()):
        game = game.answer(game.to_act, len(game.log), chance.choice(answers))
    again = parser(LiveGame)(plain(game))
    assert (again.position, again.to_act) == (game.position, game.to_act)
    assert game.resign(Seat.OPENER).record(Seat.OPENER).moves == game.position.moves


def test_the_host_keeps_the_clock_through_a_pause_and_a_pulled_cable(school):
    match = Match(school, LiveTerms(seconds=60, increment=5))
    match.now = 20
    match.play("h8")
    match.now = 30
    match.referee.pause(True)
    with pytest.raises(LiveError, match="paused"):
        match.play("a1")
    match.now = 1000
    match.referee.pause(False)
    assert [match.game.state.clock.left(seat) for seat in Seat] == [45, 50]
    match.here.remove(match.ids[1])
    match.referee.refresh(match.id)
    match.now = 1049
    match.referee.tick()
    assert match.game.verdict is None
    match.now = 1051
    match.play("a1")
    assert (match.game.log, match.game.verdict) == (("h8",), GameEnding(0, Termination.TIME))


def test_the_record_keeps_each_moves_time_through_a_restart(school):
    match = Match(school, LiveTerms(seconds=60, increment=5))
    match.now = 20
    match.play("h8")
    match.restart()
    match.act(1, LiveGame.resign)
    assert [each.tree.note(1).properties for each in match.records()] == [(("BL", ("45.0",)),)] * 2


@pytest.mark.parametrize("restarts", [True, False])
def test_after_the_host_was_away_the_clock_waits_for_both_players(school, restarts):
    match = Match(school, LiveTerms(seconds=60))
    match.play("h8")
    match.here.clear()
    match.restart() if restarts else match.referee.refresh(match.id)
    match.here.add(match.ids[0])
    match.referee.refresh(match.id)
    match.now = 500
    match.referee.tick()
    match.here.add(match.ids[1])
    match.referee.refresh(match.id)
    assert (match.game.log, match.game.verdict) == (("h8",), None)
    match.now = 561
    match.referee.tick()
    assert [each.termination for each in match.records()] == [Termination.TIME] * 2


def test_a_draw_is_offered_once_a_move_and_needs_both(school):
    match = Match(school, LiveTerms())
    match.act(0, LiveGame.offer_draw)
    match.act(1, LiveGame.decline_draw)
    with pytest.raises(LiveError, match="already offered"):
        match.act(0, LiveGame.offer_draw)
    match.play("h8")
    match.act(0, LiveGame.offer_draw)
    match.play("a1")
    assert match.act(1, LiveGame.offer_draw).verdict is None  # the move had declined it
    match.act(0, LiveGame.offer_draw)
    assert [each.result for each in match.records()] == [Result.DRAW] * 2


@pytest.mark.parametrize("event", ["", "Cup"])
def test_a_pupil_calls_off_only_a_friendly_game_whose_opponent_has_gone(school, event):
    match = Match(school, LiveTerms(event=event))
    match.play("h8")
    for gone in [None, match.ids[1]] if event else [None]:
        match.here.discard(gone)
        with pytest.raises(LiveError, match="Only the teacher"):
            match.act(0, match.referee.call_off)
    match.here.discard(match.ids[1])
    if not event:
        match.act(0, match.referee.call_off)
    match.referee.call_off_friendlies()
    assert [each.result for each in match.records()] == ([] if event else [None, None])


@pytest.mark.parametrize("event", ["", "Cup"])
def test_days_later_only_an_events_game_is_still_waiting(school, monkeypatch, event):
    monkeypatch.setattr("tutor.classroom.live.referee.now", lambda: "2020-01-01 09:00:00")
    match = Match(school, LiveTerms(event=event))
    match.play("h8")
    match.restart()
    assert match.referee.is_playing(match.ids[0]) == bool(event)
    match.restart()
    assert (match.game is None, len(match.records())) == ((False, 0) if event else (True, 2))


def test_a_move_that_cannot_be_saved_is_not_played_and_filing_is_tried_again(school, monkeypatch):
    def fail(*_arguments):
        raise DiskFullError("full")

    match = Match(school, LiveTerms())
    match.play(*BLACK_WINS[:-1])
    with monkeypatch.context() as patch, pytest.raises(DiskFullError):
        patch.setattr(Store, "write", fail)
        match.play("l8")
    assert match.game.verdict is None
    with monkeypatch.context() as patch:
        patch.setattr(SavedGameStore, "save", fail)
        match.play("l8")
    assert match.records() == []
    match.restart()
    match.referee.tick()
    assert len(match.records()) == 2
