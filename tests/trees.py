"""Records for tests: one lopsided game, and random ones with variations and notes."""

from hypothesis import strategies as st

from gomoku import Color, Point, Rule, Rules, parse_moves
from records import GameRecord, MarkShape, MoveTree, Note, Result, Termination

# No rotation or reflection maps this game onto itself, so a mistaken axis shows.
LOPSIDED = "h8 i9 b3 n14 a15 o2"
BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a5 l8"


def game(moves=LOPSIDED, **fields):
    return GameRecord(tree=MoveTree.from_moves(parse_moves(moves)), **fields)


def library(*lines):
    tree = MoveTree()
    for line in lines:
        tree, _node = tree.with_line(0, parse_moves(line))
    return GameRecord(tree=tree)


texts = st.text(st.sampled_from("ab ]\\[:;()\n黑功<&\"'{}"), max_size=8)


@st.composite
def records(draw, plain=False):
    """With `plain`, a main line from the empty 15x15 board and nothing else."""
    rules = Rules() if plain else Rules(draw(st.sampled_from(Rule)), draw(st.integers(7, 20)))
    points = st.builds(Point, *[st.integers(0, rules.size - 1)] * 2)
    pool = draw(st.lists(points, min_size=5, max_size=12, unique=True))
    if plain:
        return GameRecord(rules, MoveTree.from_moves(pool))
    setup = draw(st.integers(0, 3))
    tree = MoveTree()
    for _ in range(draw(st.integers(0, 5))):
        node = draw(st.integers(0, len(tree) - 1))
        free = [point for point in pool[setup:] if point not in tree.line(node)]
        line = draw(st.lists(st.sampled_from([*free, None]), max_size=4, unique=True))
        tree, last = tree.with_line(node, line)
        note = Note(
            draw(texts),
            tuple(draw(st.dictionaries(points, st.sampled_from(MarkShape), max_size=3)).items()),
            tuple(draw(st.dictionaries(points, texts.filter(bool), max_size=2)).items()),
            tuple(draw(st.lists(st.tuples(points, points), max_size=2, unique=True))),
            draw(st.none() | st.integers(-2, 2)),
            draw(st.sampled_from([(), (("5A", ("aa", "b]")),)])),
        )
        tree = tree.with_notes({last: note})
    return GameRecord(
        rules,
        tree,
        frozenset(pool[:setup:2]),
        frozenset(pool[1:setup:2]),
        draw(st.sampled_from(Color)),
        result=draw(st.none() | st.sampled_from(Result)),
        termination=draw(st.none() | st.sampled_from(Termination)),
        date=draw(st.sampled_from(["", "2030", "2030-07-01", "2030-07-01 09:00:05"])),
        tags=tuple(draw(st.lists(texts, max_size=2))),
        human=draw(st.none() | st.sampled_from(Color)),
        hints=draw(st.integers(0, 3)),
        times=tuple(draw(st.lists(st.integers(0, 9999), max_size=3))),
        **{name: draw(texts) for name in ("black", "white", "title", "event", "opponent")},
    )
