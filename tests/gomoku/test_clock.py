import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import Clock, GomokuError, Seat


def test_an_increment_does_not_raise_a_fallen_flag():
    clock = Clock(10, 5).spend(Seat.CHOOSER, 10).finish_turn(Seat.CHOOSER)
    assert clock.flagged is Seat.CHOOSER
    assert clock.spend(Seat.OPENER, 99).flagged is Seat.CHOOSER


@pytest.mark.parametrize("times", [(0, 0), (60, -1), (float("nan"), 0), (1e9, 0)])
def test_impossible_times_are_refused(times):
    with pytest.raises(GomokuError):
        Clock(*times)


@given(st.integers(0, 5), st.lists(st.tuples(st.sampled_from(Seat), st.integers(-3, 9))))
def test_each_seat_pays_for_its_own_turns(increment, turns):
    clock, expected = Clock(30, increment), dict.fromkeys(Seat, 30)
    for seat, seconds in turns:
        clock = clock.spend(seat, seconds).finish_turn(seat)
        if all(expected.values()):
            left = expected[seat] - max(0, seconds)
            expected[seat] = left + increment if left > 0 else 0
    assert {seat: clock.left(seat) for seat in Seat} == expected
