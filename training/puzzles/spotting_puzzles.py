"""Mines the puzzles that train looking, from the first moves of quick games."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine import Solver
from gomoku import Position, Proof, Rule, Rules, Shape, ShapeKind, five_points
from training.puzzles import themes
from training.puzzles.answer_keys import AnswerKeys
from training.puzzles.features import features_of
from training.puzzles.miner import course_shapes, puzzle_id, shape_of
from training.puzzles.position_to_puzzle import Finisher, puzzle_of, verify
from training.puzzles.same_solution import GLANCE, LOOK, forcing_moves
from training.puzzles.source_games import opening_position, play_game
from tutor.common.concepts import Concept, PositionTrait
from tutor.common.threats import blocking_points, is_split, shapes_on_board, urgent_threats
from tutor.course.exercises import Exercise, ExerciseGoal, QuestionStyle
from tutor.course.goals_without_search import board_answers
from tutor.course.puzzles import EASY_STONES, Puzzle
from tutor.players.game_loop import mover, play_moves
from tutor.players.levels import LevelPlayer

MIN_STONES, MOST_POINTS, FROM_A_GAME = 6, 2, 2
# How many to keep under each rule: for each of the eight ways that a row lies, and with no row.
QUOTAS = {
    (ExerciseGoal.WIN, QuestionStyle.ATTACK_OR_BLOCK): (4, 0),
    (ExerciseGoal.DEFEND, QuestionStyle.ATTACK_OR_BLOCK): (4, 0),
    (ExerciseGoal.DEFEND, QuestionStyle.WHICH_END): (12, 0),
    (ExerciseGoal.DEFEND, QuestionStyle.PLAIN): (14, 0),
    (ExerciseGoal.THREAT, QuestionStyle.PLAIN): (9, 30),
    (ExerciseGoal.FORBIDDEN, QuestionStyle.PLAIN): (90, 0),
}
_Quota = tuple[Rule, ExerciseGoal, QuestionStyle, tuple[PositionTrait, ...]]


def low_game(number: int) -> list[Position]:
    """The early positions of game `number`, in a shuffled order. It is the same on any PC."""
    chance = random.Random(number)
    start = opening_position(Rules(list(Rule)[number % len(Rule)]), chance)
    black, white = (mover(LevelPlayer(chance.choice([1, 2, 3]), seed=number)) for _side in "bw")
    return _early([each.after for each in play_moves(start, black, white, EASY_STONES)], number)


def careful_game(number: int) -> list[Position]:
    """Between searches, whose threes can more often be blocked for good."""
    return _early(play_game(number, EASY_STONES + 1), number)


def _early(game: list[Position], seed: int) -> list[Position]:
    positions = [each for each in game if len(each.stones) >= MIN_STONES and not each.outcome]
    positions += filter(None, map(overlooking, positions[:-1]))
    return random.Random(seed).sample(positions, len(positions))


def overlooking(position: Position) -> Position | None:
    """After a threat that ignores a four. Engines never play one, so it leaves the rarest fives."""
    if not (blocks := five_points(position, position.to_move.opponent)):
        return None
    moves = filter(position.is_legal, sorted(forcing_moves(position) - set(blocks)))
    return next((each for each in map(position.play, moves) if not each.outcome), None)


def _can_put_off(position: Position, threat: Shape) -> bool:
    """A four of one's own would be a third answer to "which end" or "attack or block"."""
    is_three = threat.kind is ShapeKind.OPEN_THREE
    return is_three and bool(shapes_on_board(position, position.to_move, ShapeKind.CLOSED_THREE))


