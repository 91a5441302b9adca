"""Positions for tests: written out by hand, or drawn by Hypothesis."""

from hypothesis import strategies as st

from gomoku import Color, Point, Position, Rule, Rules, parse_moves


def setup(black="", white="", to_move=Color.BLACK, rule="freestyle", size=15):
    stones = (frozenset(parse_moves(text)) for text in (black, white))
    return Position(Rules(rule, size), (), *stones, to_move)


@st.composite
def games(draw, rules=tuple(Rule), max_moves=60, finished=True, sizes=(7, 20)):
    """Legal games crowded into a 7x7 patch, so that shapes and edges both occur."""
    size = draw(st.integers(*sizes))
    position = Position(Rules(draw(st.sampled_from(rules)), size))
    left, bottom = draw(st.integers(0, size - 7)), draw(st.integers(0, size - 7))
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.randrange(max_moves + 1)):
        point = Point(left + random.randrange(7), bottom + random.randrange(7))
        passes = random.random() < 0.1 and position.to_move is Color.WHITE
        if passes or position.is_legal(point):
            after = position.play(None if passes else point)
            if after.outcome:
                return after if finished else position
            position = after
    return position
