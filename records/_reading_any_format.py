"""Reading any supported file, folder or pasted text. The format is told from the content."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from functools import partial
from pathlib import Path

from gomoku import GomokuError, Rule
from records._errors import MAX_FILE_BYTES, MAX_GAMES, MAX_PROBLEMS, LimitError, RecordError
from records._formats import c5, move_list, playok, pos_and_sav, psq, renlib, rif, sgf
from records._formats.encoding import decode, garbled_name, remarks, unix_lines
from records._formats.reader_types import ReadItem, ReadOptions, ReadProblem

SUFFIXES = tuple(".sgf .psq .rec .txt .c5 .lib .rif .xml .gz .pgn .pos .sav".split())  # noqa: SIM905

_GZIP = b"\x1f\x8b\x08"
_ARCHIVES = (b"PK\x03\x04", b"Rar!\x1a", b"7z\xbc\xaf", b"\xd0\xcf\x11\xe0", b"%PDF-")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")
_HEAD = 2**16

Reader = Callable[[str, ReadOptions], Iterator[ReadItem]]


def read_paths(paths: Iterable[Path], options: ReadOptions | None = None) -> Iterator[ReadItem]:
    """The games and problems of files, and of the files with a known suffix under folders."""
    for path in paths:
        found_any = False
        for file in files_in(path):
            found_any = True
            try:
                content = _content(file)
            except OSError as error:
                cause = RecordError("it cannot be opened: {reason}", reason=error.strerror)
                yield ReadProblem(cause, source=str(file))
            except LimitError as error:
                yield ReadProblem(error, source=str(file))
            else:
                yield from read_games(content, options, str(file))
        if not found_any:
            yield ReadProblem(RecordError("this folder holds no records"), source=str(path))


def files_in(path: Path) -> Iterator[Path]:
    """The file itself, or the records under a folder, in order of name."""
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        yield path
        return
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        for name in sorted(names):
            file = Path(folder, name)
            if name.lower().endswith(SUFFIXES) and not name.startswith(".") and file.is_file():
                yield file


def read_games(
    content: bytes | str, options: ReadOptions | None = None, source: str = ""
) -> Iterator[ReadItem]:
    """Each game of one file or text, each followed by any remarks, or why it cannot be read."""
    games = lost = noted = empty = 0
    assumed: dict[Rule, list[int]] = {}
    options = _NotingOptions(*astuple(options or ReadOptions()))
    try:
        for found in _read(content, options, Path(source).name):
            was_assumed = bool(options.assumed)
            options.assumed.clear()
            if not isinstance(found, ReadProblem):
                if was_assumed:
                    assumed.setdefault(found.rules.rule, []).append(games)
                games += 1
                empty += len(found.tree) == 1 and not (found.setup_black or found.setup_white)
                if games > MAX_GAMES:
                    raise LimitError("a file has more than {limit} games", limit=MAX_GAMES)
                yield found
                continue
            lost, noted = lost + found.lost, noted + (not found.lost)
            if lost > MAX_PROBLEMS + games:
                raise LimitError("too many games are bad, so the rest was not read")
            if found.lost or found.encoding or (games and noted <= MAX_PROBLEMS):
                yield replace(found, source=source)
        if not games and not lost:
            raise _no_game()
    except GomokuError as error:
        yield ReadProblem(error, source=source)
    if options.doubts and empty:
        doubt = RecordError("games that have no moves: {count}", count=empty)
        yield ReadProblem(doubt, lost=False, source=source)
    for rule in sorted(assumed) if options.doubts else ():
        doubt = RecordError(
            "the file names no known rule, so {rule} was assumed: --rule chooses another",
            rule=rule.value,
        )
        yield ReadProblem(doubt, lost=False, source=source, rule=rule, games=tuple(assumed[rule]))


@dataclass(frozen=True)
class _NotingOptions(ReadOptions):
    """Keeps the rules that a reader had to assume for the game that it is reading."""

    assumed: set[Rule] = field(default_factory=set)

    def _assume(self, rule: Rule) -> Rule:
        self.assumed.add(rule)
        return rule


def _content(file: Path) -> bytes:
    with file.open("rb") as stream:
        _check_size(os.fstat(stream.fileno()).st_size)
        return _limited(stream)


def _limited(stream: io.BufferedIOBase) -> bytes:
    content = io.BytesIO()
    while chunk := stream.read(2**20):
        content.write(chunk)
        _check_size(content.tell())
    return content.getvalue()


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError("it is larger than {limit} MB", limit=MAX_FILE_BYTES // 2**20)


def _read(content: bytes | str, options: ReadOptions, name: str) -> Iterator[ReadItem]:
    _check_size(len(content))
    if not content:
        raise RecordError("it is empty")
    if isinstance(content, str):
        yield from _read_text(content, options, name)
        return
    if content.startswith(_GZIP):
        try:
            content = _limited(gzip.GzipFile(fileobj=io.BytesIO(content)))
        except (OSError, EOFError, zlib.error):
            raise RecordError("the compressed file is damaged") from None
    if content.startswith(_ARCHIVES):
        raise RecordError("this is an archive or a document: unpack it, or paste its moves")
    if content.startswith(_PICTURES):
        raise RecordError("this is a picture, and moves cannot be read from one")
    suffix = Path(name).suffix.lower()
    if content.startswith(renlib.SIGNATURE) or renlib.is_headerless(content):
        yield from renlib.read(content, options)
    elif pos_and_sav.is_pos(content) and (suffix == ".pos" or not _is_typed(content)):
        yield from pos_and_sav.read_pos(content, options)
    else:
        decoded = decode(content, options, suffix)
        del content
        pending = remarks(decoded)
        check_names = decoded.encoding == "utf-8" and not options.encoding
        index = -1
        for index, found in enumerate(_read_text(decoded.text, options, name)):
            yield found
            if not isinstance(found, ReadProblem):
                names = found.black, found.white
                if check_names and (doubt := garbled_name(names)):
                    # Only at the first game can an import still hold the whole file back.
                    chosen = "" if index else decoded.encoding
                    yield ReadProblem(
                        doubt, False, index + 1, encoding=chosen, preview=" ".join(names)
                    )
                yield from pending
        if index < 0 and decoded.guessed:
            raise RecordError("no game was found, and {cause}", cause=next(pending).error)
        yield from pending  # A wrong guess can swallow a bracket, and so spoil every game.


def _no_game() -> RecordError:
    return RecordError("no game was found in any format that can be read")


def _is_typed(content: bytes) -> bool:
    return bool(re.fullmatch(rb"[\s\w,.;]*+", content) and re.search(rb"[0-9]", content))


def _read_text(text: str, options: ReadOptions, name: str) -> Iterator[ReadItem]:
    text = unix_lines(text)
    readers: list[tuple[re.Pattern[str], Reader]] = [
        (sgf.START, sgf.read),
        (psq.START, partial(psq.read, file_name=name)),
        (c5.START, c5.read),
        (playok.START, playok.read),
        (rif.START, rif.read),
        (pos_and_sav.SAV_START, pos_and_sav.read_sav),
    ]
    head = text[:_HEAD]
    starts = {found.start(): read for start, read in readers if (found := start.search(head))}
    # The earliest sign wins, since a comment in one format may quote another.
    before = min(starts, default=_HEAD)
    if _CONTROL.search(head, 0, before) and name.lower().endswith(".pos"):
        raise RecordError("its length or its points do not fit a POS file")
    if len(_CONTROL.findall(head, 0, before)) > 2:
        raise _no_game()
    unsigned = psq.read_rec if psq.REC_START.match(head) else move_list.read
    return starts.get(before, unsigned)(text, options)
