import random
from statistics import fmean

import pytest

from gomoku import (
    OPENINGS,
    SYMMETRIES,
    Color,
    Limit,
    Position,
    Rule,
    Rules,
    parse_moves,
    parse_point,
    parse_position,
)
from tutor.players import create_player, fair_starts, parse_player
from tutor.players.book import (
    SHIPPED,
    BookPosition,
    BookSection,
    OpeningBook,
    read_section,
    shipped_book,
)
from tutor.players.factory import classic_options, uct_options
from tutor.players.fair_starts import FAIR, fair_start, try_start
from tutor.players.zobrist import CanonicalPosition

FEW = Limit(nodes=200)
BOOK = OpeningBook(
    Rules(),
    BookSection(
        {
            "h8": BookPosition(9, {"h9": 0.30, "i9": 0.28, "a1": 0.10}),
            "h8h9j9": BookPosition(9, {"i7": 0.4}),
        }
    ),
)


def replies(position):
    return {BOOK.look_up(position, random.Random(seed)).move for seed in range(60)}


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("moves", ["h8h9j9", "j9h9h8"])
def test_a_position_is_found_in_any_image_and_order(symmetry, moves):
    position = symmetry.position(parse_position(moves))
    assert replies(position) == {symmetry.point(parse_point("i7"), 15)}


def test_good_moves_and_their_images_are_played_and_poor_ones_are_not():
    assert replies(parse_position("h8")) == set(parse_moves("g7g8g9h7h9i7i8i9"))


def test_other_positions_are_not_found():
    white_first = Position(Rules(), parse_position("h8").moves, first=Color.WHITE)
    for position in (parse_position("h9"), parse_position("h8", Rules(Rule.RENJU)), white_first):
        assert BOOK.look_up(position, random.Random(1)) is None


@pytest.mark.parametrize(
    ("player", "searches"),
    [
        *((name, True) for name in ("classic", "uct", "classic:book=off", "level8")),
        *((name, False) for name in ("classic:book=on", "uct:book=on")),
    ],
)
def test_only_those_who_ask_use_the_book(player, searches):
    def nodes(moves):
        return create_player(player, seed=1, memory_mb=4).analyse(parse_position(moves), FEW).nodes

    assert bool(nodes("h8h9")) == searches
    assert nodes("c3m12")


@pytest.mark.parametrize(
    ("player", "in_games"),
    [
        ("classic", "classic:book=on"),
        ("uct", "uct:book=on"),
        *((name, name) for name in ("classic:depth=2", "classic:book=off", "uct-plain", "level8")),
    ],
)
def test_only_full_strength_plays_games_from_the_book(player, in_games):
    assert parse_player(player).for_games() == parse_player(in_games)


@pytest.mark.parametrize("rule", Rule)
def test_the_shipped_book_has_legal_answers_to_the_named_openings(rule):
    rules, chance = Rules(rule), random.Random(1)
    named = [Position(rules, opening.moves) for opening in OPENINGS]
    written = [parse_position(text, rules) for text in read_section(SHIPPED, rules).entries]
    for position in named + written:
        known = shipped_book(rules).look_up(position, chance)
        assert all(position.is_legal(each.move) for each in known.candidates)


@pytest.mark.parametrize("rule", Rule)
def test_fair_starts_vary_and_leave_black_to_move(rule):
    starts = [fair_start(Rules(rule), seed) for seed in range(40)]
    assert {(start.rules, start.to_move) for start in starts} == {(Rules(rule), Color.BLACK)}
    assert len({CanonicalPosition.of(start).key for start in starts}) >= 8
    assert fair_start(Rules(rule), 7) == starts[7]


@pytest.mark.parametrize("rule", Rule)
def test_the_shipped_engine_finds_the_books_starts_level(rule):
    """New weights can make them lopsided. So short a search is rough, hence the wide margin."""
    judge = create_player("classic", seed=0, memory_mb=2)
    starts = shipped_book(Rules(rule)).fair_starts
    rates = [judge.analyse(start, Limit(nodes=3000)).win_rate for start in starts]
    assert abs(fmean(rates) - 0.5) <= FAIR
    assert all(0.3 < rate < 0.7 for rate in rates)


@pytest.mark.parametrize("rules", [Rules(Rule.RENJU, 7), Rules(size=20)])
def test_a_board_outside_the_book_gets_a_start_by_search(rules, monkeypatch):
    monkeypatch.setattr(fair_starts, "QUICK_NODES", 8000)
    start = fair_start(rules, seed=1)
    judge = create_player("classic", seed=0, memory_mb=16)
    assert (start.rules, start.to_move) == (rules, Color.BLACK)
    assert abs(judge.analyse(start, Limit(nodes=8000)).win_rate - 0.5) <= FAIR


def test_a_try_repeats_with_its_seed():
    assert try_start(Rules(), 3, 2000) == try_start(Rules(), 3, 2000)


@pytest.mark.parametrize(("name", "options"), [("classic", classic_options), ("uct", uct_options)])
def test_the_evaluation_is_an_option(name, options):
    rates = {}
    for kind in ("spatial", "learned", "tuned", "static"):
        spec = parse_player(f"{name}:evaluation={kind},book=off")
        assert options(spec).evaluation == kind
        player = create_player(spec, seed=1, memory_mb=4)
        rates[kind] = player.analyse(parse_position("h8h9j9"), FEW).win_rate
    assert rates["learned"] not in (rates["spatial"], rates["tuned"], rates["static"])
