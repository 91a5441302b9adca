"""The real window, on the desktop's display or on an Xvfb started for the tests."""

import gc
import os

import pytest

from tests.ui.display import NoDisplayError, display


@pytest.fixture(scope="session")
def tk_root():
    try:
        with display():
            from tutor.ui.launch import dress
            from tutor.ui.widgets.probes import open_root

            root = open_root()
            dress(root)
            root.deiconify()
            yield root
            root.destroy()
    except NoDisplayError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def engine_process():
    """Shared by all window tests. It starts with the first job, and compiles only to search."""
    from tutor.jobs.engine_process import EngineProcess

    engine = EngineProcess(warm_up=None)
    yield engine
    engine.close()


@pytest.fixture
def window(tk_root, engine_process):
    """A `Driver` on a fresh app and data folder, with no screen open yet."""
    from tests.ui.driver import Driver

    gc.disable()  # Tk's variables and images must be freed on this thread
    driver = Driver(tk_root, engine_process)
    yield driver
    try:
        driver.close()
    finally:
        gc.collect()
        gc.enable()
