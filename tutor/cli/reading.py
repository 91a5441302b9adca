"""The options of commands that read game records."""

import click

from gomoku import Rule
from tutor.cli.common import F
from tutor.i18n import N_


def reading_options(command: F) -> F:
    """Adds the parameters `rule`, `size` and `encoding`, which make a `ReadOptions`."""
    rule = click.option(
        "--rule",
        type=click.Choice([rule.value for rule in Rule], case_sensitive=False),
        help=N_("The rule, where a file does not give it."),
    )
    size = click.option(
        "--size", type=int, metavar="N", help=N_("The size, where a file does not give it.")
    )
    encoding = click.option(
        "--encoding", metavar="NAME", help=N_("The text encoding, such as gbk or big5.")
    )
    return rule(size(encoding(command)))
