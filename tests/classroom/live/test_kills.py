"""A short run of `benchmarks.live_kills`."""

import sys

import pytest

from benchmarks.live_kills import run


@pytest.mark.skipif(sys.platform == "win32", reason="it forks its processes")
def test_killing_the_host_and_the_pupils_loses_and_doubles_nothing(tmp_path):
    counts, faults = run(4, tmp_path)
    assert faults == []
    assert (counts["host killed"], counts["pupil killed"]) == (2, 2)
    assert counts["move"] + counts["work"] >= 4
