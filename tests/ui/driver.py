"""Drives the real window as a user would: by the words on it, the pointer and the keys.

Nothing happens between two steps. The answers of threads and of the engine arrive, and timers
fire, only during `settle`, `wait` and `elapse`, so a test that forgets to wait fails every time.
"""

import gc
import tempfile
import time
import tkinter as tk
from contextlib import ExitStack, contextmanager
from tkinter import ttk

import pytest
from PIL import ImageGrab

from gomoku import parse_point
from tests.ui import steady
from tests.ui.display import start_xvfb
from tutor import i18n
from tutor.data.folder import DataFolder
from tutor.jobs.background_thread import BackgroundThreads
from tutor.jobs.engine_process import EngineProcess
from tutor.ui.launch import set_up_root
from tutor.ui.shell.app import App
from tutor.ui.shell.bars import Toast, TopBar
from tutor.ui.shell.routes import ROUTES, PlayRoute
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import DropDownChoice
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.system_checks import open_root

PLAY = PlayRoute()
TICK_MILLISECONDS = 10
SETTLE_MILLISECONDS = 300  # longer than a pause in typing, shorter than a move of a replay


@contextmanager
def open_window(size="1280x690", language="en", home=None, dpi=96):
    """For a script: a `Driver` on an Xvfb of its own, and on `home` or a temporary data folder.

    Tk allows one a process. The engine imports the script again, so guard it with `__main__`.
    """
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        home = home or stack.enter_context(tempfile.TemporaryDirectory())
        width, height = map(int, size.split("x"))
        patch.setenv("GOMOKU_TUTOR_HOME", str(home))
        patch.setenv("DISPLAY", start_xvfb(max(width, 1366), max(height, 768), dpi))
        patch.setattr("accounts._passwords.COST", 4)
        i18n.set_language(language)
        root = open_root()
        stack.callback(root.destroy)
        set_up_root(root)
        root.geometry(f"{size}+0+0")
        root.deiconify()
        engine = steady.SteadyEngine()
        stack.callback(engine.close)
        yield stack.enter_context(driving(root, engine))


@contextmanager
def driving(root, engine):
    """A `Driver` on a fresh app, with no screen open yet."""
    gc.disable()  # Tk's variables and images must be freed on this thread
    try:
        with pytest.MonkeyPatch.context() as patch:
            driver = Driver(root, engine, patch)
            root.update()
            size = root.geometry()
            try:
                yield driver
            finally:
                root.geometry(size)
                driver.close()
    finally:
        gc.collect()
        gc.enable()


def descendants(widget):
    for child in list(widget.children.values()):
        yield child
        yield from descendants(child)


def text_of(widget):
    if hasattr(widget, "words"):
        return widget.words
    if isinstance(widget, tk.Text):
        return widget.get("1.0", "end-1c")
    if isinstance(widget, tk.Entry):
        return widget.get()
    return str(widget.cget("text")) if "text" in widget.keys() else ""  # noqa: SIM118


