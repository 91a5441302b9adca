from gomoku import Analysis, Color, Point, Position, parse_position
from tutor.players.game_loop import play_as, play_moves, play_out, points_of


def along(row):
    """Plays the leftmost empty point of one row."""

    def move(position):
        point = next(Point(x, row) for x in range(15) if Point(x, row) not in position.stones)
        return Analysis(position.to_move, point, 0.5)

    return move


def test_each_side_is_asked_in_its_turn_until_one_has_five():
    played = list(play_moves(parse_position("h8"), along(0), along(2)))
    assert [move.analysis.move.y for move in played] == [2, 0] * 4 + [2]
    assert all(move.before.play(move.analysis.move) == move.after for move in played)
    assert [points_of(side, played[-1].after) for side in Color] == [0, 1]


def test_a_game_that_is_cut_short_is_a_draw():
    final = play_out(parse_position("h8"), along(0), along(2), max_moves=4)
    assert (len(final.moves), points_of(Color.BLACK, final)) == (4, 0.5)
    assert play_out(final, along(0), along(2), max_moves=4) == final


def test_a_player_takes_the_side_that_it_is_given():
    for side in Color:
        assert play_as(side, Position(), along(0), along(2)).stones[Point(0, 0)] is side
