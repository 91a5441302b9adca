import csv

import pytest

from records import read_games
from tests.commands import run_cli
from tests.fake_engine import player

ROW, SCATTER = player("row"), player("scatter")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("tutor.players.gomocup.outside_engine.SETTLE_SECONDS", 0)


def read_rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_each_opening_is_played_with_both_colours(tmp_path):
    openings, out = tmp_path / "openings.txt", tmp_path / "games.csv"
    openings.write_text("h8i9\n# a comment\n\nk10\n")
    arguments = ["--games", 4, "--openings", openings, "--csv", out, "--json"]
    [result] = run_cli("match", ROW, SCATTER, *arguments).objects
    assert [result[key] for key in ("games", "wins", "losses", "draws")] == [4, 4, 0, 0]
    assert result["score"] == 1
    assert 0 < result["elo_low"] < result["elo"] < result["elo_high"]
    assert [(row["opening"], row["result"]) for row in read_rows(out)] == [
        ("h8i9", "black"),
        ("h8i9", "white"),
        ("k10", "black"),
        ("k10", "white"),
    ]


def test_parallel_games_are_the_same_games(tmp_path):
    def games(jobs):
        out = tmp_path / f"{jobs}.csv"
        run_cli("match", SCATTER, ROW, "--games", 3, "--seed", 5, "--jobs", jobs, "--csv", out)
        return [row["moves"] for row in read_rows(out)]

    in_turn = games(1)
    assert len(in_turn) == 3
    assert games(2) == in_turn


@pytest.mark.parametrize(
    ("habit", "cause"),
    [
        ("crash", "crash"),
        ("occupied", "illegal-move"),
        ("off-board", "illegal-move"),
        ("refuse", "refusal"),
    ],
)
def test_a_faulty_engine_loses_its_games_and_the_match_goes_on(habit, cause):
    result = run_cli("match", player(habit), SCATTER, "--games", 2, "--json")
    [summary] = result.objects
    assert (summary["losses"], summary["forfeits"]) == (2, {cause: 2})
    assert result.err.count("is forfeited") == 2


def test_a_round_robin_ranks_the_players():
    rows = run_cli("tournament", player("crash"), SCATTER, ROW, "--games", 2, "--json").objects
    assert [(row["player"].split()[-1], row["wins"]) for row in rows] == [
        ("row", 4),
        ("scatter", 2),
        ("crash", 0),
    ]


def test_a_sweep_has_a_line_for_each_value():
    arguments = ["time", "0.1", "0.2", "--against", SCATTER, "--games", 2, "--json"]
    rows = run_cli("sweep", ROW, *arguments).objects
    assert [(row["player"].split()[-1], row["wins"]) for row in rows] == [
        ("time=0.1", 2),
        ("time=0.2", 2),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cmd:no-such-engine-here", ROW], "cannot find a program"),
        (["chess", ROW], "unknown player"),
        ([ROW, ROW, "--games", 0], "--games"),
        ([ROW, ROW, "--time", "nan"], "the time must be"),
        ([ROW, ROW, "--csv", "no/such/folder/games.csv"], "does not exist"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, cause):
    assert cause in run_cli("match", *arguments).refusal


@pytest.mark.parametrize("rule", ["swap", "soosyrv8"])
def test_our_players_make_their_own_openings(rule, tmp_path):
    out = tmp_path / "games.sgf"
    arguments = ["--games", 2, "--seed", 1, "--opening-rule", rule, "--sgf", out, "--json"]
    [result] = run_cli("match", "level2", "level2", *arguments).objects
    games = list(read_games(out.read_bytes()))
    assert result["games"] == len(games) == 2
    assert all(game.opening.rule == rule and game.opening.turn is None for game in games)
    openers = {(game.black, game.white)[game.opening.black] for game in games}
    assert len(openers) == 2


def test_outside_engines_play_swap2(tmp_path):
    out = tmp_path / "games.sgf"
    arguments = ["--games", 2, "--opening-rule", "swap2", "--sgf", out, "--json"]
    [result] = run_cli("match", ROW, SCATTER, *arguments).objects
    assert result["wins"] == 2
    assert {game.opening_log for game in list(read_games(out.read_bytes()))} == {
        ("j6", "j5", "m3", "black")
    }


@pytest.mark.parametrize("habit", ["off-board", "occupied", "drop"])
def test_a_wrong_swap2_opening_loses(habit):
    arguments = ["--games", 1, "--opening-rule", "swap2", "--json"]
    [result] = run_cli("match", player(habit), SCATTER, *arguments).objects
    assert result["losses"] == 1


def test_outside_engines_know_no_other_opening_rule():
    result = run_cli("match", ROW, "level1", "--games", 2, "--opening-rule", "rif")
    assert "swap2 is the only opening rule" in result.refusal
