import re
from dataclasses import replace

import pytest

from gomoku import parse_position
from records import GameRecord, to_sgf
from tests.coach.games import IGNORED_THREE, SAVEABLE
from tests.commands import run_cli

RECORD = GameRecord.from_position(parse_position(IGNORED_THREE), black="Ana", white="小明")


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text(to_sgf(RECORD), encoding="utf-8")
    return path


def test_json_has_every_move(game):
    (result,) = run_cli("review", game, "--json").objects
    assert result["accuracy"]["black"] > result["accuracy"]["white"]
    assert [move["number"] for move in result["moves"]] == list(range(1, 10))
    assert "".join(move["move"] for move in result["moves"]) == IGNORED_THREE
    ignored = result["moves"][5]
    assert ignored["grade"] in ("mistake", "blunder")
    assert (ignored["concepts"], ignored["win_rate"]) == (["three"], 0)
    assert "open three" in ignored["text"]
    assert ignored["best"] != "c3"
    proved = IGNORED_THREE[: IGNORED_THREE.index("k8")] + "".join(ignored["proof"]["line"])
    assert parse_position(proved).outcome.winner == ignored["proof"]["winner"]


def test_a_win_rate_is_what_analyse_gives(game):
    (result,) = run_cli("review", game, "--json").objects
    for number, moves in ((1, "h8"), (3, "h8h9i8")):
        analyse = ("analyse", moves, "--player", "classic", "--json", "--seed", 1, "--nodes")
        limits = (20_000, 60_000, 200_000)
        values = [run_cli(*analyse, nodes).objects[0]["win_rate"] for nodes in limits]
        opponents = 1 - result["moves"][number - 1]["win_rate"]
        assert min(abs(opponents - value) for value in values) < 0.001


def test_json_shows_why_in_the_audiences_words(game):
    (result,) = run_cli("review", game, "--json", "--audience", "beginner").objects
    for move in result["moves"]:
        assert ("why" in move) == (move["grade"] not in ("best", "good") and bool(move["text"]))
        assert not move["neutral"] or (move["grade"], move["saves"]) == ("good", [])
    why = result["moves"][5]["why"]
    assert (why["proved"], why["instead"], len(why["steps"])) == (True, False, 3)
    assert why["steps"][0]["text"].endswith("an open four. White cannot block both ends.")
    assert result["moves"][7]["neutral"]
    assert not re.search("VC[FT]|%", run_cli("review", game, "--audience", "beginner").out)


def test_json_shows_a_missed_win_instead_of_the_move(tmp_path):
    (tmp_path / "game.txt").write_text("c2h8d2i9e2h10a15")
    missed = run_cli("review", tmp_path / "game.txt", "--json").objects[0]["moves"][-1]
    assert missed["why"]["instead"]
    assert missed["why"]["steps"][0]["move"] == missed["best"]


def test_a_second_run_reads_the_stored_review_in_any_language(game, monkeypatch):
    first = run_cli("review", game, "--json").objects
    monkeypatch.setattr("tutor.cli.review.review_game", None)
    assert run_cli("review", game, "--json").objects == first
    text = run_cli("--lang", "zh", "review", game).out
    assert "黑方有活三" in text


def test_a_key_moment_is_printed_with_its_board_and_its_line(tmp_path):
    (tmp_path / "game.txt").write_text(SAVEABLE)
    text = run_cli("review", tmp_path / "game.txt").out
    assert "[O]" in text
    assert "   1. Black plays" in text


def test_a_folder_is_reviewed_past_a_bad_file(game):
    (game.parent / "bad.sgf").write_text("(;GM[4]SZ[15];B[hh];W[hh])")
    (game.parent / "class").mkdir()
    (game.parent / "class" / "short.txt").write_text("h8i9")
    result = run_cli("review", game.parent, "--json")
    assert [each["file"][-9:] for each in result.objects] == [str(game)[-9:], "short.txt"]
    assert "bad.sgf" in result.err


def test_the_page_stands_alone_and_keeps_names_as_text(game, tmp_path):
    record = GameRecord.from_position(parse_position(SAVEABLE), white=RECORD.white)
    hostile = replace(record, black="<script>alert(1)</script>")
    game.write_text(to_sgf(hostile) + to_sgf(GameRecord()), encoding="utf-8")
    assert run_cli("review", game, "--html", tmp_path / "out.html").status == 0
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert "小明" in page
    assert "<li>Black plays" in page
    assert page.count("<svg") >= 4
    assert not re.search(r'<script|<link|src=|href="[^#]|url\(', page)


def test_bad_input_is_refused_in_one_line(game, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "missing.sgf" in run_cli("review", tmp_path / "missing.sgf").refusal
    assert "no records" in run_cli("review", tmp_path / "empty").refusal
    assert "does not exist" in run_cli("review", game, "--html", tmp_path / "no" / "a.html").refusal
    assert "replace an input" in run_cli("review", game, "--html", game).refusal


def test_a_data_folder_that_cannot_be_used_does_not_stop_a_review(game):
    assert run_cli("--data-dir", game / "inside", "review", game, "--json").objects
