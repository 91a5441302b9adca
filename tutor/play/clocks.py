"""Time controls: those on offer, their words, and how the computer shares out its time."""

import math
import re
import unicodedata

from gomoku import Clock, GomokuError, Seat
from tutor.i18n import _
from tutor.players.gomocup.move_limits import MIN_SECONDS, MOVES_TO_PLAN_FOR, RESERVE_SECONDS

NO_CLOCK = (0, 0)
# Seconds for the game, and seconds gained a move.
TIME_CONTROLS = (
    NO_CLOCK,
    (60, 2),
    (180, 2),
    (240, 0),
    (300, 0),
    (300, 5),
    (600, 0),
    (600, 10),
    (900, 0),
    (900, 30),
    (1800, 5),
)
HURRY_SECONDS = 20
LONGEST_THOUGHT = 15.0  # A longer one gains little, and a child stops watching.


def time_control(seconds: float, increment: float) -> str:
    if not seconds:
        return _("No clock")
    text = _("{minutes} min + {seconds} s") if increment else _("{minutes} min")
    return text.format(minutes=f"{seconds / 60:g}", seconds=f"{increment:g}")


def parse_time_control(text: str) -> tuple[int, int]:
    """Minutes and any seconds a move, as `time_control` words them or as typed: 45+15."""
    text = unicodedata.normalize("NFKC", text).strip()
    if text in ("", "0", time_control(*NO_CLOCK)):
        return NO_CLOCK
    minutes = r"(\d{1,3}(?:\.\d+)?)\s*(?:m|mins?|minutes?|分钟?(?:包干)?)?"
    seconds = r"\s*(?:\+|,?\s*(?:每[步手])?加)\s*(\d{1,3})\s*(?:s|secs?|seconds?|秒)?"
    found = re.fullmatch(f"{minutes}(?:{seconds})?", text, re.IGNORECASE)
    if not found or not (total := round(float(found[1]) * 60)):
        raise GomokuError("Type the clock as minutes, then + and the seconds a move: 45+15.")
    return total, int(found[2] or 0)


def minutes_and_seconds(seconds: float) -> str:
    """Rounded up, so that 0:00 is seen only once the time is gone."""
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def thinking_seconds(clock: Clock, seat: Seat) -> float:
    """A share of what is left and most of the increment, which comes only after the move."""
    left = clock.left(seat)
    share = left / MOVES_TO_PLAN_FOR + 0.8 * clock.increment
    return max(MIN_SECONDS, min(share, left / 2, LONGEST_THOUGHT) - RESERVE_SECONDS)
