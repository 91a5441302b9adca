"""What must stay the same while a puzzle is stripped: its solution, and what fails."""

from engine import Solver
from gomoku import (
    Limit,
    Point,
    Position,
    Proof,
    ProofError,
    ShapeKind,
    Verdict,
    check_proof,
    five_points,
    shapes_at,
)
from training.puzzles.themes import quiet_moves
from tutor.common.threats import blocking_points, shapes_on_board, threats_made
from tutor.course.exercises import Exercise, ExerciseGoal

GLANCE = Limit(nodes=300)
LOOK = Limit(nodes=2_000)
STUDY = Limit(nodes=10_000)


class SolutionComparer:
    """Compares positions with one exercise. The cheapest questions come first."""

    def __init__(self, solver: Solver, exercise: Exercise) -> None:
        assert exercise.proof
        self._solver, self._goal, self._proof = solver, exercise.goal, exercise.proof
        self._start = start = exercise.position
        self._answers = exercise.answers
        turned = attacker_to_move(exercise)
        self._attacker = turned.to_move
        self.action = [move for move in self._proof.main_line(turned) if move]
        self._is_by_fours = not quiet_moves(turned, self._proof)
        self._needed = self._stones_in_view()
        self._tempting = sorted(self._tempting_moves() - set(self._answers))
        self._failures = self._failing(start, self._tempting)

    def is_kept_in(self, position: Position) -> bool:
        if not self._needed <= position.stones.keys() or not self._has_the_same_attack(position):
            return False
        if self._goal is ExerciseGoal.DEFEND and not self._is_still_a_defence(position):
            return False
        return all(self._failing(position, [move]) for move in self._failures)

    def attack_in(self, position: Position) -> Proof | None:
        """The very same fours; or for a slower win, the same first move and no more moves."""
        turned, move, plies = position.as_setup(self._attacker), self._proof.move, self._proof.plies
        if not self._is_by_fours:
            found = self._solver.winning_moves(turned, STUDY, moves=[move], max_plies=plies)
            return found[move].proof if found else None
        try:
            check_proof(turned, self._proof)
        except ProofError:
            return None
        return self._proof

    def _stones_in_view(self) -> set[Point]:
        """The stones of the attack's shapes, and of the threats that stand against the solver."""
        start = self._start
        shapes = shapes_on_board(start, start.to_move.opponent, ShapeKind.OPEN_THREE)
        position = start.as_setup(self._attacker)
        for move in self.action:
            shapes += threats_made(position, move)
            position = position.play(move, allow_forbidden=True)
        for point in start.forbidden_points() if start.rules.restricts(start.to_move) else ():
            shapes += shapes_at(start, point, start.to_move)[:2]
        return {stone for shape in shapes for stone in shape.stones} & start.stones.keys()

    def _tempting_moves(self) -> set[Point]:
        if self._goal is ExerciseGoal.WIN:
            return forcing_moves(self._start)
        return set(likely_defences(self._start, self.action))

    def _has_the_same_attack(self, position: Position) -> bool:
        """It still wins, and nothing wins sooner."""
        if self.attack_in(position) is None:
            return False
        turned, sooner = position.as_setup(self._attacker), self._proof.plies - 2
        return not self._solver.solve(turned, LOOK, max_plies=sooner, shortest=False).proof

    def _is_still_a_defence(self, position: Position) -> bool:
        held = self._solver.defences(position, STUDY, moves=self._answers)
        holds = [solution.verdict is Verdict.NO_THREAT_WIN for solution in held.values()]
        is_sound = len(holds) == len(self._answers) and all(holds)
        return is_sound and not self._solver.solve(position, LOOK, shortest=False).proof

    def _failing(self, position: Position, moves: list[Point]) -> list[Point]:
        """Attacks that the solver finds no win after, or defences that it refutes."""
        if self._goal is ExerciseGoal.WIN:
            tried = self._solver.winning_moves(position, GLANCE, moves=moves)
            return [move for move in moves if move not in tried or not tried[move].proof]
        tried = self._solver.defences(position, STUDY, moves=moves)
        return [move for move, solution in tried.items() if solution.proof]


def attacker_to_move(exercise: Exercise) -> Position:
    """The position of its proof, which in a defence is the opponent's."""
    side = exercise.position.to_move
    return exercise.position.as_setup(side if exercise.goal is ExerciseGoal.WIN else side.opponent)


def winners_and_decoys(solver: Solver, position: Position, proof: Proof) -> tuple[int, int]:
    """How many first moves win as quickly as the proof, and how many other threats do not."""
    others = forcing_moves(position) - {proof.move}
    tried = solver.winning_moves(position, GLANCE, moves=others, max_plies=proof.plies)
    winners = sum(bool(solution.proof) for solution in tried.values())
    return 1 + winners, len(tried) - winners


def forcing_moves(position: Position) -> set[Point]:
    shapes = shapes_on_board(position, position.to_move, ShapeKind.OPEN_TWO)
    return {gain for shape in shapes for gain in shape.gains}


def likely_defences(position: Position, threat_line: list[Point]) -> list[Point]:
    """Every block of a four or a three; against a slower threat, the points that it uses.

    Fours are left out: they only put the question off.
    """
    shapes = shapes_on_board(position, position.to_move.opponent, ShapeKind.OPEN_THREE)
    points = blocking_points(position, shapes[0]) if shapes else threat_line
    return [
        point
        for point in points
        if position.is_legal(point) and not five_points(position.play(point), position.to_move)
    ]
