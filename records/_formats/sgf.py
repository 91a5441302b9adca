"""SGF, read as real programs write it and written so that nothing is lost."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from gomoku import Color, GomokuError, Move, Point, Position, Rule
from records._errors import MAX_NODES, LimitError, RecordError
from records._formats import sgf_fields, sgf_go
from records._formats.reader_types import ReadItem, ReadOptions, ReadProblem, quoted
from records._formats.sgf_fields import Property, Values
from records._formats.sgf_tokens import CLOSE, MAX_TOKENS, NEXT_GAME, NODE, OPEN, tokens_at
from records._note import Note
from records._record import GameRecord
from records._tree import TreeBuilder

START = re.compile(r"\(\s*(?:;|[A-Z]{1,2}\[)")

_MOVERS = {"B": Color.BLACK, "W": Color.WHITE}
_SETUP = ("AB", "AW", "AE")
_OPENING_TOKENS = 200  # which hold the root and the first six moves


def read(text: str, options: ReadOptions) -> Iterator[ReadItem]:
    offset = counted = number = 0
    line = 1
    while start := START.search(text, offset):
        number += 1
        line += text.count("\n", counted, start.start())
        counted = start.start()
        mended: list[str] = []
        tokens, offset, error = tokens_at(text, counted, mended)
        if error:
            yield ReadProblem(error, game=number, line=line + text.count("\n", counted, offset))
            following = NEXT_GAME.search(text, offset)
            offset = following.start() if following else len(text)
            continue
        for game in _separate_positions(tokens):
            reader, main_line = _GameReader(options), game[: game.index(CLOSE)]
            for words in mended[:1]:
                doubt = RecordError("a ] was read as part of the text {text}", text=quoted(words))
                reader.remarks.append(doubt)
            try:
                record = reader.read(game)
            except LimitError:
                raise
            except GomokuError as bad:
                is_go = sgf_go.looks_like_go(main_line)
                go = RecordError("this looks like a game of Go, not of Gomoku")
                yield ReadProblem(go if is_go else bad, game=number, line=line)
            else:
                if sgf_go.looks_like_go(main_line) and not _ends_in_five(record):
                    doubt = RecordError("this looks like a game of Go, but was read as Gomoku")
                    reader.remarks.insert(0, doubt)
                yield record
                yield from (ReadProblem(each, False, number, line) for each in reader.remarks)


def _ends_in_five(record: GameRecord) -> bool:
    outcome = record.position().outcome
    return bool(
        outcome and outcome.winner and record.moves[-1:] and record.moves[-1] in outcome.line
    )


def _separate_positions(tokens: list[Property]) -> Iterator[list[Property]]:
    """A set of problems may be one tree whose branches each set up a position: a game each."""
    fork = _first_move_or_fork(tokens)
    branches: list[list[Property]] = []
    if tokens[fork] is OPEN:
        nesting = 0
        for token in tokens[fork:-1]:
            if not nesting:
                branches.append([])
            branches[-1].append(token)
            nesting += (token is OPEN) - (token is CLOSE)
    if not any(map(_sets_up, branches)) or any(branch[0] is not OPEN for branch in branches):
        yield tokens
    elif fork * len(branches) > MAX_TOKENS:
        raise LimitError("a game has more than {limit} moves in all", limit=MAX_NODES)
    else:
        yield from (tokens[:fork] + branch[1:] for branch in branches)


def _first_move_or_fork(tokens: list[Property]) -> int:
    return next(at for at in range(1, len(tokens)) if tokens[at][0] in ("(", ")", *_MOVERS))


def _sets_up(branch: list[Property]) -> bool:
    names = (name for name, _values in branch[1:])
    return next((name for name in names if name in ("(", *_MOVERS, *_SETUP)), "") in _SETUP


class _GameReader:
    """A fault on the main line loses the game. One in a variation loses only what follows it."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.remarks: list[GomokuError] = []
        self._notes: dict[Note, Note] = {}  # equal notes share one object

    def read(self, tokens: list[Property]) -> GameRecord:
        root, body = self._root(tokens)
        has_result = "RE" in root
        is_renju = any(name in ("5A", "SW") for name, _values in tokens[:_OPENING_TOKENS])
        fields = sgf_fields.take_fields(root, self.options, Rule.RENJU if is_renju else None)
        self.size = fields["rules"].size
        black, white = self._setup(tokens[:body])
        Position(fields["rules"], (), black, white)
        said = root.pop("PL", [""])[0].strip().upper()[:1].replace("1", "B").replace("2", "W")
        mover = next((name for name, _values in tokens if name in _MOVERS), said)
        # A book's position often leaves the side to move to be counted.
        counted = Color.WHITE if len(black) == len(white) + 1 else Color.BLACK
        self.first = _MOVERS.get(mover, counted)
        self.builder = TreeBuilder(black | white)
        self._annotate(root)
        self._walk(tokens[body:])
        record = GameRecord(
            tree=self.builder.build(),
            setup_black=black,
            setup_white=white,
            first=self.first,
            **fields,
        )
        record = sgf_fields.with_server_opening(record)
        return record if has_result else record.with_result_from_board()

    def _root(self, tokens: list[Property]) -> tuple[Values, int]:
        """Everything before the first move or fork, and where the rest begins."""
        body = _first_move_or_fork(tokens)
        if tokens[body][0] in _MOVERS:
            start = next(at for at in range(body, -1, -1) if tokens[at] in (NODE, OPEN))
            names = {name for name, _values in tokens[start:body]}
            if start > 1 and not names & {*_SETUP, "SZ"}:
                body = start  # what stands before a move in its node belongs to the move
        root: Values = {}
        for name, values in tokens[1:body]:
            if values and name not in _SETUP:
                root.setdefault(name, []).extend(values)
        # The game's details may stand in any node of the main line.
        stop, rest = tokens.index(CLOSE, body), []
        for token in tokens[body:stop]:
            if token[0] in sgf_fields.GAME_DETAILS and not any(root.get(token[0], ())):
                root[token[0]] = list(token[1])
            else:
                rest.append(token)
        tokens[body:stop] = rest
        return root, body

    def _setup(self, tokens: list[Property]) -> tuple[frozenset[Point], frozenset[Point]]:
        stones: dict[Point, str] = {}
        for name, values in tokens:
            if name in _SETUP:
                stones |= dict.fromkeys(sgf_fields.read_points(list(values), self.size), name)
        black, white = (frozenset(p for p in stones if stones[p] == name) for name in _SETUP[:2])
        return black, white

    def _walk(self, tokens: list[Property]) -> None:
        forks: list[int] = []
        node: Values = {}
        on_main_line, moved, skip_above = True, False, None
        for token in tokens:
            name, values = token
            if node and (not values or (moved and name in _MOVERS)):
                self._annotate(node)
                node = {}
            if token is OPEN:
                forks.append(self.builder.depth)
            elif token is CLOSE:
                if skip_above == len(forks):
                    skip_above = None
                self.builder.back_to(forks.pop() if forks else 0)
                on_main_line = False
            elif token is NODE:
                moved = False
            elif skip_above is not None:
                continue
            elif name in _MOVERS or (name in _SETUP and any(values)):
                moved = True
                if not self._try_move(name, "][".join(values), on_main_line):
                    skip_above, node = len(forks), {}
            elif name != "PL":
                node.setdefault(name, []).extend(values)

    def _try_move(self, name: str, value: str, on_main_line: bool) -> bool:
        number = self.builder.depth + 1
        try:
            if name in _SETUP:
                raise RecordError("stones are added or removed at move {number}", number=number)
            move = _move(value, self.size)
            if (_MOVERS[name] is self.first) != (number % 2 == 1):
                self.builder.play(None)
                self._remark(
                    RecordError(
                        "one side moves twice, so a pass was put in as move {number}", number=number
                    )
                )
            self.builder.play(move)
        except LimitError:
            raise
        except GomokuError as error:
            if on_main_line:
                raise
            self._remark(RecordError("a variation was cut short: {cause}", cause=error))
            return False
        return True

    def _annotate(self, values: Values) -> None:
        try:
            note = sgf_fields.read_note(values, self.size)
            self.builder.annotate(self._notes.setdefault(note, note))
        except RecordError as error:
            self._remark(RecordError("some marks were left out: {cause}", cause=error))
            self.builder.annotate(sgf_fields.read_note({"C": values.get("C", [])}, self.size))

    def _remark(self, error: GomokuError) -> None:
        if len(self.remarks) < 10:
            self.remarks.append(error)


