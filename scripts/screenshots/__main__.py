"""python -m scripts.screenshots [AREA ...] retakes docs/images/<name>-<language>.png."""

import argparse
import gc
import importlib
import os
import tempfile
from contextlib import closing
from pathlib import Path

from scripts.screenshots.stage import Stage, open_window
from tutor.jobs.engine_process import EngineProcess

AREAS = ("getting_started", "playing", "coach", "learning", "records", "teachers", "lab")
LANGUAGES = ("en", "zh")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.screenshots", description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--lang", choices=LANGUAGES, help="only this language")
    options = parser.parse_args()
    areas = [area.replace("-", "_") for area in options.areas] or AREAS
    if unknown := set(areas) - set(AREAS):
        parser.error(f"there is no area called {min(unknown)}")

    gc.disable()  # Tk's variables and images must be freed on this thread
    root = open_window()
    with closing(EngineProcess(warm_up=None)) as engine, tempfile.TemporaryDirectory() as home:
        for language in [options.lang] if options.lang else LANGUAGES:
            for area in areas:
                os.environ["GOMOKU_TUTOR_HOME"] = str(Path(home, language, area))
                with closing(Stage(root, engine, language)) as stage:
                    importlib.import_module(f"scripts.screenshots.{area}").take(stage)
                gc.collect()


if __name__ == "__main__":
    main()
