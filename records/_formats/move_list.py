"""Move lists as people type them. The hard part is where one game ends and the next begins."""

import re
from collections.abc import Iterator
from typing import Any

from gomoku import MAX_SIZE, MIN_SIZE, Color, Move, Point, format_moves
from records._errors import MAX_DEPTH, MAX_FIELD_LENGTH, LimitError, RecordError
from records._formats.move_list_line import BOARD_SIZE, MoveListLine, read_line
from records._formats.reader_types import (
    ReadItem,
    ReadOptions,
    ReadProblem,
    bare_moves,
    game_of,
    game_or_problem,
    half_width,
    numbered_lines,
    quoted,
    result_named,
    split_date,
    stated_rule,
    unreadable,
)
from records._record import GameRecord

_DETAIL = re.compile(
    r"(?:(?P<black>black|黑方|黑棋?|执黑)|(?P<white>white|白方|白棋?|执白)|(?P<date>date|日期|时间)"
    r"|(?P<result>result|结果|結果)|(?P<rule>rules?|规则|規則)|(?P<size>size|board|棋盘|棋盤)"
    r"|(?P<event>event|赛事|比赛))\s*:",
    re.IGNORECASE,
)
_MOST_PROSE_LINES = 1_000
_USUAL_SIZE = 15
_GO_COLUMNS = "abcdefghjklmnop"


def read(text: str, options: ReadOptions) -> Iterator[ReadItem]:
    number = 0
    for prose, lines in _passages(text):
        if prose and not lines and number:
            doubt = RecordError("{text} is not moves, and was left out", text=quoted(prose[0].text))
            yield ReadProblem(doubt, lost=False, line=prose[0].place)
        for game, doubts in _games(lines):
            number += 1
            found = game_or_problem(number, game[0].place, _record, prose, game, options, doubts)
            yield found
            if isinstance(found, GameRecord):
                yield from (ReadProblem(doubt, False, number, game[0].place) for doubt in doubts)


def _passages(text: str) -> Iterator[tuple[list[MoveListLine], list[MoveListLine]]]:
    """Each run of move lines, with the titles above it."""
    above: list[MoveListLine] = []
    lines: list[MoveListLine] = []
    below: list[MoveListLine] = []
    previous = 0
    for place, raw in numbered_lines(text):
        line = read_line(place, place > previous + 1, raw)
        previous = place
        if line.is_prose and not (lines and _is_next_move(line, lines[-1])):
            if len(below) >= _MOST_PROSE_LINES:
                yield above, lines
                raise LimitError("too many lines hold no moves, so the rest was not read")
            below += [line] if re.search(r"\w", raw) else []
            continue
        if line.is_prose:
            line.title, line.error = "", unreadable(raw)
        if below and not (lines and _carries_on(line)):
            if lines:
                yield above, lines
            above, lines = below, []
        elif len(lines) > MAX_DEPTH and _begins_a_game(line):
            yield above, lines  # a long list is taken in parts, to bound the memory
            lines = []
        below = []
        lines.append(line)
        if len(lines) > 3 * MAX_DEPTH:
            raise LimitError("a line has more than {limit} moves", limit=MAX_DEPTH)
    details = [line for line in below if _DETAIL.match(half_width(line.text))]
    yield above + details, lines
    if len(details) < len(below):
        yield [line for line in below if line not in details], []


def _begins_a_game(line: MoveListLine) -> bool:
    is_whole = len(line.moves) > 2 and len(line.numbers) < 2
    return bool(line.title) or line.first_number == 1 or is_whole


def _carries_on(line: MoveListLine) -> bool:
    return (line.first_number or 0) > 1


def _is_next_move(line: MoveListLine, last: MoveListLine) -> bool:
    """Whether words stand under the number that the next move should have."""
    in_column = bool(last.numbers) and (len(last.moves) <= 2 or len(last.numbers) > 1)
    return in_column and not last.result and line.first_number == last.numbers[-1][0] + 1


