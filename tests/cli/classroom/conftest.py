import pytest

from tests.school import open_school


@pytest.fixture
def school():
    return open_school()
