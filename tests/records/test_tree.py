import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import SYMMETRIES, IllegalMoveError, Point, parse_moves, parse_position
from records import GameRecord, RecordError, Result, from_plain, parse_sgf, to_plain, to_sgf
from tests.trees import BLACK_WINS, game, records


def lines(tree):
    return {tree.line(node): tree.note(node) for node in range(len(tree))}


@given(records())
def test_a_record_survives_storage_and_sgf(record):
    assert from_plain(to_plain(record)) == record
    assert parse_sgf(to_sgf(record)) == record


@given(records(), st.data())
def test_edits_keep_every_other_line(record, data):
    tree = record.tree
    node = data.draw(st.integers(0, len(tree) - 1))
    line = tree.line(node)
    assert [tree.parent(child) for child in tree.children(node)] == [node] * len(
        [each for each in lines(tree) if each and each[:-1] == line]
    )
    assert not tree.children(tree.leaf(node))
    promoted = tree.promoted(node)
    assert lines(promoted) == lines(tree)
    assert promoted.line(len(line)) == line
    if node:
        kept = {each: note for each, note in lines(tree).items() if each[: len(line)] != line}
        assert lines(tree.without(node)) == kept


@given(records(), st.sampled_from(SYMMETRIES))
def test_turning_back_gives_the_same_record(record, symmetry):
    turned = record.transformed(symmetry)
    assert turned.position() == symmetry.position(record.position())
    assert turned.transformed(symmetry.inverse) == record


def test_a_finished_position_gives_its_result():
    assert GameRecord.from_position(parse_position(BLACK_WINS)).result is Result.BLACK


def test_a_line_that_runs_on_after_a_five_can_still_be_shown():
    record = game(BLACK_WINS + " o15")
    assert len(record.position().stones) == 10
    assert len(record.played().moves) == 9


def test_a_variation_must_be_legal():
    with pytest.raises(IllegalMoveError):
        game().with_line(2, [Point(7, 7)])
    record, node = game().with_line(2, parse_moves("c3 c4"))
    assert (node, record.moves) == (8, game().moves)


def test_the_root_cannot_be_removed():
    with pytest.raises(RecordError):
        game().tree.without(0)


@pytest.mark.parametrize(
    "change", [{"depths": "\0\1\3\4\5\6\7"}, {"depths": "\0"}, {"codes": "\x13" * 7}, {"hints": ""}]
)
def test_stored_values_are_checked(change):
    with pytest.raises(ValueError):
        from_plain(to_plain(game()) | change)
