import subprocess
import sys
from pathlib import Path

import pytest

from gomoku import Ending, Rules, parse_point, parse_position
from tests.commands import run_cli
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.sample_positions import FOURS, OPEN_THREE, THREATS

MAIN = Path(__file__).parents[3] / "main.py"
REPEATABLE = ("--nodes", 600, "--seed", 3, "--json")


def without_seconds(objects):
    return [{**each, "seconds": None} for each in objects]


@pytest.mark.parametrize("player", ["uct", "uct-plain:c=1.0,radius=2", "classic:depth=3", "level5"])
def test_an_analysis_has_every_key_and_repeats(player):
    first, again = (
        run_cli("analyse", "H8 I9, J10", "--player", player, *REPEATABLE).objects for _ in "12"
    )
    [analysis] = first
    assert {"move", "win_rate", "depth", "nodes", "seconds", "line", "candidates"} <= set(analysis)
    assert analysis["move"] == analysis["line"][0] == analysis["candidates"][0]["move"]
    assert 0 <= analysis["win_rate"] <= 1
    assert without_seconds(first) == without_seconds(again)


@pytest.mark.parametrize(("radius", "moves"), [("1", 8), ("3", 48), ("all", 224)])
def test_uct_lists_every_root_move_with_its_visits(radius, moves):
    [analysis] = run_cli(
        "analyse", "h8", "--player", f"uct-plain:radius={radius}", *REPEATABLE
    ).objects
    assert len(analysis["candidates"]) == moves
    assert sum(candidate["visits"] for candidate in analysis["candidates"]) == 600


@pytest.mark.parametrize("player", ["uct", "uct-plain"])
def test_a_move_without_visits_shows_no_win_rate(player):
    command = "analyse", "h8", "--player", player, "--nodes", 3, "--seed", 1
    [analysis] = run_cli(*command, "--json").objects
    assert all(0 <= each["win_rate"] <= 1 for each in analysis["candidates"])
    rows = [line.split() for line in run_cli(*command).out.partition("Best line")[2].splitlines()]
    assert {row[1] for row in rows if row[2:] == ["0"]} == {"–"}


def test_a_proved_move_has_its_win_rate_without_a_visit():
    [analysis] = run_cli("analyse", "h8a1i8a2j8a3k8a4", *REPEATABLE).objects
    best = analysis["candidates"][0]
    assert (best["visits"], best["win_rate"]) == (0, 1)


def test_a_careless_move_does_not_borrow_the_win_rate_of_the_best():
    answers = run_cli("analyse", "-", "--player", "level1", *REPEATABLE, stdin="h8i9\nh8h9\nh8g9")
    listed = [{each["move"]: each for each in it["candidates"]} for it in answers.objects]
    assert all("score" in each for moves in listed for each in moves.values())
    assert any(it["move"] not in moves for it, moves in zip(answers.objects, listed, strict=True))


@pytest.mark.parametrize("player", ["classic-plain", "classic:depth=3", "classic:solver=off"])
@pytest.mark.parametrize("moves", ["h8a1i8a2j8a3k8a4", "h8a1i8a3j8a5k8a7", "a1h8a2i8a3j8o1k8a4"])
def test_a_five_ends_the_game_even_when_the_opponent_has_a_four(player, moves):
    [analysis] = run_cli("analyse", moves, "--player", player, *REPEATABLE).objects
    assert analysis["win_rate"] > 0.99
    assert analysis["line"] == [analysis["move"]]
    assert analysis["depth"] <= 3


@pytest.mark.parametrize("book", ["on", "off"])
def test_a_book_move_says_so(book):
    out = run_cli("analyse", "h8", "--player", f"uct:book={book}", "--nodes", 10).out
    assert ("come from the opening book" in out) is (book == "on")


def test_each_line_of_input_is_answered_as_if_alone():
    lines = ["", OPEN_THREE.moves, "h8 pass"]
    together = run_cli("analyse", "-", *REPEATABLE, stdin="\r\n".join(lines)).objects
    alone = [run_cli("analyse", line, *REPEATABLE).objects[0] for line in lines]
    assert without_seconds(together) == without_seconds(alone)


