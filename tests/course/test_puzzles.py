import random
from collections import Counter
from dataclasses import replace
from itertools import islice
from statistics import mean

import pytest
from click.testing import CliRunner

from engine import Solver
from gomoku import (
    SYMMETRIES,
    Color,
    Limit,
    ProofError,
    Rule,
    Rules,
    ShapeKind,
    Verdict,
    format_moves,
    parse_moves,
    parse_point,
    parse_position,
)
from tests.commands import run_cli
from training.puzzles.__main__ import main as miner
from training.puzzles.miner import puzzle_id
from training.puzzles.position_to_puzzle import Finisher, verify
from tutor.common.concepts import RENJU_ONLY, TACTICAL, Concept
from tutor.common.errors import UnusableMaterialError
from tutor.common.stored_forms import proof_to_text
from tutor.common.threats import shapes_on_board
from tutor.course.exercise_flow import ExerciseInProgress, ExerciseStatus
from tutor.course.exercises import Attempt, ExerciseGoal
from tutor.course.judge import judge_move
from tutor.course.puzzle_picker import RETURN_AFTER, SETTLED_AFTER, PuzzlePicker, choose
from tutor.course.puzzles import Puzzle, matching, read_puzzles, shipped
from tutor.data.folder import DataFolder


def tried(puzzle, solved, at=0):
    return Attempt(puzzle.id, puzzle.themes, solved, at=at, rating=puzzle.rating)


def choices(attempts, count=60):
    chance, puzzles = random.Random(1), matching(Rule.FREESTYLE)
    return [choose(puzzles, attempts, chance) for _ in range(count)]


def test_the_collection_is_large_and_varied():
    puzzles = shipped()
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    assert len(puzzles) >= 1000
    assert sum(puzzle.rating < 800 and puzzle.stones <= 16 for puzzle in puzzles) >= 500
    assert sum(puzzle.rating >= 1400 for puzzle in puzzles) >= 400
    assert min(themes[concept] for concept in TACTICAL) >= 30
    for rule in Rule:
        possible = {each for each in TACTICAL if rule is Rule.RENJU or each not in RENJU_ONLY}
        assert {theme for puzzle in matching(rule) for theme in puzzle.themes} == possible
        kinds = {"win", "defend", "threat", "attack-or-block", "which-end"}
        kinds |= {"forbidden"} if rule is Rule.RENJU else set()
        assert {puzzle.kind for puzzle in matching(rule)} == kinds
    assert 3 * sum(puzzle.goal is not ExerciseGoal.WIN for puzzle in puzzles) >= len(puzzles)


def test_the_listed_puzzles_are_distinct_and_their_lines_end_as_promised():
    listed = run_cli("puzzles", "list", "--json").objects
    assert len({each["id"] for each in listed}) == len(listed) == len(shipped())
    for each in listed:
        assert each.keys() >= {"id", "rule", "position", "themes", "rating", "line"}
        assert each["line"][0] in each["answers"]
        if each["goal"] not in ("win", "defend", "which-end"):
            continue
        position = final = parse_position(each["position"], Rules(each["rule"]))
        for move in parse_moves("".join(each["line"])):
            final = final.play(move, allow_forbidden=True)
        winner = final.outcome and final.outcome.winner
        assert winner is (position.to_move if each["goal"] == "win" else None)


def test_an_id_is_the_same_under_every_symmetry():
    position = shipped()[500].exercise().position
    assert len({puzzle_id(symmetry.position(position)) for symmetry in SYMMETRIES}) == 1


def test_the_list_can_be_narrowed():
    assert len(run_cli("puzzles", "list", "--theme", "trap").out.splitlines()) > 30
    assert run_cli("puzzles", "list", "--theme=trap", "--rule=standard", "--json").objects == []
    assert "trap" in run_cli("puzzles", "list", "--theme", "magic").refusal


def test_every_proof_holds_against_the_rules_alone():
    for puzzle in shipped():
        verify(puzzle)
    one, other = matching(theme=Concept.VCT)[:2]
    with pytest.raises(ProofError):
        verify(replace(one, proof=other.proof))


def test_after_each_listed_defence_the_solver_rules_out_a_win_by_threats():
    solver = Solver()
    for puzzle in (each for each in shipped() if each.goal is ExerciseGoal.DEFEND):
        exercise = puzzle.exercise()
        for answer in exercise.answers:
            solution = solver.solve(exercise.position.play(answer), Limit(nodes=1_000_000))
            assert solution.verdict is Verdict.NO_THREAT_WIN, puzzle.id


def test_following_the_hints_solves_a_puzzle():
    for puzzle in shipped()[::10]:
        practice = ExerciseInProgress(puzzle.exercise())
        while practice.state is ExerciseStatus.ASKING:
            move = practice.question.answers[0]
            practice.play(move, judge_move(practice.question, move))
        assert practice.state is ExerciseStatus.SOLVED, puzzle.id


def test_every_winning_move_is_accepted():
    solver, others = Solver(), 0
    for puzzle in [each for each in shipped() if each.goal is ExerciseGoal.WIN][::60]:
        exercise = puzzle.exercise()
        if exercise.proof.plies == 1:  # A five that is not taken is always wrong.
            continue
        for move, solution in solver.winning_moves(exercise.position, Limit(nodes=300)).items():
            if solution.proof and move != exercise.answers[0] and others < 25:
                assert move in exercise.answers, (puzzle.id, move)
                assert judge_move(exercise, move).right, (puzzle.id, move)
                others += 1
    assert others >= 10


