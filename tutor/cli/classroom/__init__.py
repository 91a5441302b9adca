"""The `class` commands."""

from tutor.cli.classroom import homework, reports, roster, transfer
from tutor.cli.classroom.class_commands import classes
from tutor.cli.classroom.live import sync

classes.add_command(sync)

__all__ = ["classes", "homework", "reports", "roster", "transfer"]
