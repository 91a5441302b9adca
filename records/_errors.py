"""What can go wrong with a record, and the limits past which one is refused."""

from gomoku import GomokuError, IllegalMoveError, Point

MAX_FILE_BYTES = 256 * 2**20
MAX_NODES = 32_000_000
MAX_RENLIB_BYTES = 60 * 2**20  # at two bytes a move, that is within MAX_NODES
MAX_DEPTH = 2_000
MAX_NESTING = 10_000
MAX_GAMES = 1_000_000
MAX_GAME_TEXT = 200_000  # of one game in a format that has no variations
MAX_PROBLEMS = 1_000
MAX_FIELD_LENGTH = 1_000
MAX_TAGS = 50


class RecordError(GomokuError):
    """A record that cannot be read, written or found."""


class LimitError(RecordError):
    """Input past one of the stated limits. It ends the reading of the whole file."""


def off_the_board(number: int, size: int) -> RecordError:
    return RecordError("move {number} is off the {size}x{size} board", number=number, size=size)


def point_taken(number: int, point: Point) -> IllegalMoveError:
    return IllegalMoveError(
        "move {number} is on {point}, which is already taken", number=number, point=str(point)
    )
