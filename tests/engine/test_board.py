"""The compiled board against the rules in plain Python."""

import numpy as np
import pytest
from hypothesis import given

from engine import evaluation_terms, move_priors
from engine._board import add_up_shapes, make, unmake
from engine._board_loading import BoardHolder, cell_of, point_of, threat_cells
from engine._evaluation import evaluate
from engine._renju import is_forbidden
from engine._shapes import MAKES_FIVE, MAKES_FOUR
from gomoku import (
    SYMMETRIES,
    Color,
    Position,
    Rule,
    Rules,
    five_points,
    parse_moves,
    parse_position,
)
from tests.boards import games


@pytest.fixture(scope="module")
def holder():
    return BoardHolder("learned")


def snapshot(board):
    add_up_shapes(board)
    free = np.array([board.empty_rows[cell >> 5] >> (cell & 31) & 1 for cell in range(1024)], bool)
    arrays = (board.lines, board.threats, board.codes[free], board.values[board.ply])
    return [board.key, board.stones, *board.counts[board.ply], *(each.tolist() for each in arrays)]


def empty_points(position):
    return [point for point in position.rules.points() if point not in position.stones]


@given(position=games(finished=False))
def test_fives_and_forbidden_points_agree_with_the_rules(holder, position):
    board = holder.load(position.as_setup(Color.BLACK))
    for side, color in enumerate(Color):
        fives = set(map(point_of, threat_cells(board, side, MAKES_FIVE)))
        assert fives == set(five_points(position, color))
    forbidden = {point for point in empty_points(position) if is_forbidden(board, cell_of(point))}
    assert forbidden == set(position.forbidden_points())


@given(position=games(finished=False))
def test_a_four_is_a_move_that_makes_a_new_five_point(holder, position):
    board, color = holder.load(position), position.to_move
    if five_points(position, color):
        return
    threats = board.threats[board.to_move]
    near = [
        point
        for point in position.legal_points()
        if any(max(abs(point.x - x), abs(point.y - y)) <= 2 for x, y in position.stones)
    ]
    for point in near:
        assert (threats[cell_of(point)] >= MAKES_FOUR) == bool(
            five_points(position.play(point), color)
        )


@given(position=games(finished=False))
def test_moves_lead_to_the_board_that_is_set_up_and_unmake_leads_back(holder, position):
    expected = snapshot(holder.load(position.as_setup()))
    board = holder.load(Position(position.rules))
    empty = snapshot(board)
    for move in position.moves:
        make(board, cell_of(move))
    assert snapshot(board) == expected
    for _ in position.moves:
        unmake(board)
    assert snapshot(board) == empty


@given(position=games(finished=False))
def test_the_evaluation_is_the_same_in_every_symmetry(holder, position):
    assert len({evaluate(holder.load(each.position(position))) for each in SYMMETRIES}) == 1


def test_every_labelled_forbidden_point(holder, labelled):
    for row in labelled("forbidden-points.tsv"):
        position = parse_position(row["moves"], Rules(Rule.RENJU), any_order=True)
        board = holder.load(position)
        found = {point for point in empty_points(position) if is_forbidden(board, cell_of(point))}
        assert found == set(parse_moves(row["forbidden"])), row["moves"]


def test_the_terms_add_up_to_the_evaluation(holder):
    position = parse_position("h8h9i9a1j8i8j10")
    terms = evaluation_terms(position, "learned")
    total = sum(term.value if term.color is position.to_move else -term.value for term in terms)
    assert total == evaluate(holder.load(position))
    (open_fours,) = (term for term in terms if term.name == "open-four")
    assert open_fours.color is Color.BLACK
    assert set(open_fours.points) == set(parse_moves("g7 k11"))


def test_priors_favour_the_blocks_of_an_open_three():
    priors = move_priors(parse_position("h8a1i8a15j8"))
    assert sum(priors.values()) == pytest.approx(1)
    assert max(priors, key=priors.get) in parse_moves("g8 k8")
