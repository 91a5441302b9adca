"""What stands beside a score: its verdict, the time, forfeits and overruns."""

from gomoku import Limit, Position, parse_position
from tutor.lab.matches.game import PlayedGame
from tutor.lab.matches.results import games_table, result_data, result_notes, standings_table
from tutor.lab.matches.tournament import match_players, round_robin
from tutor.players import OutsideEngineError, parse_player

BLACK_WINS = parse_position("a1b1a2b2a3b3a4b4a5")
WHITE_WINS = parse_position("o1b1a2b2a3b3a4b4o9b5")
TENTH = Limit(0.1)


def match(wins=0, losses=0, crashes=0, seconds=(0.1, 0.1), limit=TENTH):
    """The results are the first player's, and the crashes the second's."""
    players = match_players(map(parse_player, ("cmd:one", "cmd:two")), limit)
    results = "w" * wins + "l" * losses + "c" * crashes
    tournament = round_robin(players, len(results), [Position()])
    for scheduled, result in zip(tournament.schedule, results, strict=True):
        is_black = scheduled.black.name == "one"
        times = (seconds if is_black else seconds[::-1]) * 2
        final, forfeit = BLACK_WINS if is_black == (result == "w") else WHITE_WINS, None
        if result == "c":
            final, forfeit = BLACK_WINS.rewind(5 if is_black else 4), OutsideEngineError("gone")
        tournament.add(PlayedGame(scheduled, final, times, forfeit))
    return tournament


def test_a_verdict_needs_its_interval():
    assert result_notes(match(13, 7)) == ["Undecided: these games do not show which is stronger."]
    assert result_notes(match(5, 15)) == ["two is stronger in these conditions."]


def test_forfeits_are_in_the_score_but_not_in_the_verdict():
    tournament = match(1, 1, crashes=18)
    first, second = map(result_data, tournament.standings())
    assert (first["wins"], first["played_out"]["wins"], first["verdict"]) == (19, 1, "undecided")
    assert second["forfeits"] == {"crash": 18}
    assert "Forfeited by two: crash ×18" in result_notes(tournament)[1]
    assert [row[-1] for row in games_table(tournament)[-2:]] == [
        "White forfeits: crash",
        "Black forfeits: crash",
    ]


def test_equal_nodes_show_unequal_times():
    tournament = match(1, 1, seconds=(0.02, 0.1), limit=Limit(nodes=500))
    assert [row[5] for row in standings_table(tournament)] == ["Time a move", "0.02 s", "0.1 s"]
    assert result_notes(tournament)[1:] == ["two took 5.0 times as long for a move as one."]


def test_only_a_clearly_late_move_is_an_overrun():
    notes = result_notes(match(1, 1, seconds=(0.12, 0.6)))
    assert [note for note in notes if "overran" in note] == [
        "two overran its time on 4 of 4 moves, and took up to 0.6 s."
    ]
