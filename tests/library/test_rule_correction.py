"""Importing again, and correcting the rule of games that are here already."""

from dataclasses import replace

import pytest

from gomoku import Rule
from records import ReadOptions, Result, Termination, parse_sgf
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.jobs.engine_worker import JobContext
from tutor.library.bulk_actions import correct_rules, import_games

DOUBLE_THREE = "f6 o1 g6 o3 h7 o5 h8 o7 h6"
DOUBLE_FOUR = "e8 a1 f8 a3 g8 a5 h9 a7 h10 a9 h11 a11 h8"
OVERLINE = "c3 a1 d3 a3 e3 a5 g3 a7 h3 a9 f3"


@pytest.fixture
def games(tmp_path):
    return SavedGameStore(DataFolder.open(tmp_path / "data").guest())


def bring(games, source, rule=None):
    return import_games(JobContext(), games, source, ReadOptions(rule))


@pytest.mark.parametrize("text", [DOUBLE_THREE, DOUBLE_FOUR, OVERLINE])
def test_a_second_import_corrects_the_rule_and_the_result(games, text):
    first = bring(games, text)
    before = games.load(first.first)
    second = bring(games, text, Rule.RENJU)
    assert (second.added, second.duplicates, second.corrected) == (0, 1, 1)
    game = games.load(first.first)
    assert (game.result, game.termination) == (Result.WHITE, Termination.FORBIDDEN_MOVE)
    # A rule that was only assumed corrects nothing.
    third = bring(games, text)
    assert (third.added, third.corrected, third.assumed) == (0, 0, {})
    assert bring(games, text, Rule.FREESTYLE).added == 0
    assert [games.load(entry.id) for entry in games.entries()] == [before]


def test_a_game_that_an_earlier_release_misread_is_not_added_again(games):
    text = "(;CP[校赛]SW[False]PB[甲]PW[乙]RE[议和];B[hh];W[ii])"
    misread = replace(parse_sgf(text), event="", result=None).with_rule(Rule.FREESTYLE)
    list(games.add_new([misread]))
    assert (bring(games, text).corrected, [e.rule for e in games.entries()]) == (1, [Rule.RENJU])


def test_only_games_with_no_rule_are_asked_about(games, tmp_path):
    (tmp_path / "a.sgf").write_text("(;RU[Renju];B[aa])(;B[zz])(;B[bb])(;SW[False];B[cc])")
    (tmp_path / "b.txt").write_bytes(b"")
    (tmp_path / "c.txt").write_text("d12")
    report = bring(games, [tmp_path / name for name in ("a.sgf", "b.txt", "c.txt")])
    asked = [str(games.load(each).moves[0]) for each in report.assumed[Rule.FREESTYLE]]
    assert (asked, report.added, report.lost) == (["b14", "d12"], 4, 2)


def test_a_stated_result_stays_and_a_played_game_keeps_its_rule(games):
    game = parse_sgf("(;RE[B+R];B[hh])")
    ids = [games.save(game), games.save(replace(game, opponent="uct"))]
    assert correct_rules(JobContext(), games, dict.fromkeys(ids, Rule.RENJU)) == 1
    assert [games.load(each).rules.rule for each in ids] == [Rule.RENJU, Rule.FREESTYLE]
    assert games.load(ids[0]).result is Result.BLACK


def test_nameless_games_are_numbered_and_a_correction_keeps_their_order(
    games, tmp_path, monkeypatch
):
    (tmp_path / "cup.sgf").write_text("(;B[hh])(;B[ii])(;B[jj])")
    bring(games, [tmp_path / "cup.sgf"])
    oldest_first, saved = games.entries()[::-1], []
    titles = {entry.title: str(entry.moves[0]) for entry in oldest_first}
    assert titles == {"cup": "h8", "cup (2)": "i7", "cup (3)": "j6"}
    monkeypatch.setattr(games, "save", lambda _record, game_id: saved.append(game_id))
    correct_rules(JobContext(), games, {entry.id: Rule.RENJU for entry in oldest_first})
    assert saved == [entry.id for entry in oldest_first]
