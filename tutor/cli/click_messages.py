"""Click's own headings and usage errors, in the interface language."""

from click import core, decorators, exceptions, formatting, parser, termui, types

from tutor import i18n
from tutor.i18n import N_

# The messages of Click that users meet. Any other stays in English.
MESSAGES = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("required"),
    N_("default: {default}"),
    N_("Show this message and exit."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("Missing command."),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Did you mean {possibility}?"),
    N_("(Did you mean one of: {possibilities}?)"),
    N_("Got unexpected extra arguments ({args})"),
    N_("Got unexpected extra argument ({args})"),
    N_("Option {name!r} does not take a value."),
    N_("Option {name!r} requires an argument."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not one of {choices}."),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
    N_("{name} {filename!r} does not exist."),
    N_("{name} {filename!r} is a directory."),
    N_("{name} {filename!r} is a file."),
    N_("{name} {filename!r} is not readable."),
    N_("{name} {filename!r} is not writable."),
    N_("Repeat for confirmation"),
    N_("Error: The two entered values do not match."),
)


def _ngettext(singular: str, plural: str, count: int) -> str:
    # Click's two forms may have different fields, so each is translated by itself.
    return i18n._(singular if count == 1 else plural)


def translate_click() -> None:
    """Click binds the global gettext functions at import, and has no hook for other catalogues."""
    for module in (core, decorators, exceptions, formatting, parser, termui, types):
        vars(module).update(_=i18n._, ngettext=_ngettext)
