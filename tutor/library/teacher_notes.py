"""A teacher's notes on single moves: writing one, and those that the pupil has not yet read."""

from collections.abc import Iterator
from dataclasses import dataclass

from gomoku import Point
from records import MarkShape
from tutor.common.stored_forms import digest
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.data.settings import NOTES_TOLD
from tutor.library.study import Study


@dataclass(frozen=True)
class TeacherNote:
    """`node` is its place in the teacher's copy of the game. `key` changes with what it says."""

    game_id: str
    node: int
    number: int
    teacher: str
    date: str
    text: str
    key: str


def note_at(games: SavedGameStore, game_id: str, number: int) -> str:
    return Study.open(games, game_id).record.tree.note(number).comment


def write_note(
    games: SavedGameStore, game_id: str, number: int, text: str, points: tuple[Point, ...] = ()
) -> None:
    """In place of the comment on a move of a pupil's game. The `points` are ringed."""
    study = Study.open(games, game_id)
    study.go_to(number)
    study.set_comment(text.strip())
    for point in points:
        if (point, MarkShape.CIRCLE) not in study.note.marks:
            study.toggle_mark(point, MarkShape.CIRCLE)
    if study.is_changed:
        study.save()


def unread_notes(session: Session) -> list[TeacherNote]:
    """The latest game's first."""
    read = set(session.settings.get(NOTES_TOLD))
    # Earlier releases remembered a game's notes as a whole, by their date.
    notes = (
        n
        for n in _notes(SavedGameStore(session))
        if read.isdisjoint([n.key, f"{n.game_id} {n.date}"])
    )
    return sorted(notes, key=lambda note: note.date, reverse=True)


def mark_read(session: Session, game_id: str, node: int | None = None) -> None:
    """One note, or with no `node` all those on a game."""
    notes = (note for note in unread_notes(session) if note.game_id == game_id)
    if keys := [note.key for note in notes if node in (None, note.node)]:
        session.settings.set(NOTES_TOLD, [*session.settings.get(NOTES_TOLD), *keys])


def _notes(games: SavedGameStore) -> Iterator[TeacherNote]:
    for game_id in sorted(games.annotated()):
        if game_id not in games or (annotation := games.annotation(game_id)) is None:
            continue
        own, tree = games.load(game_id).tree, annotation.record.tree
        had = {own.line(node): note for node, note in own.notes()}
        nodes = [node for node, note in tree.notes() if note != had.get(tree.line(node))]
        if not nodes and len(tree) > len(own):  # only a variation, so show where one begins
            nodes = [n for n in range(tree.main_length) if tree.children(n)[1:]][:1]
        for node in nodes:
            text = tree.note(node).comment
            key = digest([game_id, list(map(str, tree.line(node))), text])
            who = annotation.teacher, annotation.date
            yield TeacherNote(game_id, node, tree.depth(node), *who, text, key)
