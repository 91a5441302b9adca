"""The interface language, and translation through the gettext catalogues in `locale/`."""

import locale
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from gomoku import ExplainedError

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).parent / "locale"

_language = "en"


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code if code in LANGUAGES else "en"


def system_language() -> str:
    return "zh" if _system_locale().lower().startswith(("zh", "chinese")) else "en"


def _system_locale() -> str:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        # An app started from the Finder has no LANG.
        command = ["defaults", "read", "-g", "AppleLocale"]
        try:
            return subprocess.run(command, capture_output=True, text=True, timeout=1).stdout
        except (OSError, subprocess.SubprocessError):
            return ""
    return locale.getlocale()[0] or ""


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    import polib

    return {
        entry.msgid: entry.msgstr or entry.msgstr_plural[0]
        for path in sorted((CATALOGUES / code).glob("*.po"))
        for entry in polib.pofile(str(path)).translated_entries()
    }


def load_catalogues() -> None:
    """Read every catalogue now, so that a later change of language is instant."""
    for code in LANGUAGES:
        _catalogue(code)


def _(message: str) -> str:
    """Translate a whole sentence. Fill its `{fields}` afterwards, with `format`."""
    return _catalogue(_language).get(message, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    # Chinese has one form, filed under the singular.
    return _catalogue(_language).get(singular, singular if count == 1 else plural)


def N_(message: str) -> str:  # noqa: N802 - the name that gettext tools look for
    """Mark a message for translation now, to pass through `_` later."""
    return message


def explain(error: BaseException) -> str:
    """An error's message in the interface language."""
    if not isinstance(error, ExplainedError):
        return str(error)
    filled = {
        name: explain(value) if isinstance(value, BaseException) else value
        for name, value in error.details.items()
    }
    return _(error.template).format(**filled)
