"""The exercises that each lesson had in earlier releases, so that finished stays finished.

`editions.json` has an entry for each release, oldest first. Add one after a release, before
any lesson changes: for each lesson, the last parts of its exercises' ids.
"""

import json
from pathlib import Path

from tutor.course.exercises import Attempt

_EARLIER: list[dict[str, str]] = json.loads(Path(__file__).with_name("editions.json").read_bytes())
EDITION = len(_EARLIER) + 1


def earlier_editions(lesson_id: str) -> dict[int, set[str]]:
    """The ids of the lesson's exercises, by the number of the edition."""
    return {
        number: {f"lesson-{lesson_id}-{digest}" for digest in lessons[lesson_id].split()}
        for number, lessons in enumerate(_EARLIER, 1)
        if lesson_id in lessons
    }


def edition_of(attempt: Attempt) -> int:
    """The first two releases did not say. Only the second kept the moves."""
    return attempt.edition or (2 if attempt.line else 1)
