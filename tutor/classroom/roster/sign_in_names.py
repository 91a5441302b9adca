"""Pupils' names as they are shown: to pick from, or in a line."""

from collections import Counter
from collections.abc import Sequence

from accounts import Account

_NAMES_IN_A_LINE = 12


def name_labels(pupils: Sequence[Account]) -> list[str]:
    """Each pupil's name, with what tells them from a namesake."""

    def label(pupil: Account) -> str:
        if counts[pupil.name] == 1:
            return pupil.name
        return f"{pupil.name} ({pupil.number[:20]})" if pupil.number else pupil.username

    counts = Counter(pupil.name for pupil in pupils)
    return list(map(label, pupils))


def some_names(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMES_IN_A_LINE]) + "…" * (len(names) > _NAMES_IN_A_LINE)