def test_people_get_a_diagram_and_a_table_in_their_language():
    out = run_cli("--lang", "zh", "analyse", "h8", "--nodes", 100).out
    assert all(part in out for part in ("a b c d", "[O]", "白方下", "访问次数"))


@pytest.mark.parametrize(("player", "has_solver"), [("uct", True), ("uct-plain", False)])
def test_a_search_that_the_solver_ends_says_so(player, has_solver):
    out = run_cli("analyse", FOURS.moves, "--player", player, "--nodes", 2000, "--seed", 1).out
    assert ("Proved: a forced win" in out) is has_solver
    assert ("The threat solver found the win first" in out) is has_solver


def test_a_win_is_played_out_to_the_five():
    [solution] = run_cli("solve", THREATS.moves, "--nodes", 200_000, "--json").objects
    final = parse_position(THREATS.moves + "".join(solution["line"]))
    assert (solution["result"], final.outcome.ending) == ("win", Ending.FIVE)
    assert final.outcome.winner is THREATS.position.to_move


def test_a_renju_win_may_end_in_a_forbidden_move():
    moves = "g8 d4 i8 e5 h7 f6 h9 a1 c3"
    [solution] = run_cli("solve", moves, "--rule", "renju", "--kind", "vcf", "--json").objects
    assert solution["line"] == ["g7", "h8"]
    assert parse_position(moves + "g7", Rules("renju")).foul(parse_point("h8"))


@pytest.mark.parametrize(
    ("sample", "options", "result"),
    [
        (FOURS, ["--kind", "vcf"], "win"),
        (THREATS, ["--kind", "vcf"], "no-threat-win"),
        (THREATS, ["--nodes", 1], "unknown"),
    ],
)
def test_the_solver_has_three_answers(sample, options, result):
    [solution] = run_cli("solve", sample.moves, *options, "--json").objects
    assert (solution["result"], "line" in solution) == (result, result == "win")


@pytest.mark.parametrize("command", ["analyse", "solve"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["h8h8"], "already taken"),
        (["p1"], "off the 15x15 board"),
        (["a1b1a2b2a3b3a4b4a5"], "already over"),
        (["h8", "--size", 99], "board size"),
        (["h8", "--rule", "go"], "--rule"),
        (["h8", "--nodes", 0], "node limit"),
        (["h8", "--time", -1], "time must be"),
        (["h8", "--threads", 0], "--threads"),
        (["-"], "line 1"),
    ],
)
def test_bad_input_names_the_cause(command, arguments, cause):
    assert cause in run_cli(command, *arguments, stdin="zz\n").refusal


def test_bench_gives_speeds_and_a_steady_node_count(monkeypatch):
    import engine
    import mcts

    for package in (engine, mcts):
        monkeypatch.setattr(package.bench, "__defaults__", (500,))
    first, again = (run_cli("bench", "--json").objects[0] for _ in "12")
    assert first["nodes"] == again["nodes"] > 0
    assert first["classic_nodes_per_second"] > 0


def test_the_engine_command_wins_for_an_outside_manager():
    script = "ABOUT\nSTART 20\nINFO rule 4\nBOARD\n{}\nDONE\n".format(
        "\n".join(f"{16 + x},19,1\n{2 * x},0,2" for x in range(4))
    )
    command = [sys.executable, MAIN, "engine", "--nodes", "500"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=600)
    replies = [line for line in done.stdout.splitlines() if not line.startswith("MESSAGE")]
    assert (done.returncode, done.stderr, replies[1:]) == (0, "", ["OK", "15,19"])


def test_an_experiment_prints_its_rows_and_draws_its_chart(tmp_path, monkeypatch):
    monkeypatch.setitem(vars(EXPERIMENTS["pruning"]), "settings", (1, 2))
    rows = run_cli("experiment", "pruning", "--json", "--chart", tmp_path / "chart.svg").objects
    assert rows[1]["ordered"] < rows[1]["minimax"]
    assert "Nodes visited" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert f"{rows[1]['minimax']:,} nodes" in run_cli("experiment", "pruning").out
