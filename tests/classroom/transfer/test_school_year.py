"""A seeded share of the histories that `benchmarks.school_year` runs."""

from tests.school_year import run_histories


def test_every_copy_agrees_with_the_model_after_a_school_year(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    assert run_histories(10, 30) >= 10
