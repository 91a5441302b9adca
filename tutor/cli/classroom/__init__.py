"""The `class` commands."""

from tutor.cli.classroom import homework, pupils, reports, transfer
from tutor.cli.classroom.group import classes

__all__ = ["classes", "homework", "pupils", "reports", "transfer"]
