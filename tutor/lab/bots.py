"""A student's own program as a player."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from tutor.players import PlayerSpec

EXAMPLE_BOT = Path(__file__).with_name("example_bot.py")


def bot_player(path: Path) -> PlayerSpec:
    """A Python script runs on the app's own Python; anything else is a program."""
    words = [sys.executable, str(path)] if path.suffix.lower() == ".py" else [str(path)]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return PlayerSpec("cmd", command=join(words))
