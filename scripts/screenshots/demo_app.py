"""The window, driven by its English words in either language."""

import os
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from scripts.screenshots.demo import Demo
from tutor import i18n
from tutor.data.session import Session
from tutor.i18n import _
from tutor.ui.shell.navigation import Route

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def _with_palette(picture: Image.Image) -> Image.Image:
    """Each colour becomes the mean of the pixels it stands for, so backgrounds keep their tint."""
    reduced = picture.quantize(256, Image.Quantize.MAXCOVERAGE)
    entries, pixels = np.asarray(reduced).ravel(), np.asarray(picture).reshape(-1, 3)
    sums = np.stack([np.bincount(entries, channel) for channel in pixels.T], axis=1)
    means = sums / np.bincount(entries).clip(1)[:, None]
    reduced.putpalette(means.round().astype(np.uint8).tobytes())
    return reduced


class DemoApp:
    """The app, started afresh on the data folder `home`. `window` is the tests' `Driver`."""

    def __init__(self, window: Any, home: Path, language: str) -> None:
        self.window, self.language = window, language
        os.environ["GOMOKU_TUTOR_HOME"] = str(home)
        i18n.set_language(language)
        window.restart()
        window.app.language_is_fixed = True

    @cached_property
    def demo(self) -> Demo:
        return Demo(self.window.app.folder, self.say)

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    def enter(self, session: Session, route: Route) -> Any:
        self.window.enter(session, route)
        self.window.settle()
        return self.window.screen

    def click(self, *buttons: str) -> None:
        for english in buttons:
            self.window.settle()
            self.window.click(_(english))
        self.window.settle()

    def shoot(self, name: str, height: int | None = None) -> None:
        """`height` keeps only the top of the window."""
        self.window.settle()
        grabbed = BytesIO()
        grabbed.name = "window.png"
        self.window.screenshot(grabbed)
        picture = Image.open(grabbed).convert("RGB")
        path = IMAGES / f"{name}-{self.language}.png"
        _with_palette(picture.crop((0, 0, picture.width, height or picture.height))).save(path)
        print(f"{path.name}: {path.stat().st_size // 1024} KB", flush=True)
