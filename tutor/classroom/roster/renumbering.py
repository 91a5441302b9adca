"""Next year's class list, in which the same pupils have new student numbers."""

from collections.abc import Sequence

from accounts import Account, Pupil, name_key
from tutor.i18n import _

Renumbered = dict[Pupil, list[Account]]


def renumbered(members: Sequence[Account], roster: Sequence[Pupil]) -> Renumbered:
    """The lines that name a member under another number, each with whom it may mean.

    A list that shares only one name with a larger class more likely brings a namesake.
    """
    listed = {(name_key(line.name), line.number) for line in roster}
    enrolled = {(name_key(member.name), member.number) for member in members}
    unlisted: dict[str, list[Account]] = {}
    for member in members:
        if (key := name_key(member.name), member.number) not in listed:
            unlisted.setdefault(key, []).append(member)
    lines: dict[str, list[Pupil]] = {}
    for line in roster:
        if (key := name_key(line.name), line.number) not in enrolled and line.number:
            lines.setdefault(key, []).append(line)
    shared = {key for key, _number in listed} & {key for key, _number in enrolled}
    if len(shared) < min(2, len({key for key, _number in enrolled})):
        return {}
    # One member and two lines of that name: nothing tells which line is the member's.
    return {
        line: unlisted[key]
        for key, same in lines.items()
        if len(same) <= len(unlisted.get(key, ()))
        for line in same
    }


def status(line: Pupil, matches: Renumbered) -> str:
    numbers = ", ".join(member.number for member in matches[line] if member.number)
    if len(matches[line]) > 1:
        return _("One of {numbers}").format(numbers=numbers)
    return _("Was number {number}").format(number=numbers) if numbers else _("Gets this number")


def doubts(matches: Renumbered) -> list[str]:
    names = dict.fromkeys(line.name for line, members in matches.items() if len(members) > 1)
    note = _("The class has more than one {name}, so correct their numbers by hand.")
    return [note.format(name=name) for name in names]
