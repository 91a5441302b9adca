import pytest

from storage import Store
from tests.release.stored import copy_release


@pytest.fixture
def release(tmp_path):
    """A copy of `v1/` that a test may change."""
    return copy_release(tmp_path / "v1")


@pytest.fixture
def unread(monkeypatch):
    """Gives those of some stored files that no store has been asked for."""
    asked, read = set(), Store.read

    def watched(store, name, *arguments, **options):
        asked.add(store.path / f"{name}.pkl")
        return read(store, name, *arguments, **options)

    monkeypatch.setattr(Store, "read", watched)
    # A spare is read only when its twin is lost, which has a test of its own.
    return lambda files: [f for f in files if f not in asked and not f.stem.endswith("-spare")]
