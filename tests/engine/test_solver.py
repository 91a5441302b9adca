import threading

import pytest
from hypothesis import given, settings

from engine import Solver
from gomoku import (
    SYMMETRIES,
    Color,
    Ending,
    GomokuError,
    Limit,
    Rule,
    Rules,
    Verdict,
    check_proof,
    five_points,
    parse_moves,
    parse_point,
    parse_position,
)
from tests.boards import games, setup

AMPLE = Limit(nodes=200_000)
SMALL = Limit(nodes=3000)


@pytest.fixture(scope="module")
def solver():
    return Solver()


def with_verdict(solutions, verdict):
    return {move for move, solution in solutions.items() if solution.verdict is verdict}


def plays_out(position, proof):
    for move in proof.main_line(position):
        position = position.play(move, allow_forbidden=True)
    return position.outcome


def has_vcf(position, plies):
    """By the rules alone, slowly."""
    color = position.to_move
    if five_points(position, color):
        return True
    for move in position.legal_points() if plies >= 3 else ():
        after = position.play(move)
        fives = five_points(after, color)
        if not fives or five_points(after, color.opponent):
            continue
        if len(fives) > 1 or not after.is_legal(fives[0]):
            return True
        blocked = after.play(fives[0])
        if not blocked.outcome and has_vcf(blocked, plies - 2):
            return True
    return False


@settings(max_examples=120)
@given(position=games(max_moves=26, finished=False))
def test_every_claimed_win_has_a_proof_that_checks(solver, position):
    solution = solver.solve(position, SMALL)
    assert (solution.proof is not None) == (solution.verdict is Verdict.WIN)
    if solution.proof:
        check_proof(position, solution.proof)
        assert plays_out(position, solution.proof).winner is position.to_move


@given(position=games(max_moves=40, finished=False, sizes=(7, 9)))
def test_vcf_agrees_with_a_plain_search(solver, position):
    solution = solver.solve(position, AMPLE, kind="vcf", max_plies=7)
    assert solution.verdict is (Verdict.WIN if has_vcf(position, 7) else Verdict.NO_THREAT_WIN)


@settings(max_examples=30)
@given(position=games(max_moves=24, finished=False, sizes=(7, 9)))
def test_the_lists_of_wins_and_defences_agree_with_solving(solver, position):
    wins = solver.winning_moves(position, AMPLE, max_plies=5)
    for move in with_verdict(wins, Verdict.WIN):
        assert wins[move].proof.move == move
        check_proof(position, wins[move].proof)
    solution = solver.solve(position, AMPLE, max_plies=5)
    assert bool(with_verdict(wins, Verdict.WIN)) == (solution.verdict is Verdict.WIN)
    for move, found in solver.defences(position, AMPLE, max_plies=5).items():
        after = position.play(move)
        if not after.outcome:
            assert found.verdict is solver.solve(after, AMPLE, max_plies=5).verdict


def test_a_double_three_is_a_vct_but_no_vcf(solver):
    position = setup("h8 i8 j9 j10", "a1 a15 o1 o15")
    assert solver.solve(position, AMPLE, kind="vcf").verdict is Verdict.NO_THREAT_WIN
    proof = solver.solve(position, AMPLE).proof
    assert (proof.move, proof.plies) == (parse_point("j8"), 5)


def test_a_quiet_move_can_set_up_a_vcf(solver):
    position = setup("e8 f8 g8 i9 j10", "d8 k11 a1 a15 o1")
    wins = solver.winning_moves(position, AMPLE, max_plies=9)
    quiet = [move for move in with_verdict(wins, Verdict.WIN) if move.y != 7]
    assert quiet
    for move in quiet:
        check_proof(position, wins[move].proof)


def test_a_counter_four_can_refute_a_double_three(solver):
    position = setup("h8 i8 j9 j10 g4", "h5 i6 j7 a1 a15", Color.BLACK)
    without = setup("h8 i8 j9 j10 g4", "a1 a15")
    move = parse_point("j8")
    assert solver.winning_moves(without, AMPLE, moves=[move], max_plies=5)[move].proof
    assert not solver.winning_moves(position, AMPLE, moves=[move], max_plies=5)[move].proof


def test_white_wins_by_forcing_black_onto_a_forbidden_point(solver):
    stones = ("g8 i8 h7 h9 c3", "d4 e5 f6", Color.WHITE)
    assert solver.solve(setup(*stones), AMPLE, kind="vcf").verdict is Verdict.NO_THREAT_WIN
    position = setup(*stones, rule="renju")
    proof = solver.solve(position, AMPLE, kind="vcf").proof
    check_proof(position, proof)
    assert proof.main_line(position) == tuple(parse_moves("g7 h8"))
    assert plays_out(position, proof).ending is Ending.FORBIDDEN_MOVE


