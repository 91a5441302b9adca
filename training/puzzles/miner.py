"""Finds the positions of a game that make good puzzles, and proves them."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from engine import Solver
from gomoku import (
    SYMMETRIES,
    Limit,
    Point,
    Position,
    Proof,
    Rule,
    ShapeKind,
    Verdict,
    check_proof,
    five_points,
    format_moves,
)
from training.puzzles import themes
from training.puzzles.difficulty import attack_rating, defence_rating
from tutor.coach.concepts import RENJU_ONLY, Concept
from tutor.coach.encoding import digest, proof_from_text, proof_to_text
from tutor.coach.threats import blocking_points, standing
from tutor.course.exercises import Goal
from tutor.course.puzzles import Puzzle

GLANCE = Limit(nodes=300)
LOOK = Limit(nodes=2_000)
STUDY = Limit(nodes=10_000)

MAX_ANSWERS = 4
MAX_THREAT_PLIES = 11
MAX_REFUTATION_PLIES = 15
MIN_STONES = 8
# Keeps the file small, and every proof quick to check.
MAX_PROOF_TEXT = 2_500
# Short wins by threats are common, so the last places are kept for long ones.
LONG_PLACES, LONG_PLIES = 15, 15
# Nearby positions of one game would be the same puzzle twice.
SPACING = 3

# How many to keep under each rule, by goal and main theme.
QUOTAS = {
    (Goal.WIN, Concept.FIVE): 12,
    (Goal.WIN, Concept.FOUR): 14,
    (Goal.WIN, Concept.THREE): 24,
    (Goal.WIN, Concept.INITIATIVE): 28,
    (Goal.WIN, Concept.DOUBLE_THREAT): 40,
    (Goal.WIN, Concept.VCF): 48,
    (Goal.WIN, Concept.SET_UP): 24,
    (Goal.WIN, Concept.COUNTER_THREAT): 20,
    (Goal.WIN, Concept.VCT): 75,
    (Goal.WIN, Concept.FORBIDDEN): 40,
    (Goal.WIN, Concept.TRAP): 50,
    (Goal.DEFEND, Concept.FOUR): 12,
    (Goal.DEFEND, Concept.THREE): 16,
    (Goal.DEFEND, Concept.BLOCKING): 36,
    (Goal.DEFEND, Concept.TWO): 12,
    (Goal.DEFEND, Concept.DOUBLE_THREAT): 20,
    (Goal.DEFEND, Concept.VCF): 16,
    (Goal.DEFEND, Concept.COUNTER_THREAT): 6,
    (Goal.DEFEND, Concept.TRAP): 6,
}


def puzzle_id(position: Position) -> str:
    """The same for all eight symmetries, and under every rule."""
    size = position.rules.size
    images = (
        sorted((*symmetry.point(at, size), color.value) for at, color in position.stones.items())
        for symmetry in SYMMETRIES
    )
    return digest(min(images))[:8]


class Miner:
    """Keeps count of what it has, so that no time goes on kinds of which there are enough."""

    def __init__(self, found: Iterable[Puzzle] = ()) -> None:
        self.found = {puzzle.id: puzzle for puzzle in found}
        self._counts = Counter(
            (each.rule, each.goal, each.themes[0]) for each in self.found.values()
        )
        self._solver = Solver()

    def room(self, rule: Rule) -> int:
        return sum(self._room(rule, goal, theme) for goal, theme in QUOTAS)

    def mine(self, game: list[Position]) -> Iterator[Puzzle]:
        """At most one puzzle of each kind from a game."""
        positions = [position for position in game if len(position.stones) >= MIN_STONES]
        # In the order of play, the first simple position would always crowd out the later ones.
        random.Random(format_moves(game[-1].moves)).shuffle(positions)
        used, kinds = list[int](), set[tuple[Goal, Concept]]()
        for position in positions:
            is_fresh = all(abs(len(position.moves) - ply) >= SPACING for ply in used)
            if is_fresh and (puzzle := self._puzzle_in(position, kinds)):
                self.found[puzzle.id] = puzzle
                self._counts[puzzle.rule, puzzle.goal, puzzle.themes[0]] += 1
                kinds.add((puzzle.goal, puzzle.themes[0]))
                used.append(len(position.moves))
                yield puzzle

    def _room(self, rule: Rule, goal: Goal, theme: Concept) -> int:
        is_possible = rule is Rule.RENJU or theme not in RENJU_ONLY
        quota = QUOTAS.get((goal, theme), 0) if is_possible else 0
        return max(0, quota - self._counts[rule, goal, theme])

    def _puzzle_in(self, position: Position, taken: set[tuple[Goal, Concept]]) -> Puzzle | None:
        rule = position.rules.rule
        wanted = {kind for kind in QUOTAS if self._room(rule, *kind) and kind not in taken}
        attacks = {theme for goal, theme in wanted if goal is Goal.WIN}
        defences = {theme for goal, theme in wanted if goal is Goal.DEFEND}
        solution = self._solver.solve(position, LOOK if Concept.VCT in attacks else GLANCE)
        if solution.proof:
            puzzle = self._attack(position, solution.proof, attacks)
        else:
            puzzle = self._defence(position, defences) if defences else None
        if puzzle is None or puzzle.id in self.found:
            return None
        verify(puzzle)
        return puzzle

    def _attack(self, position: Position, glimpse: Proof, wanted: set[Concept]) -> Puzzle | None:
        is_forced = glimpse.plies > 1 and five_points(position, position.to_move.opponent)
        if is_forced or not self._wanted_themes(position, glimpse, wanted):
            return None
        proof = self._solver.solve(position, STUDY).proof or glimpse
        found = self._wanted_themes(position, proof, wanted)
        if not found or len(proof_to_text(proof)) > MAX_PROOF_TEXT:
            return None
        line = proof.main_line(position)
        forcing = _forcing_moves(position) - {proof.move}
        tried = self._solver.winning_moves(position, GLANCE, moves=forcing, max_plies=proof.plies)
        winners = {proof.move, *(move for move, solution in tried.items() if solution.proof)}
        if None in line or (len(winners) > MAX_ANSWERS and proof.plies > 3):
            return None
        rating = attack_rating(position, proof, len(winners), len(set(tried) - winners))
        return _puzzle(position, Goal.WIN, found, rating, [proof.move], format_moves(line), proof)

    def _wanted_themes(
        self, position: Position, proof: Proof, wanted: set[Concept]
    ) -> tuple[Concept, ...]:
        found = themes.attack_themes(position, proof)
        is_crowded = self._room(position.rules.rule, Goal.WIN, Concept.VCT) <= LONG_PLACES
        is_too_short = found[0] is Concept.VCT and is_crowded and proof.plies < LONG_PLIES
        return () if is_too_short or found[0] not in wanted else found

    def _defence(self, position: Position, wanted: set[Concept]) -> Puzzle | None:
        turned = position.as_setup(position.to_move.opponent)
        threat = self._solver.solve(turned, GLANCE, max_plies=MAX_THREAT_PLIES).proof
        if threat is None:
            return None
        theme = themes.threat_theme(position, threat)
        finer = {Concept.BLOCKING, Concept.COUNTER_THREAT} if theme is Concept.THREE else set()
        if not wanted & {theme, *finer} or not (sorted_out := self._defences(position, threat)):
            return None
        answers, longest = sorted_out
        if self._solver.solve(position, STUDY).proof:
            return None
        threat = self._solver.solve(turned, STUDY).proof or threat
        found = themes.defence_themes(position, themes.threat_theme(position, threat), answers)
        if found[0] not in wanted or len(proof_to_text(threat)) > MAX_PROOF_TEXT:
            return None
        rating = defence_rating(position, threat, len(answers), longest)
        return _puzzle(position, Goal.DEFEND, found, rating, answers, str(answers[0]), threat)

    def _defences(self, position: Position, threat: Proof) -> tuple[list[Point], int] | None:
        """The likely moves that hold, and the longest win after the rest. None if one is in doubt.

        Fours are left out: they only put the question off.
        """
        answers, longest = [], 0
        for move in _likely_defences(position, threat):
            after = position.play(move)
            if five_points(after, position.to_move):
                continue
            solution = self._solver.solve(after, STUDY)
            if solution.verdict is Verdict.NO_THREAT_WIN:
                answers.append(move)
            longest = max(longest, solution.proof.plies if solution.proof else 0)
            is_unfair = solution.verdict is Verdict.UNKNOWN or longest > MAX_REFUTATION_PLIES
            if is_unfair or len(answers) > MAX_ANSWERS:
                return None
        return (answers, longest) if answers else None


def verify(puzzle: Puzzle) -> None:
    """Check the stored proof against the rules alone, or raise `ProofError`."""
    position, proof = puzzle.exercise().position, proof_from_text(puzzle.proof)
    attacker = position.to_move if puzzle.goal is Goal.WIN else position.to_move.opponent
    assert proof is not None
    check_proof(position.as_setup(attacker), proof)


def _forcing_moves(position: Position) -> set[Point]:
    shapes = standing(position, position.to_move, ShapeKind.OPEN_TWO)
    return {gain for shape in shapes for gain in shape.gains}


def _likely_defences(position: Position, threat: Proof) -> list[Point]:
    """Every block of a four or a three; against a slower threat, the points that it uses."""
    opponent = position.to_move.opponent
    if shapes := standing(position, opponent, ShapeKind.OPEN_THREE):
        return list(blocking_points(position, shapes[0]))
    line = threat.main_line(position.as_setup(opponent))
    return [move for move in line if move and position.is_legal(move)]


def _puzzle(
    position: Position,
    goal: Goal,
    found: tuple[Concept, ...],
    rating: int,
    answers: list[Point],
    line: str,
    proof: Proof,
) -> Puzzle:
    return Puzzle(
        id=puzzle_id(position),
        rule=position.rules.rule,
        position=format_moves(position.moves),
        goal=goal,
        themes=found,
        rating=rating,
        answers=format_moves(answers),
        line=line,
        proof=proof_to_text(proof),
    )
