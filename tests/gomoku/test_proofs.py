import pytest

from gomoku import Color, Proof, ProofError, check_proof, parse_moves, parse_point
from tests.boards import setup


def proof(move, otherwise=None, **replies):
    return Proof(
        parse_point(move), {parse_point(at): each for at, each in replies.items()}, otherwise
    )


def open_four(move, one_end, other_end):
    return proof(move, proof(one_end), **{one_end: proof(other_end)})


ROW, COLUMN = open_four("g8", "f8", "k8"), open_four("j11", "j12", "j7")
DOUBLE_THREE = proof("j8", ROW, f8=COLUMN, g8=COLUMN, k8=COLUMN)
BLACK = "h8 i8 j9 j10"


def test_a_whole_proof_passes_and_plays_out_to_the_five():
    position = setup(BLACK, "a1")
    check_proof(position, DOUBLE_THREE)
    assert DOUBLE_THREE.plies == 5
    line = DOUBLE_THREE.main_line(position)
    assert len(line) == 5
    assert line[0] == parse_moves("j8")[0]


@pytest.mark.parametrize(
    ("position", "claim", "cause"),
    [
        (setup(BLACK, "a1"), proof("j8", ROW, g8=COLUMN, k8=COLUMN), "not legal"),
        (setup(BLACK, "a1"), proof("j8"), "no five"),
        (setup(BLACK, "a1 a2 a3"), DOUBLE_THREE, "defender makes five"),
        (setup(BLACK, "a1", rule="renju"), DOUBLE_THREE, "j8, which is not legal"),
        (setup(BLACK, "a1", Color.WHITE), DOUBLE_THREE, "no five"),
        (setup("h8 i8 j8", "g8"), proof("k8"), "no answer to l8"),
    ],
)
def test_a_hole_is_found(position, claim, cause):
    with pytest.raises(ProofError, match=cause):
        check_proof(position, claim)
