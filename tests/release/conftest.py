import pytest

from tests.release.stored import copy_release


@pytest.fixture
def release(tmp_path):
    """A copy of `v1/` that a test may change."""
    return copy_release(tmp_path / "v1")
