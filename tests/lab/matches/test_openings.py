import pytest

from engine import Solver
from gomoku import SYMMETRIES, Limit, Rule, Rules, Verdict, format_moves
from tutor.lab.matches.openings import (
    SEARCH_NODES,
    SHIPPED,
    OpeningsFileError,
    match_openings,
    random_openings,
    read_openings,
)
from tutor.players import create_player


def read(tmp_path, data):
    path = tmp_path / "openings.txt"
    path.write_bytes(data)
    return [format_moves(opening.moves) for opening in read_openings(path, Rules())]


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_move_lists_and_offsets_are_read(tmp_path, encoding):
    text = "H8 I9 # direct\r\n\r\n0,0, 1,-1, -2,0\r\n"
    assert read(tmp_path, text.encode(encoding)) == ["h8i9", "h8i9f8"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no opening"),
        (b"h8\nh8h8", "line 2: h8 is already taken"),
        (b"0,0,9,9", "off the 15x15 board"),
        (b"a1b1a2b2a3b3a4b4a5", "already over"),
        (b"\xff\x00\xfe", "line 1"),
        (b"h8\n" * 5001, "too large"),
    ],
    ids=range(6),
)
def test_a_bad_file_names_the_cause(tmp_path, data, cause):
    with pytest.raises(OpeningsFileError, match=cause):
        read(tmp_path, data)


@pytest.mark.parametrize("size", [7, 15])
def test_random_openings_differ_and_follow_the_seed(size):
    openings = random_openings(Rules(size=size), 50, seed=1)
    assert len(set(openings)) == 50
    assert openings == random_openings(Rules(size=size), 50, seed=1)


def test_a_match_starts_from_shipped_openings_that_no_threats_decide():
    shipped, openings = read_openings(SHIPPED, Rules()), match_openings(None, Rules(), 3, seed=2)
    assert len(set(openings)) == 2
    assert set(openings) <= {turn.position(each) for each in shipped for turn in SYMMETRIES}
    solver = Solver(memory_mb=8)
    verdicts = {solver.solve(each, Limit(nodes=100_000)).verdict for each in shipped}
    assert verdicts == {Verdict.NO_THREAT_WIN}


@pytest.mark.parametrize("rules", [Rules(Rule.RENJU), Rules(size=11)])
def test_other_boards_get_openings_that_the_search_finds_level(rules):
    openings = match_openings(None, rules, 3, seed=2)
    assert len(set(openings)) == 2
    judge = create_player("classic", seed=1, memory_mb=8)
    for opening in openings:
        assert opening.rules == rules
        assert 0.35 < judge.analyse(opening, Limit(nodes=SEARCH_NODES)).win_rate < 0.65
