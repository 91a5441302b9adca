from hypothesis import given
from hypothesis import strategies as st

from tutor.ui.widgets.stepper import Stepper


class Recorder(Stepper):
    def __init__(self, total, skipped):
        self.total, self.skipped, self.shown = total, skipped, []

    def open_step(self):
        self.shown.append((self.index, self.is_last))

    def finish(self):
        self.shown.append("end")


@given(st.sets(st.integers(0, 7), min_size=1))
def test_it_shows_each_step_that_is_not_skipped_and_never_goes_before_the_first(kept):
    stepper = Recorder(8, set(range(8)) - kept)
    stepper.go_to(min(kept))
    stepper.turn(-1)
    for _step in kept:
        stepper.turn()
    assert stepper.shown == [*((index, index == max(kept)) for index in sorted(kept)), "end"]