def _move(value: str, size: int) -> Move:
    passes = ("", "pass") if size >= 20 else ("", "pass", "tt")
    return None if value.strip().lower() in passes else sgf_fields.read_point(value, size)


def write(record: GameRecord) -> str:
    tree, size = record.tree, record.rules.size
    names = {point: sgf_fields.write_point(point, size) for point in record.rules.points()}
    movers = "WB" if record.first is Color.BLACK else "BW"
    parts = [f"(;{_written(sgf_fields.root_properties(record))}\n"]
    written = lru_cache(4096)(lambda note: _written(sgf_fields.write_note(note, size)) + "\n")

    @lru_cache(4096)  # so that the nodes of a large library share a few strings
    def node_text(turn: int, move: Move, said: str) -> str:
        return f";{movers[turn]}[{names[move] if move else ''}]{said}"

    path = [0]  # where in `parts` each node above the next one begins
    branching = [False]  # whether each of them stands in brackets
    for node in range(1, len(tree)):
        depth, move, note = tree.depth(node), tree.move(node), tree.note(node)
        has_elder = depth < len(path)
        if has_elder:
            if not branching[depth]:
                parts[path[depth]] = "\n(" + parts[path[depth]]
            parts.append(")" * (1 + sum(branching[depth + 1 :])) + "\n(")
            del path[depth:], branching[depth:]
        path.append(len(parts))
        branching.append(has_elder)
        parts.append(node_text(depth % 2, move, written(note) if note else ""))
    return "".join(parts) + ")" * (1 + sum(branching)) + "\n"


def _written(properties: Iterable[Property]) -> str:
    return "".join(
        name + "".join("[" + re.sub(r"([\\\]])", r"\\\1", value) + "]" for value in values)
        for name, values in properties
    )


def parse_sgf(text: str) -> GameRecord:
    """The one game in an SGF text. Any fault in it is an error."""
    found = []
    for each in read(text, ReadOptions()):
        if isinstance(each, ReadProblem):
            raise each.error
        found.append(each)
    if len(found) != 1:
        raise RecordError("expected one game, but found {count}", count=len(found))
    return found[0]
