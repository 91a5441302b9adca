import time
from xml.etree import ElementTree

import pytest

from gomoku import GomokuError, Position, Rules, parse_position
from tests.fake_engine import player
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.export.chart.svg import chart_svg
from tutor.export.tables import csv_bytes
from tutor.lab.matches.background_tournament import Arena, ArenaFormat, ArenaSettings, save_games
from tutor.lab.matches.openings import level_openings
from tutor.lab.matches.results import games_csv, standings_data, strength_chart
from tutor.lab.matches.tournament import Sweep
from tutor.players import PlayerSpec, parse_player

PLAYERS = [parse_player(player("row")), parse_player(player("scatter"))]


def wait(arena, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        arena.poll()


def test_a_match_pauses_stops_and_resumes_to_the_last_game():
    arena = Arena(ArenaSettings(ArenaFormat.MATCH, PLAYERS, games=4).tournament(Position()))
    arena.resume()
    wait(arena, lambda: arena.live)
    arena.pause()
    time.sleep(1)
    arena.poll()
    assert arena.is_paused
    assert len(arena.tournament.played) <= 1
    arena.close()
    wait(arena, lambda: not arena.is_running)
    assert arena.tournament.remaining
    arena.resume()
    wait(arena, lambda: not arena.is_running)
    assert (sorted(arena.tournament.played), arena.error, arena.live) == ([1, 2, 3, 4], None, {})

    session = DataFolder.open().guest()
    for _twice in range(2):
        ids = save_games(session, arena.tournament.games)
    assert len(SavedGameStore(session).entries()) == 4
    assert SavedGameStore(session).load(ids[0]).played() == arena.tournament.games[0].final


def test_watched_games_have_a_level_opening_and_both_colours():
    position = parse_position("h8h9i8i10g8")
    there, back = ArenaSettings(players=PLAYERS).tournament(position, 1).schedule
    assert there.opening == back.opening == level_openings(Rules(), 1, 1)[0]
    assert (there.black, there.white) == (back.white, back.black)
    chosen = ArenaSettings(players=PLAYERS, watches_position=True).tournament(position)
    assert [scheduled.opening for scheduled in chosen.schedule] == [position] * 2


@pytest.mark.parametrize(
    ("sweep", "cause"),
    [(Sweep("time", ("soon",)), "not a number"), (Sweep("c", ("11",)), "from 0 to 10")],
)
def test_a_bad_sweep_is_refused(sweep, cause):
    with pytest.raises(GomokuError, match=cause):
        ArenaSettings(ArenaFormat.SWEEP, sweep=sweep).tournament(Position())


def test_a_bots_name_stays_text_in_every_export():
    plan = ArenaSettings(
        ArenaFormat.MATCH, [PlayerSpec("cmd", command="=1+<b>"), PLAYERS[0]], cluster="unused"
    )
    event = plan.tournament(Position())
    assert b"'=1+<b>," in csv_bytes(standings_data(event))
    assert games_csv(event).startswith(b"game,black,white,")
    svg = ElementTree.fromstring(chart_svg(strength_chart(event)))
    assert "Score of =1+<b>" in svg.itertext()