class SeeingMiner:
    def __init__(self, found: Iterable[Puzzle]) -> None:
        self._solver = Solver()
        self._keys, self._finisher = AnswerKeys(self._solver), Finisher(self._solver)
        self._seen, self._ids, self._counts = course_shapes(), set[str](), Counter[_Quota]()
        for puzzle in found:
            self._count(puzzle)

    def mine(self, game: list[Position]) -> Iterator[Puzzle]:
        kinds: set[str] = set()
        for position in game:
            if len(kinds) == FROM_A_GAME:
                return
            if shape_of(position) in self._seen or puzzle_id(position) in self._ids:
                continue
            drafts = (each for each in self._drafts(position) if self._has_room(each))
            fresh = (each for each in drafts if (each.framing or each.goal) not in kinds)
            if puzzle := next(filter(None, map(self._puzzle, fresh)), None):
                kinds.add(puzzle.kind)
                self._count(puzzle)
                yield puzzle

    def _count(self, puzzle: Puzzle) -> None:
        self._seen.add(shape_of(puzzle.exercise().position))
        self._ids.add(puzzle.id)
        quota = puzzle.rule, puzzle.goal, puzzle.framing, puzzle.features
        self._counts[quota] += not puzzle.withdrawn

    def _has_room(self, draft: Exercise) -> bool:
        features = features_of(draft)
        count = self._counts[draft.position.rules.rule, draft.goal, draft.framing, features]
        return count < QUOTAS[draft.goal, draft.framing][not features]

    def _drafts(self, position: Position) -> Iterator[Exercise]:
        """What the position could ask, the rarest kinds first. None has its answers yet."""
        side, threats = position.to_move, urgent_threats(position)
        if threats and threats[0].kind is ShapeKind.OPEN_FOUR and not five_points(position, side):
            return
        draft = Exercise(puzzle_id(position), position)
        if win := self._solver.solve(position, GLANCE).proof:
            if threats and win.plies <= 3:
                yield replace(draft, proof=win, framing=QuestionStyle.ATTACK_OR_BLOCK)
        elif len(threats) == 1 and not _can_put_off(position, threats[0]):
            defence = replace(draft, goal=ExerciseGoal.DEFEND)
            is_four = threats[0].kind >= ShapeKind.FOUR
            tempting = ShapeKind.OPEN_THREE if is_four else ShapeKind.OPEN_TWO
            if shapes_on_board(position, side, tempting):
                yield replace(defence, framing=QuestionStyle.ATTACK_OR_BLOCK)
            if not is_four and not is_split(threats[0]):
                yield replace(defence, framing=QuestionStyle.WHICH_END)
            yield defence
        if position.rules.restricts(side):
            yield replace(draft, goal=ExerciseGoal.FORBIDDEN)
        if not win:
            yield replace(draft, goal=ExerciseGoal.THREAT)

    def _puzzle(self, draft: Exercise) -> Puzzle | None:
        position = draft.position
        if draft.proof:
            found = themes.attack_themes(position, draft.proof)
            solved = replace(draft, answers=self._keys.wins(draft), concepts=found)
        elif draft.goal is ExerciseGoal.FORBIDDEN:
            solved = replace(draft, answers=board_answers(draft), concepts=(Concept.FORBIDDEN,))
        elif not (threat := self._threat(position)):
            return None
        elif draft.goal is ExerciseGoal.THREAT:
            solved = self._threat_to_find(draft, threat)
        else:
            solved = self._defence(replace(draft, proof=threat))
        if not solved.answers or (draft.goal.is_pointed_at and solved.answers[MOST_POINTS:]):
            return None
        puzzle = puzzle_of(solved)
        verify(puzzle)
        return self._finisher.rated(puzzle)

    def _threat(self, position: Position) -> Proof | None:
        turned = position.as_setup(position.to_move.opponent)
        return self._solver.solve(turned, LOOK, max_plies=5).proof

    def _threat_to_find(self, draft: Exercise, threat: Proof) -> Exercise:
        """Only where the point that is asked for starts the quickest win."""
        answers, theme = board_answers(draft), themes.threat_theme(draft.position, threat)
        if threat.move not in answers or (threat.plies < 5 and not features_of(draft)):
            return draft
        concept = theme if threat.plies < 5 else Concept.DOUBLE_THREAT
        return replace(draft, answers=answers, concepts=(concept,))

    def _defence(self, draft: Exercise) -> Exercise:
        position, (row,) = draft.position, urgent_threats(draft.position)
        blocks = blocking_points(position, row)
        tried = self._solver.defences(position, GLANCE, moves=blocks)
        left = [move for move, solution in tried.items() if not solution.proof]
        if draft.framing is QuestionStyle.WHICH_END and (len(blocks), len(left)) != (2, 1):
            return draft
        if not left or not all(self._keys.seems_to_hold(position, move) for move in left):
            return draft
        if self._solver.solve(position, LOOK, shortest=False).proof:
            return draft
        answers = self._keys.defences(draft)
        assert draft.proof
        theme = themes.threat_theme(position, draft.proof)
        found = themes.defence_themes(position, theme, list(answers))
        return replace(draft, answers=answers, concepts=found)
