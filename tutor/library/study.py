"""A record on the study board: the place in it, edits with undo, and where it is saved."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Self

from gomoku import SYMMETRIES, Move, Point, Position, Symmetry
from records import GameRecord, MarkShape, MatchingNode, MoveTree, Note, RecordError, find_position
from tutor.data.games import AnnotatedGame, SavedGameStore, now
from tutor.library.bulk_actions import save_game

UNDO_STEPS = 100


class Study:
    """With no `game_id`, saving adds a new game. On a pupil's game it stores the teacher's copy.

    The moves of a game against the computer, and of any pupil's game, stay as they were played.
    While `is_library` is set, a move that reaches a position of the tree, in any order of moves
    and any symmetry, goes there instead of starting a new branch.
    """

    def __init__(self, games: SavedGameStore, record: GameRecord, game_id: str = "") -> None:
        self.games, self.record, self.game_id = games, record, game_id
        self.node = 0
        self.symmetry = Symmetry()
        self.annotation: AnnotatedGame | None = None
        self.shows_annotation = False
        self.has_new_notes = False
        is_played = game_id and (record.opponent or not games.are_own)
        self._fixed_moves = record.tree.main_length if is_played else 0
        self.is_library = not is_played and len(record.tree) > record.tree.main_length + 1
        self.came_by: MatchingNode | None = None  # set if the last move led into another line
        self._saved = record
        self._past: list[tuple[GameRecord, int]] = []
        self._future: list[tuple[GameRecord, int]] = []
        self._typing_at: int | None = None

    @classmethod
    def open(cls, games: SavedGameStore, game_id: str, *, with_annotation: bool = True) -> Self:
        """A stored game, by default as its teacher's copy if there is one."""
        study = cls(games, games.load(game_id), game_id)
        study.annotation = games.annotation(game_id)
        if study.annotation and with_annotation:
            copy = replace(study.annotation.record, title=study.record.title)
            # The pupil may have played on since. The teacher then starts from the longer game.
            if games.are_own or copy.moves[: study._fixed_moves] == study.record.moves:
                study.record = study._saved = copy
                study.shows_annotation = True
        return study

    @property
    def position(self) -> Position:
        return self.record.position(self.node)

    @property
    def note(self) -> Note:
        return self.record.tree.note(self.node)

    @property
    def is_changed(self) -> bool:
        return self.record is not self._saved

    @property
    def saves_a_copy(self) -> bool:
        """A pupil cannot change what the teacher wrote, but may keep an edited copy."""
        return self.shows_annotation and self.games.are_own

    def save(self) -> None:
        record = self.record
        if not self.games.are_own:
            self.games.annotate(self.game_id, record)
        elif self.game_id and not self.saves_a_copy:
            self.game_id = save_game(self.games, record, self._id_to_replace())
        else:
            self.game_id = self.games.save(record)
            self.annotation, self.shows_annotation = None, False
        self._saved, self.has_new_notes = record, False

    def _id_to_replace(self) -> str | None:
        """None if the stored game has changed since it was opened, so that both versions stay."""
        is_there = self.game_id in self.games
        return self.game_id if is_there and self.games.load(self.game_id) == self._saved else None

    def discard(self) -> None:
        """Go back to what was saved, as near to the same place as it allows."""
        line, node = self.record.tree.line(self.node), 0
        for move in line:
            if (child := self._saved.tree.child(node, move)) is None:
                break
            node = child
        self._edit(self._saved, node)
        self.has_new_notes = False

    # Moving about

    def go_to(self, node: int) -> None:
        self.node, self._typing_at = max(0, min(node, len(self.record.tree) - 1)), None
        self.came_by = None

    def step(self, count: int) -> None:
        """Forwards along the current line, or backwards."""
        tree = self.record.tree
        if count >= 0:
            self.go_to(min(self.node + count, tree.leaf(self.node)))
        else:
            path = [0, *tree.path(self.node)]
            self.go_to(path[max(0, len(path) - 1 + count)])

    def switch(self, offset: int) -> None:
        """To the next or the previous variation at the nearest fork above."""
        tree = self.record.tree
        for node in reversed(tree.path(self.node)):
            siblings = tree.children(tree.parent(node) or 0)
            if len(siblings) > 1:
                if 0 <= (index := siblings.index(node) + offset) < len(siblings):
                    self.go_to(siblings[index])
                return

    def turn(self) -> None:
        """The view only, a quarter turn clockwise."""
        self.symmetry = replace(self.symmetry, turns=(self.symmetry.turns - 1) % 4)

    def mirror(self) -> None:
        self.symmetry = Symmetry(-self.symmetry.turns % 4, not self.symmetry.mirrored)

    def as_seen(self) -> GameRecord:
        """Only the moves up to here, or the whole game at its start, turned as the view is."""
        tree = self.record.tree
        node = self.node or (0 if self.record.start.stones else tree.main_length)
        line = MoveTree.from_moves(tree.line(node)).with_notes({tree.depth(node): tree.note(node)})
        return replace(self.record, tree=line).transformed(self.symmetry)

    def _transpose(self, move: Point) -> bool:
        """Go to where the tree knows most of the position after a move, if it has it at all."""
        record, size = self.record, self.record.rules.size
        after = self.position.play(move, allow_forbidden=True)
        places = find_position(record, after)
        if places:
            place = max(places, key=lambda each: record.tree.size(each.node))
            self.go_to(place.node)
            # The view turns with the line, so that the stones stay where they are on the screen.
            self.symmetry, self.came_by = _chained(place.symmetry, self.symmetry, size), place
        return bool(places)

    # Editing

    def play(self, move: Move) -> None:
        """Follow a move that is in the tree, or add it."""
        if (child := self.record.tree.child(self.node, move)) is not None:
            self.go_to(child)
        elif not (move and self.is_library and self._transpose(move)):
            self._edit(*self._with_line([move]))

    def play_all(self, moves: Iterable[Move]) -> None:
        """Their points are named as on the board before the first, though the view may turn."""
        view, size = self.symmetry, self.record.rules.size
        for move in moves:
            renamed = _chained(view, self.symmetry.inverse, size)
            self.play(move and renamed.point(move, size))

    def add_line(self, moves: Sequence[Move]) -> None:
        """Add moves from here in one step, and stay in this position."""
        record, last = self._with_line(moves)
        if len(record.tree) > len(self.record.tree):
            self._edit(record, [0, *record.tree.path(last)][-len(moves) - 1])
            self.has_new_notes = True

    def _with_line(self, moves: Sequence[Move]) -> tuple[GameRecord, int]:
        record, node, tree, rest = self.record, self.node, self.record.tree, list(moves)
        while rest and (child := tree.child(node, rest[0])) is not None:
            node, rest = child, rest[1:]
        if rest and node and node == self._fixed_moves:
            # Moves after the end of a played game hang from a twin of its last move.
            last = tree.move(node)
            twin = next((n for n in tree.children(node - 1)[1:] if tree.move(n) == last), None)
            tree, node = (tree, twin) if twin else tree.with_branch(node - 1, [last])
            record = replace(record, tree=tree)
        return record.with_line(node, rest)

    @property
    def can_delete(self) -> bool:
        return self.node > self._fixed_moves

    @property
    def can_rearrange(self) -> bool:
        return not self._fixed_moves

    def delete_branch(self) -> None:
        self._refuse_unless(self.can_delete)
        tree = self.record.tree
        self._reshape(tree.without(self.node), tree.parent(self.node) or 0)

    def promote(self) -> None:
        """Make the current line the main line."""
        self._refuse_unless(self.can_rearrange)
        tree = self.record.tree
        self._reshape(tree.promoted(self.node), tree.depth(self.node))

    def keep_orientation(self) -> None:
        """Rewrite the coordinates to match the view."""
        self._refuse_unless(self.can_rearrange)
        self._edit(self.record.transformed(self.symmetry), self.node)
        self.symmetry = Symmetry()

    def describe(self, record: GameRecord) -> None:
        """Take a copy of the record whose names, date or tags differ."""
        if record != self.record:
            self._edit(record, self.node)
            self.has_new_notes = True

    def set_comment(self, text: str) -> None:
        """All that is typed in one visit to a move is one step to undo."""
        if text != self.note.comment:
            continuing = self._typing_at == self.node
            self._annotate(replace(self.note, comment=text))
            if continuing:
                self._past.pop()
            self._typing_at = self.node

    def toggle_mark(self, point: Point, mark: MarkShape) -> None:
        note = self.note
        self._annotate(note.with_mark(point, None if (point, mark) in note.marks else mark))

    def next_letter(self) -> str:
        used = {text for _point, text in self.note.labels}
        return next((letter for letter in ascii_uppercase if letter not in used), "?")

    def set_label(self, point: Point, text: str) -> None:
        self._annotate(self.note.with_label(point, text.strip()))

    def toggle_arrow(self, start: Point, end: Point) -> None:
        self._annotate(self.note.toggle_arrow(start, end))

    def set_grade(self, grade: int | None) -> None:
        self._annotate(replace(self.note, grade=grade))

    def erase(self, point: Point) -> None:
        """Every mark, label and arrow at a point."""
        note = self.note.with_mark(point, None).with_label(point, "")
        self._annotate(replace(note, arrows=tuple(a for a in note.arrows if point not in a)))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._step_through_history(self._past, self._future)

    def redo(self) -> None:
        self._step_through_history(self._future, self._past)

    def _step_through_history(
        self, source: list[tuple[GameRecord, int]], target: list[tuple[GameRecord, int]]
    ) -> None:
        if source:
            target.append((self.record, self.node))
            self.record, node = source.pop()
            self.go_to(node)

    def _annotate(self, note: Note) -> None:
        if note != self.note:
            self._edit(self.record.with_note(self.node, note), self.node)
            self.has_new_notes = True

    def _edit(self, record: GameRecord, node: int) -> None:
        old = self.record
        # A large tree has fewer steps to undo, to bound the memory that they take.
        steps = max(5, min(UNDO_STEPS, 10**8 // len(old.tree)))
        self._past, self._future = [*self._past[-steps:], (old, self.node)], []
        self.record = record
        self.go_to(node)

    def _reshape(self, tree: MoveTree, node: int) -> None:
        """The result and the times belong to the main line, and go when that changes."""
        record = replace(self.record, tree=tree)
        if record.moves != self.record.moves:
            record = replace(record, result=None, termination=None, times=())
        self._edit(record, node)

    def _refuse_unless(self, allowed: bool) -> None:
        if not allowed:
            raise RecordError("The moves that were played cannot be changed.")


def _chained(first: Symmetry, then: Symmetry, size: int) -> Symmetry:
    probe = Point(1, 0)  # no two symmetries send it to the same place
    image = then.point(first.point(probe, size), size)
    return next(each for each in SYMMETRIES if each.point(probe, size) == image)


def new_study(games: SavedGameStore, position: Position | None = None) -> Study:
    study = Study(games, GameRecord.from_position(position or Position(), date=now()))
    study.go_to(study.record.tree.main_length)
    return study
