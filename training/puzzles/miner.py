"""Finds the positions of a game that make good puzzles, and proves them."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from engine import Solver, move_priors
from gomoku import (
    SYMMETRIES,
    Limit,
    Point,
    Position,
    Proof,
    Rule,
    Verdict,
    five_points,
    format_moves,
)
from training.puzzles import themes
from training.puzzles.answer_keys import AnswerKeys
from training.puzzles.position_to_puzzle import Finisher, puzzle_of, verify
from training.puzzles.same_solution import (
    GLANCE,
    STUDY,
    likely_defences,
    winners_and_decoys,
)
from tutor.common.concepts import RENJU_ONLY, Concept
from tutor.common.stored_forms import digest, proof_to_text
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.lesson_store import course
from tutor.course.puzzles import EASY_STONES, HARD_RATING, Puzzle

MAX_ANSWERS = 4
MAX_THREAT_PLIES = 11
MAX_REFUTATION_PLIES = 15
MIN_STONES = 8
# Keeps the file small, and every proof quick to check.
MAX_PROOF_TEXT = 1_800
# Nearby positions of one game would be the same puzzle twice.
SPACING = 3
# How many hard puzzles to keep under each rule.
HARD_QUOTA = 140
# The middle levels find any win that is shorter, or that takes the solver fewer nodes.
HARD_PLIES, HARD_NODES = 15, 900
NATURAL_MOVES, HARD_TRIES = 8, 4
# Early positions have little to strip, which is slow with a long proof.
HARD_STONES = 16
SEARCH = Limit(nodes=4_000)

# How many of the others to keep under each rule, by goal and main theme.
QUOTAS = {
    (ExerciseGoal.WIN, Concept.FIVE): 14,
    (ExerciseGoal.WIN, Concept.FOUR): 22,
    (ExerciseGoal.WIN, Concept.THREE): 32,
    (ExerciseGoal.WIN, Concept.INITIATIVE): 34,
    (ExerciseGoal.WIN, Concept.DOUBLE_THREAT): 64,
    (ExerciseGoal.WIN, Concept.VCF): 56,
    (ExerciseGoal.WIN, Concept.SET_UP): 16,
    (ExerciseGoal.WIN, Concept.COUNTER_THREAT): 16,
    (ExerciseGoal.WIN, Concept.VCT): 30,
    (ExerciseGoal.WIN, Concept.FORBIDDEN): 30,
    (ExerciseGoal.WIN, Concept.TRAP): 30,
    (ExerciseGoal.DEFEND, Concept.FOUR): 18,
    (ExerciseGoal.DEFEND, Concept.THREE): 24,
    (ExerciseGoal.DEFEND, Concept.BLOCKING): 30,
    (ExerciseGoal.DEFEND, Concept.TWO): 5,
    (ExerciseGoal.DEFEND, Concept.DOUBLE_THREAT): 5,
    (ExerciseGoal.DEFEND, Concept.COUNTER_THREAT): 5,
}
Kind = tuple[ExerciseGoal, Concept]


def puzzle_id(position: Position) -> str:
    """The same for all eight symmetries, and under every rule."""
    size = position.rules.size
    images = (
        sorted((*symmetry.point(at, size), color.value) for at, color in position.stones.items())
        for symmetry in SYMMETRIES
    )
    return digest(min(images))[:8]


def shape_of(position: Position) -> str:
    """The same however the stones are turned, mirrored or shifted, and with the colours swapped."""
    images = []
    for symmetry in SYMMETRIES:
        stones = {symmetry.point(at, 1): color for at, color in position.stones.items()}
        left, low = min(stones, default=(0, 0))
        rows = ((x - left, y - low, color is position.to_move) for (x, y), color in stones.items())
        images.append(sorted(rows))
    return digest(min(images))


def course_shapes() -> set[str]:
    """No puzzle may show one of the course's positions, least of all a test's."""
    return {shape_of(step.position) for lesson in course() for step in lesson.steps}


class Miner:
    """Keeps count of what it has, so that no time goes on kinds of which there are enough."""

    def __init__(self, found: Iterable[Puzzle] = (), *, only_hard: bool = False) -> None:
        self._quotas = {} if only_hard else QUOTAS
        self._seen = course_shapes()
        self._counts = Counter[tuple[Rule, Kind | None]]()
        for puzzle in found:
            self._count(puzzle)
        self._solver = Solver()
        self._keys, self._finisher = AnswerKeys(self._solver), Finisher(self._solver)

    def has_room(self, rule: Rule) -> bool:
        return bool(self._wanted(rule)) or self._counts[rule, None] < HARD_QUOTA

    def mine(self, game: list[Position]) -> Iterator[Puzzle]:
        """At most one puzzle of each kind from a game, and one hard one for each side."""
        positions = [position for position in game if len(position.stones) >= MIN_STONES]
        for side in (0, 1):
            found = (after for each in positions[side::2] for after in self._deep_errors(each))
            yield from islice(filter(None, map(self._hard_puzzle, islice(found, HARD_TRIES))), 1)
        # In the order of play, the first simple position would always crowd out the later ones.
        random.Random(format_moves(game[-1].moves)).shuffle(positions)
        used, kinds = list[int](), set[Kind]()
        for position in positions:
            is_fresh = all(abs(len(position.moves) - ply) >= SPACING for ply in used)
            if is_fresh and (puzzle := self._plain_puzzle(position, kinds)):
                kinds.add((puzzle.goal, puzzle.themes[0]))
                used.append(len(position.moves))
                yield puzzle

    def _count(self, puzzle: Puzzle) -> None:
        self._seen |= {puzzle.id, shape_of(puzzle.exercise().position)}
        kind = None if puzzle.rating >= HARD_RATING else (puzzle.goal, puzzle.themes[0])
        self._counts[puzzle.rule, kind] += not puzzle.withdrawn

    def _wanted(self, rule: Rule) -> set[Kind]:
        short = (kind for kind, quota in self._quotas.items() if self._counts[rule, kind] < quota)
        return {kind for kind in short if rule is Rule.RENJU or kind[1] not in RENJU_ONLY}

    def _deep_errors(self, position: Position) -> Iterator[Position]:
        """What follows each natural move that loses, but only to a long search."""
        if self._counts[position.rules.rule, None] >= HARD_QUOTA:
            return
        if len(position.stones) >= HARD_STONES or self._solver.solve(position, GLANCE).proof:
            return
        priors = move_priors(position)
        natural = sorted(priors, key=lambda point: (-priors[point], point))[:NATURAL_MOVES]
        for move, solution in self._solver.defences(position, SEARCH, moves=natural).items():
            proof = solution.proof
            is_deep = proof and proof.plies >= HARD_PLIES and solution.nodes >= HARD_NODES
            if is_deep and len(proof_to_text(proof)) <= MAX_PROOF_TEXT:
                yield position.play(move)

    def _hard_puzzle(self, position: Position) -> Puzzle | None:
        is_solved = self._finisher.solvers.is_solved_at_once
        if is_solved(position, HARD_RATING):
            return None
        proof = self._solver.solve(position, STUDY).proof
        puzzle = self._attack(position, proof) if proof and proof.plies >= HARD_PLIES else None
        if puzzle is None:
            return None
        puzzle = self._finisher.rated(self._finisher.stripped(puzzle))
        return self._kept(puzzle) if puzzle.rating >= HARD_RATING else None

    def _plain_puzzle(self, position: Position, taken: set[Kind]) -> Puzzle | None:
        """One of a kind that is still wanted, if it strips down to a few stones."""
        if not (wanted := self._wanted(position.rules.rule) - taken):
            return None
        if (quick := self._solver.solve(position, GLANCE).proof) is None:
            defences = {theme for goal, theme in wanted if goal is ExerciseGoal.DEFEND}
            puzzle = self._defence(position, defences) if defences else None
        elif (ExerciseGoal.WIN, themes.attack_themes(position, quick)[0]) in wanted:
            puzzle = self._attack(position, self._solver.solve(position, STUDY).proof or quick)
        else:
            return None
        if puzzle is None or (puzzle.goal, puzzle.themes[0]) not in wanted:
            return None
        puzzle = self._finisher.stripped(puzzle)
        return self._kept(self._finisher.rated(puzzle)) if puzzle.stones <= EASY_STONES else None

    def _kept(self, puzzle: Puzzle) -> Puzzle | None:
        if self._seen & {puzzle.id, shape_of(puzzle.exercise().position)}:
            return None
        if (puzzle := self._keys.rechecked(puzzle)).withdrawn:
            return None
        verify(puzzle)
        self._count(puzzle)
        return puzzle

    def _attack(self, position: Position, proof: Proof) -> Puzzle | None:
        is_forced = proof.plies > 1 and five_points(position, position.to_move.opponent)
        if is_forced or len(proof_to_text(proof)) > MAX_PROOF_TEXT:
            return None
        winners, _decoys = winners_and_decoys(self._solver, position, proof)
        if None in proof.main_line(position) or (winners > MAX_ANSWERS and proof.plies > 3):
            return None
        name, found = puzzle_id(position), themes.attack_themes(position, proof)
        return puzzle_of(Exercise(name, position, ExerciseGoal.WIN, found, (proof.move,), proof))

    def _defence(self, position: Position, wanted: set[Concept]) -> Puzzle | None:
        turned = position.as_setup(position.to_move.opponent)
        threat = self._solver.solve(turned, GLANCE, max_plies=MAX_THREAT_PLIES).proof
        if threat is None:
            return None
        theme = themes.threat_theme(position, threat)
        finer = {Concept.BLOCKING, Concept.COUNTER_THREAT} if theme is Concept.THREE else set()
        if not wanted & {theme, *finer} or not (answers := self._defences(position, threat)):
            return None
        if self._solver.solve(position, STUDY).proof:
            return None
        threat = self._solver.solve(turned, STUDY).proof or threat
        found = themes.defence_themes(position, themes.threat_theme(position, threat), answers)
        if found[0] not in wanted or len(proof_to_text(threat)) > MAX_PROOF_TEXT:
            return None
        name, goal = puzzle_id(position), ExerciseGoal.DEFEND
        return puzzle_of(Exercise(name, position, goal, found, tuple(answers), threat))

    def _defences(self, position: Position, threat: Proof) -> list[Point]:
        """The likely moves that hold. None of them, if one is in doubt or too hard to refute."""
        line = threat.main_line(position.as_setup(position.to_move.opponent))
        answers = []
        for move in likely_defences(position, [move for move in line if move]):
            solution = self._solver.solve(position.play(move), STUDY)
            if solution.verdict is Verdict.NO_THREAT_WIN:
                answers.append(move)
            elif solution.proof is None or solution.proof.plies > MAX_REFUTATION_PLIES:
                return []
            if len(answers) > MAX_ANSWERS:
                return []
        return answers
