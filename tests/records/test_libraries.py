"""Opening libraries: finding positions in them, uniting them, and RenLib both ways."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import SYMMETRIES, Point, Rule, Rules, parse_moves, parse_point, parse_position
from records import (
    GameRecord,
    MarkShape,
    MoveTree,
    Note,
    ReadOptions,
    RecordError,
    find_position,
    from_plain,
    known_moves,
    losses,
    parse_sgf,
    read_games,
    search_position,
    to_plain,
    to_renlib,
)
from records._index import entry_of
from tests.commands import run_cli
from tests.trees import game, library, records

NEAR = [Point(x, y) for x in (6, 7, 8) for y in (6, 7, 8)]
lines = st.lists(st.sampled_from(NEAR), max_size=5, unique=True)


@st.composite
def libraries(draw):
    """Few points, so that lines often meet. The notes are those that RenLib can hold."""
    tree, words = MoveTree(), st.sampled_from(["", "a", "黑胜", "one\ntwo\nthree"])
    for line in draw(st.lists(lines, max_size=8)):
        tree, node = tree.with_line(0, line)
        labels = draw(
            st.dictionaries(st.sampled_from(NEAR), st.sampled_from(["a", "胜"]), max_size=3)
        )
        marks = ((line[-1], MarkShape.TRIANGLE),) if line and draw(st.booleans()) else ()
        tree = tree.with_notes({node: Note(draw(words), marks, tuple(labels.items()))})
    return GameRecord(Rules(Rule.RENJU), tree)


def contents(tree):
    notes = map(tree.note, range(len(tree)))
    return [
        (tree.line(n), each.comment, each.marks, dict(each.labels)) for n, each in enumerate(notes)
    ]


def read_back(*games):
    (record,) = read_games(to_renlib(games), ReadOptions(encoding="gbk"))
    return record


@given(libraries(), lines)
def test_the_search_agrees_with_looking_at_every_node(record, line):
    position = GameRecord(tree=MoveTree.from_moves(line)).position()
    stones, nodes, moves = dict(position.stones), set(), set()
    for node in range(len(record.tree)):
        for symmetry in SYMMETRIES:
            seen = dict(symmetry.position(record.position(node)).stones)
            if seen == stones:
                nodes.add(node)
            elif len(seen) == len(stones) + 1 and stones.items() < seen.items():
                moves |= seen.keys() - stones.keys()
    assert {place.node for place in find_position(record, position)} == nodes
    known = known_moves(record, position)
    assert known.keys() == moves
    for move, (node, symmetry) in known.items():
        assert symmetry.position(record.position(node)).stones == stones | {move: position.to_move}


@given(records(), st.sampled_from(SYMMETRIES), st.data())
def test_any_node_is_found_with_set_up_stones_and_passes(record, symmetry, data):
    position = symmetry.position(record.position(data.draw(st.integers(0, len(record.tree) - 1))))
    node, turn = find_position(record, position)[0]
    assert turn.position(record.position(node)).stones == position.stones


def test_saved_games_are_searched_in_their_variations():
    record = replace(library("h8 i9 a1", "h8 h9 j10 i10 b3"), result="black")
    entries, position = [entry_of("a", 0, record)], parse_position("h8 h9 f10 g10")
    found = search_position(entries, position, lambda _id: record)
    assert record.tree.line(found.matches[0].variation) == tuple(parse_moves("h8 h9 j10 i10"))
    assert [(str(each.move), each.black_wins) for each in found.continuations] == [("n3", 0)]


@given(libraries())
def test_renlib_keeps_a_library(record):
    assert contents(read_back(record).tree) == contents(record.tree)
    assert losses(record, "lib") == []


@given(st.lists(lines, min_size=1, max_size=6))
def test_games_are_united_in_one_library(games):
    expected = MoveTree()
    for line in games:
        expected, _node = expected.with_line(0, line)
    assert (
        read_back(*(GameRecord(tree=MoveTree.from_moves(line)) for line in games)).tree == expected
    )


def test_renlib_is_written_as_renlib_reads_it():
    record = library("h8 i9", "h8 h9").with_note(1, Note("ab", labels=((parse_point("h9"), "A"),)))
    assert to_renlib([record])[20:] == b"\x78\x08ab\0\0\x69\xc0\x68\x41\0\x01A\0"


def test_what_renlib_cannot_hold():
    problem = parse_sgf("(;AB[hh]C[x]SQ[aa](;W[ig])(;W[aa]))")
    assert contents(read_back(problem).tree)[1][:2] == ((parse_point("h8"),), "x")
    assert len(losses(problem, "lib")) == 3
    with pytest.raises(RecordError, match="15x15"):
        to_renlib([game(rules=Rules(size=19))])


def test_convert_writes_one_library(tmp_path):
    (tmp_path / "a.sgf").write_text("(;B[hh];W[ig])(;SZ[9];B[aa])(;B[hh];W[aa])")
    result = run_cli("convert", tmp_path / "a.sgf", "-o", tmp_path / "b.lib")
    assert (result.status, "game 2" in result.err) == (0, True)
    (summary,) = run_cli("convert", tmp_path / "b.lib", "--to", "json").objects
    assert (summary["moves"], summary["nodes"], summary["rule"]) == (["h8", "i9"], 3, "renju")


def test_a_library_past_the_limit_is_refused_before_it_is_read(monkeypatch):
    monkeypatch.setattr("records._formats.renlib.MAX_RENLIB_BYTES", 23)
    (problem,) = read_games(to_renlib([game()]))
    assert "larger than" in str(problem.error)


@given(records())
def test_the_ways_of_large_trees_give_the_same_answers(record):
    sizes = [record.tree.size(node) for node in range(len(record.tree))]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("records._stored_form._MOST_LISTED", 0)
        patch.setattr("records._tree._NEARBY", 2)
        assert from_plain(to_plain(record)) == record
        assert [record.tree.size(node) for node in range(len(record.tree))] == sizes
