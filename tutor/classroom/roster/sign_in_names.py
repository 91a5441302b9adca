"""The names that pupils pick from to sign in."""

from collections import Counter
from collections.abc import Sequence

from accounts import Account


def name_labels(pupils: Sequence[Account]) -> list[str]:
    """Each pupil's name, with what tells them from a namesake."""

    def label(pupil: Account) -> str:
        if counts[pupil.name] == 1:
            return pupil.name
        return f"{pupil.name} ({pupil.number[:20]})" if pupil.number else pupil.username

    counts = Counter(pupil.name for pupil in pupils)
    return list(map(label, pupils))
