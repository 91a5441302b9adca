"""Names as people type them, and when two are the same."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from accounts._errors import AccountError

MAX_NAME_LENGTH = 64


def clean_name(text: str) -> str:
    """Without invisible characters or stray spaces. Raises if nothing, or too much, is left."""
    spaced = " ".join(text[: 16 * MAX_NAME_LENGTH].split())
    name = unicodedata.normalize("NFC", " ".join(_visible(spaced).split()))
    if not name_key(name):
        raise AccountError("Type a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise AccountError("A name can have at most {limit} characters.", limit=MAX_NAME_LENGTH)
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width or spacing."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _visible("".join(folded.split()))


def usernames_for(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A free username for each name: 王伟, then 王伟2."""
    used = set(map(name_key, taken))
    usernames = []
    for name in names:
        stem = name[: MAX_NAME_LENGTH - 5]
        candidates = (f"{stem}{number}" if number > 1 else name for number in count(1))
        username = next(text for text in candidates if name_key(text) not in used)
        used.add(name_key(username))
        usernames.append(username)
    return usernames


def _visible(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