def _games(lines: list[MoveListLine]) -> Iterator[tuple[list[MoveListLine], list[RecordError]]]:
    """Lines that make one game, and what was doubtful about that."""
    spaced_out = all(line.after_blank for line in lines[1:])
    groups: list[list[MoveListLine]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        if (
            last is None
            or last.result
            or line.title
            or line.first_number == 1
            or (line.after_blank and line.moves and not (spaced_out or _carries_on(line)))
        ):
            groups.append([line])
        else:
            groups[-1].append(line)
    for group in groups:
        played = [line for line in group if line.moves or line.error]
        if len(played) > 1 and _is_one_a_line(played):
            doubts = [] if _overlap(played) else [RecordError("each line was read as a game")]
            yield from (([line], doubts if line is played[0] else []) for line in played)
        elif len(played) > 1 and not _is_clearly_one(played):
            yield group, [RecordError("several lines were read as one game")]
        elif played:
            yield group, []


def _is_clearly_one(lines: list[MoveListLine]) -> bool:
    """Few moves a line, or numbers that run on from line to line."""
    if all(len(line.moves) <= 2 for line in lines):
        return len(lines[0].moves) < 2 or lines[0].moves[0] not in lines[1].moves[:1]
    if len(lines) == 2 and [color for line in lines for color, _ in line.colors] == [*Color]:
        return True
    numbers_games = all(len(line.numbers) == 1 for line in lines) and (
        lines[1].first_number == (lines[0].first_number or 0) + 1
    )
    return not numbers_games and bool(lines[0].numbers and lines[1].numbers)


def _is_one_a_line(lines: list[MoveListLine]) -> bool:
    if _is_clearly_one(lines):
        return False
    if _overlap(lines) or any('"' in line.text or line.numbers for line in lines):
        return True
    # A game that was wrapped has full lines of one length, and then a last that is no longer.
    counts, widths = [len(line.moves) for line in lines], [len(line.text) for line in lines]
    by_count = len(set(counts[:-1])) == 1 and counts[-1] <= counts[0]
    return not (by_count or min(widths[:-1]) >= max(40, max(widths) - 4))


def _overlap(lines: list[MoveListLine]) -> bool:
    points = [point for line in lines[:500] for point in set(line.moves) if point]
    return len(set(points)) < len(points)


def _record(
    prose: list[MoveListLine],
    lines: list[MoveListLine],
    options: ReadOptions,
    doubts: list[RecordError],
) -> GameRecord:
    moves: list[Move] = []
    remarks: dict[int, str] = {}
    numbers, colors = [], []
    for line in lines:
        if line.error:
            raise line.error
        numbers += [(number, len(moves) + before) for number, before in line.numbers]
        colors += [(color, len(moves) + before) for color, before in line.colors]
        remarks |= {len(moves) + before: text for text, before in line.remarks}
        moves += line.moves
    _check_numbers(numbers)
    moves = _in_playing_order(moves, colors)
    details = _details([line.title for line in (*prose[-20:], lines[0]) if line.title])
    size, rule = details.pop("size", options.size), stated_rule(details.pop("rule", ""), options)
    points = list(filter(None, moves))
    columns, rows = ({point[axis] for point in points} for axis in (0, 1))
    if size is None and max(columns | rows, default=0) >= _USUAL_SIZE:
        if max(columns) == _USUAL_SIZE > max(rows) and ord("i") - ord("a") not in columns:
            doubts.append(RecordError("the columns were read as A to P without I"))
            moves = [move and Point(_GO_COLUMNS.index(str(move)[0]), move.y) for move in moves]
        else:
            doubts.append(RecordError("no size is given, so the board was taken to be 20x20"))
            size = MAX_SIZE
    details["result"] = lines[-1].result or details.get("result")
    return game_of(options.rules(rule, size), moves, **details).with_comments(remarks)


def _in_playing_order(moves: list[Move], colors: list[tuple[Color, int]]) -> list[Move]:
    """Check the colours that are written. `Black: … White: …` lists each side's moves apart."""
    if [color for color, _before in colors] == [*Color] and colors[0][1] == 0:
        black, white = moves[: colors[1][1]], moves[colors[1][1] :]
        if 0 <= len(black) - len(white) <= 1:
            return [(white if turn % 2 else black)[turn // 2] for turn in range(len(moves))]
    for color, before in colors:
        if before < len(moves) and (color is Color.WHITE) != (before % 2 == 1):
            raise RecordError("one side moves twice at move {number}", number=before + 1)
    return moves


def _check_numbers(numbers: list[tuple[int, int]]) -> None:
    """Numbers count single moves or pairs. Any other count means that a move is missing."""
    if len(numbers) == 1 and numbers[0][1] == 0:
        return  # it numbers the game
    slips = [
        next((number for number, before in numbers if before != (number - 1) * step), None)
        for step in (1, 2)
    ]
    if None not in slips:
        raise RecordError(
            "the moves do not fit their numbers at {number}",
            number=max(filter(None, slips), default=0),
        )


def _details(titles: list[str]) -> dict[str, Any]:
    """Lines such as `Black: Ann  White: Bo` fill fields. The others make the title."""
    details: dict[str, Any] = {}
    rest = []
    for title in titles:
        text = title.replace("：", ":")
        keys = list(_DETAIL.finditer(text))
        rest.append(title[: keys[0].start()] if keys else title)
        for key, following in zip(keys, [*keys[1:], None], strict=False):
            value = text[key.end() : following.start() if following else None]
            details[str(key.lastgroup)] = value.strip(" \t,;，；")[:MAX_FIELD_LENGTH]
    readers = {"date": lambda text: split_date(text)[0], "result": result_named}
    details |= {name: read(details[name]) for name, read in readers.items() if name in details}
    if size := re.search(r"\d{1,4}", details.pop("size", "")):
        details["size"] = int(size[0])
    elif (size := BOARD_SIZE.search(" ".join(rest))) and MIN_SIZE <= int(size[1]) <= MAX_SIZE:
        details["size"] = int(size[1])
    return details | {"title": " ".join(rest).strip(" :：")[:200]}


def write(record: GameRecord) -> str:
    return format_moves(bare_moves(record), " ") + "\n"