class Driver:
    """Any exception in a Tk callback fails the test at the next step, or at its end."""

    def __init__(self, root, engine, patch):
        self.root, self.engine, self.errors = root, engine, []
        self._clock, self._is_waiting = steady.Clock(patch), False
        patch.setenv("GOMOKU_TUTOR_NETWORK", "127.0.0.1")  # scripts drive the window too
        self.opened = []  # the files that were handed to the system to open
        patch.setattr("click.launch", self.opened.append)
        steady.seed_chance(patch)
        steady.wait_for_slow_disks(patch)
        for source in (BackgroundThreads, EngineProcess):
            patch.setattr(source, "poll", self._only_while_waiting(source.poll))
        self._start()

    def _only_while_waiting(self, poll):
        return lambda source: poll(source) if self._is_waiting else None

    def _start(self):
        self.app = App(self.root, DataFolder.open(None), self.engine)
        self.app.on_bug = self.errors.append
        self.root.focus_force()

    @property
    def screen(self):
        return self.app.screen

    @property
    def route_type(self):
        return ROUTES[self.app.route.name]

    @property
    def dialog(self):
        """The topmost open dialog, or None."""
        boxes = [widget for widget in descendants(self.root) if isinstance(widget, Dialog)]
        return boxes[-1] if boxes else None

    def as_guest(self, route=PLAY):
        self._wait(lambda: not self.app.background.busy)  # settings are saved on a thread
        return self.enter(self.app.folder.guest(), route)

    def enter(self, session, route=PLAY):
        self.app.enter(session, route)
        self.pump()
        return self.screen

    def show(self, route):
        self.app.show(route)
        self.pump()
        return self.screen

    def pump(self):
        self.root.update()
        if self.errors:
            error, self.errors[:] = self.errors[0], []
            raise error

    def wait(self, condition, seconds=steady.PATIENCE_SECONDS):
        """Let answers arrive and timers run until `condition()` holds. A toast stays."""
        return self._wait(condition, seconds, TICK_MILLISECONDS)

    def settle(self):
        """Wait until no thread and no engine job is running, and short timers have fired."""
        self._run_timers(SETTLE_MILLISECONDS, Toast, self._finish_work)

    def elapse(self, milliseconds):
        """Move the timers on without sleeping. Only this makes a toast expire."""
        self._run_timers(milliseconds, (), self.pump)

    def _run_timers(self, milliseconds, sparing, between):
        until = self._clock.now + milliseconds
        between()
        while self._clock.step(until, sparing):
            between()

    def _finish_work(self):
        app = self.app
        self._wait(lambda: not (app.background.busy or app.engine.busy or app.saves.busy))
        self._deliver()  # the bars follow what has just ended

    def _wait(self, condition, seconds=steady.PATIENCE_SECONDS, tick=0):
        deadline = time.monotonic() + seconds
        self.pump()
        while not (result := condition()):
            assert time.monotonic() < deadline, f"still waiting; the window says {self.texts()}"
            time.sleep(0.005)
            self._deliver()
            if tick:
                self._clock.step(self._clock.now + tick, Toast)
                self.pump()
        return result

    def _deliver(self):
        self.root.after_cancel(self.app._poll_timer)
        self._is_waiting = True
        try:
            self.app._poll()
        except Exception:
            self.root._report_exception()
        finally:
            self._is_waiting = False
        self.pump()

    def widgets(self, kind=tk.Misc):
        """What the user can reach: the open dialog's widgets, or else the window's."""
        self.pump()
        found = descendants(self.dialog or self.root)
        return [widget for widget in found if isinstance(widget, kind) and widget.winfo_viewable()]

    def texts(self):
        return [text for widget in self.widgets() if (text := text_of(widget))]

    def sees(self, words):
        return any(words in text for text in self.texts())

    def button(self, text):
        """The button, switch or radio button with this text. The screen's own come first."""
        pressable = self.widgets((ttk.Button, ttk.Checkbutton, ttk.Radiobutton))
        matches = [widget for widget in pressable if text_of(widget) == text]
        assert matches, f"no button {text!r} among {[text_of(widget) for widget in pressable]}"
        return matches[-1]

    def click(self, text):
        button = self.button(text)
        assert button.instate(["!disabled"]), f"{text!r} is disabled"
        button.invoke()
        self.pump()

    def pick(self, label):
        """Choose the item with this label in whichever button's menu has it."""
        for opener in self.widgets(ttk.Menubutton):
            menu = opener.nametowidget(opener.cget("menu"))
            menu.tk.eval(str(menu.cget("postcommand")))
            last = menu.index("end")
            for index in range(0 if last is None else last + 1):
                if menu.type(index) != "separator" and menu.entrycget(index, "label") == label:
                    assert str(menu.entrycget(index, "state")) != "disabled", label
                    menu.invoke(index)
                    return self.pump()
        raise AssertionError(f"no menu offers {label!r}")

    def go(self, title):
        """Open a tab, from the top bar or from the menu at its end."""
        tabs = [each for each in self.widgets(ttk.Button) if isinstance(each.master, TopBar)]
        if tab := next((each for each in tabs if text_of(each) == title), None):
            tab.invoke()
            return self.pump()
        return self.pick(title)

    def choose(self, label):
        """Pick the option with this label in whichever drop-down list has it."""
        lists = [box for box in self.widgets(DropDownChoice) if label in box.cget("values")]
        assert lists, f"no list offers {label!r}"
        assert lists[0].instate(["!disabled"]), f"the list with {label!r} is disabled"
        lists[0].set(label)
        lists[0].event_generate("<<ComboboxSelected>>")
        self.pump()

    def fill(self, *texts):
        """Type into the text fields, in order."""
        fields = [field for field in self.widgets(ttk.Entry) if not field.instate(["readonly"])]
        assert len(fields) >= len(texts)
        for field, text in zip(fields, texts, strict=False):
            field.delete(0, "end")
            field.insert(0, text)
        self.pump()

    def press(self, *sequences):
        for sequence in sequences:
            self.pump()
            window = self.dialog or self.root
            target = window.focus_lastfor() or window
            target.focus_force()
            target.event_generate(sequence)
        self.pump()

    def play(self, point, board=None):
        """Click a point such as "h8" on the board."""
        board = board or self.widgets(BoardView)[0]
        x, y = board.centre_of(parse_point(point) if isinstance(point, str) else point)
        board.event_generate("<Button-1>", x=x, y=y)
        if board.winfo_exists():
            board.event_generate("<ButtonRelease-1>", x=x, y=y)
        self.pump()

    def clipped(self):
        """The texts of labels and buttons that have less room than they need."""
        controls = self.widgets((ttk.Label, ttk.Button, ttk.Checkbutton, ttk.Radiobutton))
        return [
            text_of(widget)
            for widget in controls
            if widget.winfo_width() < widget.winfo_reqwidth()
            or widget.winfo_height() < widget.winfo_reqheight()
        ]

    def resize(self, size):
        """Give the window a size such as "900x480", until the test ends."""
        self.root.geometry(size)
        self.pump()

    def screenshot(self, path):
        for _ in range(3):
            self.pump()
            time.sleep(0.03)
        left, top = self.root.winfo_rootx(), self.root.winfo_rooty()
        box = left, top, left + self.root.winfo_width(), top + self.root.winfo_height()
        ImageGrab.grab(box).save(path)

    def restart(self):
        """Close the app and open it again on the same data folder."""
        self.close()
        self._start()

    def close(self):
        self.app.shut_down()
        for child in list(self.root.children.values()):
            child.destroy()
        self.pump()
