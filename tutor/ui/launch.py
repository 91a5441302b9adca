"""Starting the window: the theme, its size, the data folder and the engine."""

import gc
import sys
import threading
import tkinter as tk
from pathlib import Path

from PIL import ImageTk

from storage import StorageError
from tutor import i18n
from tutor.data import error_log
from tutor.data.folder import DataFolder, current_folder
from tutor.data.settings import LANGUAGE
from tutor.jobs.engine_process import EngineProcess
from tutor.ui.preload_styles import preload_styles
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import load
from tutor.ui.shell.routes import ROUTES, SignInRoute
from tutor.ui.widgets import board_sprites, keyboard, theme
from tutor.ui.widgets.theme import px

# The preferred size leaves a 1366x768 screen room for its title bar and task bar.
PREFERRED_SIZE = (1280, 690)
SMALLEST_SIZE = (900, 480)

# Every Tk call gives up the GIL, and a busy thread keeps it this long. A screen makes a thousand.
SWITCH_SECONDS = 0.0001
COLLECT_MILLISECONDS = 50
YOUNG_OBJECTS = 2000
ROUNDS = 5  # collections of one generation before the next has its turn


def set_up_root(root: tk.Tk) -> None:
    """Theme, size and centre a hidden root window."""
    theme.apply(root)
    keyboard.set_up(root)
    room = theme.window_room(root)
    width, height = map(min, map(px, PREFERRED_SIZE), room)
    root.minsize(*map(min, map(px, SMALLEST_SIZE), room))
    left, top = (root.winfo_screenwidth() - width) // 2, (room[1] - height) // 2
    root.geometry(f"{width}x{height}+{left}+{top}")
    icon = ImageTk.PhotoImage(board_sprites.emblem(64), master=root)
    root.tk.call("wm", "iconphoto", root, "-default", icon)


def open_folder(path: Path | None) -> tuple[DataFolder, StorageError | None]:
    """A folder that cannot be reached must not keep the window shut: it may come back."""
    try:
        return DataFolder.open(path), None
    except StorageError as error:
        return DataFolder(path or current_folder()), error


def preload() -> None:
    """Import every screen, on a thread, so that no first click has to wait for it."""
    from tutor.ui.lab.page import PAGES

    for route in ROUTES.values():
        load(route.screen)
    for _title, screen in PAGES.values():
        load(screen)
    i18n.load_catalogues()
    gc.freeze()  # a full collection would walk all these modules, and stall the window


def collect_garbage(root: tk.Tk) -> None:
    """Collect on Tk's thread only.

    Freeing a Tk image on another thread waits for this one, which may be waiting for that one.
    """
    gc.disable()
    young, middle, old = gc.get_count()
    if young > YOUNG_OBJECTS:
        gc.collect(2 if old > ROUNDS else 1 if middle > ROUNDS else 0)
    root.after(COLLECT_MILLISECONDS, collect_garbage, root)


def open_app(
    root: tk.Tk, engine: EngineProcess, data_dir: Path | None, language: str | None
) -> App:
    """Show the sign-in screen, while the engine starts behind it."""
    sys.setswitchinterval(SWITCH_SECONDS)
    threading.excepthook = lambda death: death.exc_value and error_log.record(death.exc_value)
    collect_garbage(root)
    set_up_root(root)
    folder, problem = open_folder(data_dir)
    app = App(root, folder, engine)
    app.language_is_fixed = language is not None
    i18n.set_language(language or app.session.settings.get(LANGUAGE) or i18n.system_language())
    root.title(i18n._("Gomoku Tutor"))
    root.protocol("WM_DELETE_WINDOW", app.close)
    root.createcommand("::tk::mac::Quit", app.close)
    app.show(SignInRoute())
    root.deiconify()
    root.update()
    app.warn_of_missing_font()
    if problem:
        app.report(problem)
    preload_styles(root)
    app.run(preload)
    return app