def test_the_choice_follows_the_rating():
    strong = [tried(puzzle, True, at) for at, puzzle in enumerate(matching(Rule.RENJU)[-20:])]
    weak = [tried(puzzle, False, at) for at, puzzle in enumerate(matching(Rule.RENJU)[:20])]
    easy, first, hard = (mean(each.rating for each in choices(past)) for past in (weak, [], strong))
    assert easy + 80 < first < hard - 400


def test_the_choice_leans_to_weak_concepts():
    def share(solved):
        past = [Attempt(f"lesson-{n}", (Concept.INITIATIVE,), solved) for n in range(5)]
        return sum(Concept.INITIATIVE in each.themes for each in choices(past, 300))

    assert share(solved=False) > 1.5 * share(solved=True)


def test_a_solved_puzzle_stays_away_and_a_missed_one_comes_back():
    solved, missed, fresh = puzzles = matching(theme=Concept.FIVE)[:3]
    past, chance = [tried(solved, True), tried(missed, False, 1)], random.Random(1)
    assert choose(puzzles, past, chance) is fresh
    past += [tried(fresh, True, 2)] * RETURN_AFTER
    assert choose(puzzles, past, chance) is missed
    assert choose(puzzles, [*past, tried(missed, True, 3)], chance) is solved


def test_the_picker_rates_only_a_first_attempt_and_never_runs_dry():
    picker = PuzzlePicker(DataFolder.open().guest(), seed=1)
    puzzle = picker.next(Rule.STANDARD)
    picker.note(tried(puzzle, False))
    rating = picker.rating
    assert rating < 600 and picker.missed() == [puzzle] and not picker.is_rated(puzzle)
    picker.note(tried(puzzle, True, 1))
    assert picker.rating == rating and picker.missed() == []
    fives = [each for each in matching(Rule.RENJU, Concept.FIVE) if each.is_easy]
    offered = [picker.next(Rule.RENJU, Concept.FIVE) for _ in range(len(fives) + 1)]
    assert set(offered[:-1]) == set(fives)
    with pytest.raises(UnusableMaterialError, match="no puzzle of this kind"):
        picker.next(Rule.FREESTYLE, Concept.TRAP)


def test_a_beginner_sees_only_easy_puzzles_until_they_are_too_easy():
    picker = PuzzlePicker(DataFolder.open().guest(), seed=1)
    for rule in Rule:
        assert all(picker.next(rule, topic).is_easy for topic in [None, *picker.topics(rule)])
    rush = list(islice(picker.rush(Rule.FREESTYLE), 25))
    assert len(set(rush)) == 25 and all(puzzle.is_easy for puzzle in rush)
    assert mean(each.rating for each in rush[:5]) + 400 < mean(each.rating for each in rush[-5:])
    for at, puzzle in enumerate(matching(Rule.RENJU)[-SETTLED_AFTER:]):
        assert picker.next(Rule.RENJU).is_easy
        picker.note(tried(puzzle, True, at))
    assert not picker.is_beginner and not picker.next(Rule.RENJU).is_easy


@pytest.mark.parametrize("rule", Rule)
def test_a_beginner_who_keeps_missing_still_gets_wins_to_find(rule):
    picker, goals = PuzzlePicker(DataFolder.open().guest(), seed=1), []
    for at in range(24):
        puzzle = picker.next(rule)
        picker.note(tried(puzzle, puzzle.goal is ExerciseGoal.WIN, at))
        goals.append(puzzle.goal)
    assert goals[0] is ExerciseGoal.WIN and ExerciseGoal.DEFEND in goals
    assert all(ExerciseGoal.WIN in goals[at : at + 3] for at in range(22))


def test_the_miner_resumes_where_it_stopped(tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(miner, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output

    for name, games in (("whole", 2), ("parts", 1), ("parts", 2)):
        state, out = tmp_path / f"{name}.json", tmp_path / name
        run("mine", "--games", games, "--state", state, "--out", out)
    run("check", tmp_path / "whole")
    assert read_puzzles(tmp_path / "parts") == read_puzzles(tmp_path / "whole") != []


def test_stripping_keeps_the_id_and_the_solution_and_adds_no_threat():
    # Without c9 and c13, White's three would be open, and the puzzle would be about who is faster.
    crowded, key = parse_position("g8c10h8c11i8c12c9a2c13m3o5k1o9m14"), parse_point("j8")
    proof = Solver().winning_moves(crowded, Limit(nodes=300), moves=[key])[key].proof
    moves, text = format_moves(crowded.moves), proof_to_text(proof)
    puzzle = Puzzle(
        "old", Rule.FREESTYLE, moves, ExerciseGoal.WIN, (Concept.FOUR,), 0, "j8", "", text
    )
    bare = Finisher(Solver()).stripped(puzzle)
    verify(bare)
    position = bare.exercise().position
    assert (bare.id, bare.answers) == ("old", "j8") and bare.stones <= 8
    assert not shapes_on_board(position, Color.WHITE, ShapeKind.OPEN_THREE)
