"""python -m scripts.screenshots [AREA ...] retakes docs/images/<name>-<language>.png."""

import argparse
import importlib
import tempfile
from pathlib import Path

from scripts.screenshots.demo_app import DemoApp

AREAS = (
    "getting_started",
    "home",
    "playing",
    "tournaments",
    "coach",
    "learning",
    "records",
    "teachers",
    "computer_room",
    "lab",
)
LANGUAGES = ("en", "zh")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.screenshots", description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--lang", choices=LANGUAGES, help="only this language")
    options = parser.parse_args()
    areas = [area.replace("-", "_") for area in options.areas] or AREAS
    if unknown := set(areas) - set(AREAS):
        parser.error(f"there is no area called {min(unknown)}")

    # Imported by name, because the tests have no type annotations.
    driver = importlib.import_module("tests.ui.driver")
    with tempfile.TemporaryDirectory() as homes, driver.open_window() as window:
        for language in [options.lang] if options.lang else LANGUAGES:
            for area in areas:
                app = DemoApp(window, Path(homes, language, area), language)
                importlib.import_module(f"scripts.screenshots.{area}").take(app)


if __name__ == "__main__":
    main()
