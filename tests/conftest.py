import csv
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real data folder, or follows the system's language."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GOMOKU_TUTOR_HOME", os.fspath(home))
    monkeypatch.setenv("GOMOKU_TUTOR_NETWORK", "127.0.0.1")  # no test reaches the LAN
    log = tmp_path_factory.getbasetemp() / f"{home.name}.log"
    monkeypatch.setattr("tutor.data.error_log.log_file", lambda: log)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("accounts._passwords.COST", 4)  # bcrypt's least, for speed
    monkeypatch.setattr("accounts._passwords.MIN_TEACHER_PASSWORD_LENGTH", 0)  # so "pw" will do
    yield
    from tutor.i18n import set_language

    set_language("en")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference positions and records that lies beside a developer's checkout."""
    if not (SHARED / "positions").is_dir():
        pytest.skip("the reference data is not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def labelled(shared):
    def rows(name):
        with (shared / "positions" / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return rows
