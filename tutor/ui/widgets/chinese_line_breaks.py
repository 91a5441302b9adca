"""Line breaks for Chinese. Tk breaks only at spaces, which leaves lines half empty."""

import re
from collections.abc import Callable

_CHINESE = re.compile("[一-鿿]")
# A Latin word or one character, with the punctuation that must stay on its line.
_UNBREAKABLE = re.compile(r"[“（《]*(?:[!-~]{1,20}|.)[，。、：；！？”）》…]* *")


def wrap_chinese(text: str, width: int, measure: Callable[[str], int]) -> str:
    """The text with newlines added so that each line fits. Other languages are left to Tk."""
    if not _CHINESE.search(text) or measure(text) <= width:
        return text
    lines = []
    for paragraph in text.split("\n"):
        line, used, pieces = "", 0, _UNBREAKABLE.findall(paragraph)
        if len(pieces) > 1 and measure(ending := "".join(pieces[-2:])) <= width / 2:
            pieces[-2:] = [ending]  # one character must not stand alone on the last line
        for piece in pieces:
            needed = measure(piece)
            if line and used + needed > width:
                lines.append(line)
                line, used = "", 0
            line, used = line + piece, used + needed
        lines.append(line)
    return "\n".join(lines)