def test_an_open_three_has_two_defences_and_both_ends_win(solver):
    stones = ("h8 i8 j8", "a1 o15")
    defences = solver.defences(setup(*stones, Color.WHITE), AMPLE, kind="vcf")
    assert with_verdict(defences, Verdict.NO_THREAT_WIN) == set(parse_moves("g8 k8"))
    wins = solver.winning_moves(setup(*stones), Limit(seconds=60), max_plies=3)
    assert with_verdict(wins, Verdict.WIN) == set(parse_moves("g8 k8"))


def test_out_of_budget_is_unknown_and_never_no_win(solver):
    position = parse_position("h8h10f10g9f8g8g7e9h9")
    stop = threading.Event()
    stop.set()
    assert solver.solve(position, Limit(nodes=2)).verdict is Verdict.UNKNOWN
    assert solver.solve(position, AMPLE, stop=stop).verdict is Verdict.UNKNOWN
    assert solver.solve(parse_position("h8"), AMPLE).verdict is Verdict.NO_THREAT_WIN


def test_an_answer_does_not_depend_on_earlier_questions(solver):
    position = parse_position("h8h9i9g7j8i8j10k11")
    answers = [solver.solve(position, SMALL) for _ in range(2)] + [Solver().solve(position, SMALL)]
    assert len({(each.verdict, each.nodes) for each in answers}) == 1


def test_bad_questions_are_refused(solver):
    with pytest.raises(GomokuError, match="vcf or vct"):
        solver.solve(parse_position("h8"), SMALL, kind="vcx")
    with pytest.raises(GomokuError, match="already over"):
        solver.solve(parse_position("h8a1i8a2j8a3k8a4l8"), SMALL)


def test_no_win_is_claimed_in_a_lost_position(solver, labelled):
    for row in labelled("forced-losses.tsv"):
        assert not solver.solve(parse_position(row["moves"]), SMALL).proof, row["moves"]


@pytest.mark.parametrize(
    ("name", "rule"),
    [("forced-wins", "freestyle"), ("renju-book-vcf", "renju"), ("renju-book-vct", "renju")],
)
def test_proofs_of_labelled_wins_check(solver, labelled, name, rule):
    checked = 0
    for row in labelled(f"{name}.tsv")[::12]:
        position = parse_position(row["moves"], Rules(Rule(rule)), any_order=True)
        if proof := solver.solve(position, Limit(nodes=20_000)).proof:
            check_proof(position, proof)
            checked += 1
    assert checked


def test_a_second_question_is_refused_while_the_first_is_open():
    solver, position = Solver(memory_mb=1), parse_position("h8a1i8a3j8a5")

    def moves():
        with pytest.raises(RuntimeError, match="already running"):
            solver.solve(position, SMALL)
        yield parse_point("k8")

    assert solver.winning_moves(position, SMALL, moves=moves())[parse_point("k8")].proof
    assert solver.solve(position, SMALL).proof


@pytest.mark.parametrize("symmetry", SYMMETRIES[::3])
def test_a_quiet_win_is_found_though_forcing_moves_never_run_out(solver, symmetry):
    moves = "g3f4j4j5g5i6j6f6h6h7i7g7e7j8h8e8g8g9a15o15"
    position = symmetry.position(parse_position(moves, Rules("renju")))
    proof = solver.solve(position, Limit(nodes=50_000)).proof
    check_proof(position, proof)
    assert proof.plies <= 9


def test_a_win_may_start_with_a_move_that_makes_no_three(solver):
    moves = "h8i8i9h9h10i7h11j8g10i10g11g8j11i11f10h12g9f9e8d10"
    position = parse_position(moves, Rules("renju"))
    proof = solver.solve(position, Limit(nodes=200_000), shortest=False).proof
    check_proof(position, proof)
    assert str(proof.move) == "d13"


def test_a_full_memory_is_reused_and_the_proof_still_checks():
    position, small = parse_position("h8e8c8f10f6e10g10f11g7i9f12"), Solver()
    roomy = small.solve(position, AMPLE, shortest=False)
    small._graph.edge_limit = int(small._graph.edge_count) // 3
    cramped = small.solve(position, Limit(nodes=10 * roomy.nodes), shortest=False)
    assert cramped.nodes != roomy.nodes
    check_proof(position, cramped.proof)
