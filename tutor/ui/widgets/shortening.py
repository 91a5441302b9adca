"""Text that is too long for its place ends in an ellipsis."""

from collections.abc import Callable

NAME_LENGTH = 16


def shortened(text: str, most: int = NAME_LENGTH) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def shortened_to_width(text: str, width: float, measure: Callable[[str], int]) -> str:
    while len(text) > 2 and measure(text) > width > 0:
        text = text[:-2] + "…"
    return text
