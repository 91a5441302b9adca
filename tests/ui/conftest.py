"""The real window, on the desktop's display or on an Xvfb started for the tests."""

import os

import pytest

from tests.ui.display import NoDisplayError, display


@pytest.fixture(scope="session")
def tk_root():
    try:
        with display():
            from tutor.ui.launch import set_up_root
            from tutor.ui.widgets.system_checks import open_root

            root = open_root()
            set_up_root(root)
            root.deiconify()
            yield root
            root.destroy()
    except NoDisplayError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def engine_process():
    """Shared by all window tests. It starts with the first job, and compiles only to search."""
    from tests.ui.steady import SteadyEngine

    engine = SteadyEngine()
    yield engine
    engine.close()


@pytest.fixture
def window(tk_root, engine_process):
    """A `Driver` on a fresh app and data folder, with no screen open yet."""
    from tests.ui.driver import driving

    with driving(tk_root, engine_process) as driver:
        yield driver


@pytest.fixture
def blank_screen(window):
    """An empty screen to put widgets on."""
    from tutor.ui.shell.screen import Screen

    screen = window.app.screen = Screen(window.app)
    screen.pack(fill="both", expand=True)
    return screen
