"""Short runs of the command that makes the book."""

import re
from types import SimpleNamespace
from xml.etree import ElementTree

from click.testing import CliRunner

from gomoku import Analysis, Rule, Rules, format_moves, parse_moves, parse_position
from training import book
from training.best_first import BestFirstTree
from training.opening_verdicts import follow_offers, search_offers
from training.self_play import black_score
from tutor.players.book import BookPosition, read_section
from tutor.players.fair_starts import FairStartCandidate

SHORT = "--rule renju --positions 16 --starts 1 --trials 0 --nodes 1000"


def run(folder, options):
    result = CliRunner().invoke(book.main, [str(folder), *f"{SHORT} {options}".split()])
    assert result.exit_code == 0, result.output
    return result.output


def test_a_run_learns_and_ends_the_same_after_a_kill(tmp_path):
    output = run(tmp_path, "--rounds 2")
    first, second = map(int, re.findall(r"knows (\d+)%", output))
    assert 0 < first < second
    assert ElementTree.parse(tmp_path / "curve.svg").getroot().tag.endswith("svg")
    made = tmp_path / "book.json"
    section, content = read_section(made, Rules(Rule.RENJU)), made.read_bytes()
    assert len(section.entries) == 32
    assert section.fair_starts

    jobs = sorted((tmp_path / "jobs").iterdir())
    for path in (made, *jobs[::4]):
        path.unlink()
    kept = {path: path.stat().st_mtime_ns for path in jobs if path.exists()}
    assert run(tmp_path, "--rounds 2 --jobs 2") == output
    assert made.read_bytes() == content
    assert kept == {path: path.stat().st_mtime_ns for path in kept}


def test_a_verdict_rests_on_the_weaker_of_two_different_offers():
    # Black has an open three. Its two ends win, and are mirror images, so only one can be offered.
    position = parse_position("g8h10h8h6i8h2", Rules(Rule.RENJU))
    line = search_offers(position, 20_000)
    assert line["moves"].startswith("g8h10h8h6i8h2")
    assert parse_position(line["moves"], position.rules).moves[6] not in parse_moves("f8j8")
    [followed] = follow_offers([position], 500)
    assert parse_position(followed["moves"], position.rules).moves[6] not in parse_moves("f8j8")


def test_best_first_minimax_leaves_a_move_that_turns_out_badly():
    rates = {"": {"h8": 0.8, "h9": 0.6}, "h8": {"i9": 0.7}, "h9": {"i9": 0.35}}

    def analyse(position, _limit, exclude):
        for text, rate in rates[format_moves(position.moves)].items():
            if (move := parse_moves(text)[0]) not in exclude:
                return Analysis(position.to_move, move, rate, line=(move,))
        return Analysis(position.to_move, None, 0.5)

    tree = BestFirstTree(parse_position(""), SimpleNamespace(analyse=analyse), 1)
    found = []
    for _step in range(2):
        tree.deepen()
        found.append((format_moves(tree.line()), round(tree.rate(), 2)))
    assert found == [("h9", 0.6), ("h9i9", 0.65)]


def test_a_deeper_search_corrects_the_move_that_leads_to_it():
    tree = book.BookTree(Rules())
    tree.add(parse_position("h8"), BookPosition(5, {"h9": 0.4, "i9": 0.3}))
    tree.add(parse_position("h8g8"), BookPosition(5, {"g9": 0.9}))
    assert tree.entries()["h8"].moves == {"h9": 0.1, "i9": 0.3}


def test_a_start_that_only_looks_level_fails_its_trial_games(monkeypatch):
    lopsided = parse_position("h8a1h9o1i8a15")
    assert black_score(lopsided, 4, 3000, seed=1) == 1
    monkeypatch.setattr(book, "try_start", lambda *_arguments: FairStartCandidate(lopsided, 0.0))
    assert book.search_start(Rules(), 1, 1000, trials=0) == "h8a1h9o1i8a15"
    assert book.search_start(Rules(), 1, 1000, trials=4) is None
