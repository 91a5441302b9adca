"""A student's own program as a player."""

import sys
from pathlib import Path

from tutor.players import PlayerSpec
from tutor.players.spec import join_words

EXAMPLE_BOT = Path(__file__).with_name("example_bot.py")


def bot_player(path: Path) -> PlayerSpec:
    """A Python script runs on the app's own Python; anything else is a program."""
    words = [sys.executable, str(path)] if path.suffix.lower() == ".py" else [str(path)]
    return PlayerSpec("cmd", command=join_words(words))
