"""Rates a puzzle by which of the levels solve it."""

from dataclasses import replace
from math import log

from engine import Solver
from gomoku import SYMMETRIES, Point, Position, Proof, Rule, Rules, Symmetry, Verdict, five_points
from training.puzzles.difficulty import EASIEST, HARDEST
from training.puzzles.same_solution import LOOK, STUDY
from tutor.coach.analysis.proof_replay import defend
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.players.levels import LEVELS, Level, LevelPlayer

# Each level sees the puzzle this many ways round, and its luck differs in each.
VIEWS = SYMMETRIES[::3]
STUDIOUS = 2_000  # nodes
# How far a rating may be expected to lie from the estimate that the proof's shape gives.
SPREAD = 200

Results = list[tuple[Level, bool]]


class RatedSolvers:
    """The levels, as solvers of known rating."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._players = {level: LevelPlayer(level.number, seed=level.number) for level in LEVELS}

    def results(self, exercise: Exercise) -> Results:
        """Weakest first. The stronger are spared once two levels running solve every view.

        One is enough if it always searches, since it cannot have been lucky.
        """
        results: Results = []
        clean_runs = 0
        for level in LEVELS:
            # The strongest levels take most of the time, and the view matters least to them.
            views = VIEWS[:1] if level.nodes > STUDIOUS else VIEWS
            solved = [clean_runs >= 2 or self._solves(level, exercise, view) for view in views]
            results += [(level, each) for each in solved]
            clean_runs = clean_runs + 1 + (level.care == 1) if all(solved) else 0
        return results

    def is_solved_at_once(self, position: Position, rating: int) -> bool:
        """A quick filter: whether the weakest level above a rating proves the win at once."""
        level = next(level for level in LEVELS if level.rating > rating)
        return self._move(level, position, VIEWS[0])[1]

    def _solves(self, level: Level, exercise: Exercise, view: Symmetry) -> bool:
        """An attack is played to its end, against the longest defence."""
        position, proof = exercise.position, exercise.proof
        if exercise.goal.is_pointed_at:
            move, is_proved = self._move(level, _to_be_played(exercise), view)
            return is_proved or move in exercise.answers
        if exercise.goal is ExerciseGoal.DEFEND:
            move, _is_proved = self._move(level, position, view)
            return move in exercise.answers or self._holds(position, move)
        while proof:
            move, is_proved = self._move(level, position, view)
            after = position.play(move)
            if is_proved or after.outcome:
                return True
            proof = proof if move == proof.move else self._win_with(position, move, proof)
            if proof is None:
                return False
            position, proof = defend(after, proof, proof.longest_defence(after))
        return True

    def _move(self, level: Level, position: Position, view: Symmetry) -> tuple[Point, bool]:
        """The level's move, and whether it has seen the whole win."""
        analysis = self._players[level].analyse(view.position(position), STUDY)
        assert analysis.move
        is_proved = level.care == 1 and bool(analysis.plies_to_win) and analysis.win_rate > 0.5
        return view.inverse.point(analysis.move, position.rules.size), is_proved

    def _win_with(self, position: Position, move: Point, known: Proof) -> Proof | None:
        found = self._solver.winning_moves(position, LOOK, moves=[move], max_plies=known.plies + 4)
        return found[move].proof

    def _holds(self, position: Position, move: Point) -> bool:
        if five_points(position.play(move), position.to_move):
            return False
        solution = self._solver.defences(position, LOOK, moves=[move])[move]
        return solution.verdict is Verdict.NO_THREAT_WIN


def _to_be_played(exercise: Exercise) -> Position:
    """A level points at a point by playing there: as the opponent, or as Black with no ban."""
    position = exercise.position
    if exercise.goal is ExerciseGoal.THREAT:
        return position.as_setup(position.to_move.opponent)
    return replace(position.as_setup(), rules=Rules(Rule.FREESTYLE))


def calibrated(estimate: int, results: Results) -> int:
    """The likeliest rating under Elo's model, starting from the estimate."""

    def likelihood(rating: int) -> float:
        total = -(((rating - estimate) / SPREAD) ** 2) / 2
        for level, solved in results:
            chance = 1 / (1 + 10 ** ((rating - level.rating) / 400))
            total += log(chance if solved else 1 - chance)
        return total

    return max(range(EASIEST, HARDEST + 1, 10), key=likelihood)
