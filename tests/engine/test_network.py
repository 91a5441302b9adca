import weakref

import numpy as np
import pytest
from hypothesis import given

from engine import ClassicOptions, ClassicSearch
from engine._board import make, unmake
from engine._board_loading import BoardHolder, cell_of
from engine._evaluation import evaluate
from engine._weights import FOLDER, Weights, weights_of
from gomoku import GomokuError, Position, Rules, parse_position
from tests.boards import games, setup


@pytest.fixture(scope="module", params=["learned", "spatial"])
def holder(request):
    return BoardHolder(request.param)


def afresh(holder, position):
    board = holder.load(position.as_setup())
    board.received[:] = board.seen[:] = board.sending[:] = 0
    return board


@given(position=games(finished=False))
def test_sums_that_catch_up_late_equal_those_made_afresh(holder, position):
    count = len(position.moves)
    expected = [evaluate(afresh(holder, position.rewind(at))) for at in range(count + 1)]
    board, chance = holder.load(Position(position.rules)), np.random.default_rng(count)
    at = 0
    for goal in chance.integers(count + 1, size=8):
        while at > goal:
            unmake(board)
            at -= 1
        while at < goal:
            make(board, cell_of(position.moves[at]))
            at += 1
        assert evaluate(board) == expected[at]


@pytest.mark.parametrize("evaluation", ["spatial", "learned", "tuned", "static"])
def test_more_shapes_score_higher_on_any_size_of_board(evaluation):
    holder = BoardHolder(evaluation)
    strong, weak = "h8 i8 i9", "a1 a5 e1"
    assert evaluate(holder.load(setup(strong, weak))) > 100
    assert evaluate(holder.load(setup(weak, strong))) < 0
    sizes = (parse_position("j10k11k9", Rules(size=size)) for size in (19, 20))
    assert len({evaluate(holder.load(position)) for position in sizes}) == 1


def test_boards_share_their_weights_and_keep_them_alive():
    assert BoardHolder("learned").board.tables == BoardHolder("learned").board.tables
    weights = Weights(weights_of("static").arrays)
    memory = weakref.ref(weights.tables.base)
    board = BoardHolder(weights).load(parse_position("h8"))
    del weights
    assert memory() is not None
    del board
    assert memory() is None


def test_the_shipped_weights_are_small():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 5_000_000


def test_an_unknown_evaluation_is_refused():
    with pytest.raises(GomokuError, match="learned, tuned or static"):
        ClassicSearch(ClassicOptions(evaluation="deep"))
