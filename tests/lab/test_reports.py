"""A report names the command that repeats it, and that command does."""

import csv
import shlex
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from gomoku import Limit, Position, Rules, parse_position
from tests.boards import setup
from tests.commands import run_cli
from tutor.lab.evaluation_breakdown import evaluate
from tutor.lab.matches.background_tournament import ArenaFormat, ArenaSettings
from tutor.lab.matches.game import play_game
from tutor.lab.matches.results import games_csv
from tutor.lab.matches.tournament import Sweep
from tutor.lab.page_reports import arena_report, evaluation_report
from tutor.lab.sample_positions import EARLY, ENDGAME
from tutor.players import parse_player


def read_csv(text):
    return list(csv.DictReader(text.splitlines()))


@pytest.mark.parametrize(
    "words",
    [
        ["steps", EARLY.moves, "--step", "9", "--seed", "4"],
        ["steps", "", "--player", "classic:depth=2,width=2", "--node", "h8"],
        ["steps", ENDGAME.moves, "--size", "7", "--player", "uct-plain", "--step", "41"],
        ["evaluate", "h8i9h9", "--rule", "renju", "--evaluation", "static"],
    ],
)
def test_the_command_in_a_table_repeats_its_report(words, tmp_path):
    run_cli(*words, "--report", tmp_path / "table.csv")
    run_cli(*words, "--report", tmp_path / "first.html")
    [command] = {
        row["command"] for row in read_csv((tmp_path / "table.csv").read_text("utf-8-sig"))
    }
    run_cli(*shlex.split(command)[1:], "--report", tmp_path / "again.html")
    assert (tmp_path / "again.html").read_bytes() == (tmp_path / "first.html").read_bytes()


def test_a_trees_picture_holds_its_nodes_its_command_and_its_seed(tmp_path):
    [tree] = run_cli("steps", EARLY.moves, "--json", "--report", tmp_path / "tree.SVG").objects
    texts = list(ElementTree.parse(tmp_path / "tree.SVG").getroot().itertext())
    assert {node["name"] for node in tree["nodes"]} <= set(texts)
    assert texts[0].startswith(f"gomoku-tutor steps {EARLY.moves} ") and "Seed 1" in texts[1]


def test_a_trees_values_are_numbers_in_a_spreadsheet(tmp_path):
    run_cli("steps", EARLY.moves, "--report", tmp_path / "tree.csv")
    best, *_others = read_csv((tmp_path / "tree.csv").read_text("utf-8-sig"))
    assert best["Value"].lstrip("-").isdecimal()


def test_a_typed_trees_values_are_numbers_too(tmp_path):
    run_cli("textbook", "steps", "tree", "[-2.5, -3]", "--report", tmp_path / "tree.csv")
    rows = read_csv((tmp_path / "tree.csv").read_text("utf-8-sig"))
    assert [row["Value"] for row in rows] == ["-2.5", "-3"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--player", "level3"], "only UCT"),
        (["--report", "tree.pdf"], ".html, .svg, .csv"),
        (["--node", "a1a2"], "no node a1a2"),
        (["--player", "uct-plain", "--node", "a1a2"], "no node a1a2"),
        (["--player", "uct", "--step", "9999"], "at most 8000"),
    ],
)
def test_bad_input_names_its_cause(words, cause):
    result = run_cli("steps", "h8", *words)
    assert result.status == 2 and cause in result.err


@pytest.mark.parametrize("kind", ArenaFormat)
def test_the_arenas_command_plays_the_same_games(kind, tmp_path, monkeypatch):
    players = [parse_player("uct-plain:radius=1"), parse_player("uct-plain:c=0.5")]
    plan = ArenaSettings(kind, players, Limit(nodes=20), games=2, sweep=Sweep("c", ("0.1", "2")))
    event = plan.tournament(parse_position("d4", Rules(size=7)), seed=5)
    for scheduled in event.schedule:
        event.add(play_game(scheduled))
    *before, command = arena_report(event, plan, 5).commands
    monkeypatch.chdir(tmp_path)
    for _echo, moves, _into, name in map(str.split, before):
        (tmp_path / name).write_text(moves)
    run_cli(*shlex.split(command)[1:], "--csv", "games.csv")
    again, first = (
        read_csv(text) for text in ((tmp_path / "games.csv").read_text(), games_csv(event).decode())
    )
    assert [row["moves"] for row in again] == [row["moves"] for row in first] != []


def test_a_set_up_position_gets_no_false_command_and_text_stays_text(tmp_path):
    position = setup(black="h8i8", white="a1")
    report = evaluation_report(evaluate(position, "learned"), position, "learned")
    replace(report, notes=["<b>bot</b>"]).save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "No command can name" in page and "gomoku-tutor" not in page and "<b>" not in page
    assert evaluation_report(evaluate(Position(), "learned"), Position(), "learned").commands
