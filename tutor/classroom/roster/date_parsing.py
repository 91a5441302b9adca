"""Dates as a teacher types them."""

import re
from contextlib import suppress
from datetime import date

from accounts import name_key
from tutor.classroom.errors import ClassroomError


def parse_date(text: str) -> date | None:
    """A date with the year first, the one order that every country reads alike. Blank is None."""
    if not (key := name_key(text)):
        return None
    if match := re.fullmatch(r"(2\d{3})[-/.年](\d{1,2})[-/.月](\d{1,2})日?", key, re.ASCII):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise ClassroomError("{text} is not a date. Write it as 2027-03-15.", text=text[:30])
