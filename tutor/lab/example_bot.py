"""A small Gomocup engine to start your own from. It needs nothing but Python.

Try it:  gomoku-tutor match "cmd:python example_bot.py" level1 --games 10
It plays freestyle. To make it stronger, improve `worth`, or look ahead in `play`: the lab's
guide shows how to import a fast game state and the textbook's searches.
"""

import sys

MINE, THEIRS = 1, 2
size = 15
stones: dict[tuple[int, int], int] = {}


def worth(x: int, y: int) -> float:
    """Long rows are worth making, and nearly as much worth blocking. Ties go to the centre."""
    total = -(abs(x - size // 2) + abs(y - size // 2)) / 100
    for owner, weight in ((MINE, 5), (THEIRS, 1)):
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            length = 0
            for sign in (1, -1):  # Count this owner's stones on both sides of the point.
                step = sign
                while stones.get((x + step * dx, y + step * dy)) == owner:
                    length, step = length + 1, step + sign
            total += weight * 30 ** min(length, 4)
    return total


def play() -> None:
    empty = [(x, y) for x in range(size) for y in range(size) if (x, y) not in stones]
    x, y = max(empty, key=lambda point: worth(*point))
    stones[x, y] = MINE
    print(f"{x},{y}", flush=True)  # Without the flush, the manager would wait for ever.


if __name__ == "__main__":
    for line in sys.stdin:
        command, *words = line.upper().replace(",", " ").split() or ["INFO"]
        if command in ("START", "RESTART"):  # A new game, such as START 15.
            size, stones = int(words[0]) if words else size, {}
            print("OK", flush=True)
        elif command == "TURN":  # The opponent's move, such as TURN 7,7.
            stones[int(words[0]), int(words[1])] = THEIRS
            play()
        elif command == "BOARD":  # A whole position follows, a stone a line, up to DONE.
            stones = {}
        elif command.isdigit():  # One of those stones: x,y,owner.
            stones[int(command), int(words[0])] = int(words[1])
        elif command in ("BEGIN", "DONE"):
            play()
        elif command == "END":
            break
        elif command != "INFO":  # INFO tells the time limits, and wants no answer.
            print("UNKNOWN command", flush=True)
