"""From a position in a game to a puzzle: stripped, proved again, and rated by the levels."""

from dataclasses import replace

from engine import Solver
from gomoku import Position, Proof, check_proof, format_moves
from training.puzzles import themes
from training.puzzles.difficulty import attack_rating, defence_rating, pointing_rating
from training.puzzles.rating_by_levels import RatedSolvers, calibrated
from training.puzzles.removing_stones import stripped
from training.puzzles.same_solution import (
    GLANCE,
    STUDY,
    SolutionComparer,
    forcing_moves,
    likely_defences,
)
from tutor.common.stored_forms import points_from, proof_from_text, proof_to_text
from tutor.course.exercises import ExerciseGoal
from tutor.course.goals_without_search import board_answers
from tutor.course.puzzles import Puzzle

# A proof may grow this much when stones go, since the defender then has more points to try.
PROOF_GROWTH = 1.25


class Finisher:
    def __init__(self, solver: Solver) -> None:
        self._solver, self.solvers = solver, RatedSolvers(solver)

    def stripped(self, puzzle: Puzzle) -> Puzzle:
        """It keeps its id, so that attempts and homework still name it."""
        exercise = puzzle.exercise()
        assert exercise.proof
        comparer = SolutionComparer(self._solver, exercise)

        def bare(position: Position) -> Puzzle | None:
            """The puzzle on these stones, if its proof stays tidy and it teaches the same."""
            if (proof := comparer.attack_in(position)) is None:
                return None
            line = (
                proof.main_line(position)
                if puzzle.goal is ExerciseGoal.WIN
                else exercise.answers[:1]
            )
            text = proof_to_text(proof)
            is_tidy = None not in line and len(text) <= PROOF_GROWTH * len(puzzle.proof) + 40
            if not is_tidy or not self._keeps_themes(puzzle, position, proof):
                return None
            moves = format_moves(position.moves)
            return replace(puzzle, position=moves, line=format_moves(line), proof=text)

        def is_same(position: Position) -> bool:
            return comparer.is_kept_in(position) and bare(position) is not None

        position = stripped(exercise.position, comparer.action, is_same)
        return (position != exercise.position and bare(position)) or puzzle

    def rated(self, puzzle: Puzzle) -> Puzzle:
        rating = calibrated(self._estimate(puzzle), self.solvers.results(puzzle.exercise()))
        return replace(puzzle, rating=rating)

    @staticmethod
    def _keeps_themes(puzzle: Puzzle, position: Position, proof: Proof) -> bool:
        """Whether the puzzle still teaches what its themes say."""
        if puzzle.goal is ExerciseGoal.WIN:
            return themes.attack_themes(position, proof) == puzzle.themes
        threat, answers = themes.threat_theme(position, proof), list(points_from(puzzle.answers))
        return themes.defence_themes(position, threat, answers) == puzzle.themes

    def _estimate(self, puzzle: Puzzle) -> int:
        exercise = puzzle.exercise()
        position, proof = exercise.position, exercise.proof
        if puzzle.goal.is_pointed_at:
            return pointing_rating(exercise)
        assert proof
        if puzzle.goal is ExerciseGoal.WIN:
            others = forcing_moves(position) - {proof.move}
            tried = self._solver.winning_moves(
                position, GLANCE, moves=others, max_plies=proof.plies
            )
            winners = sum(bool(solution.proof) for solution in tried.values())
            return attack_rating(position, proof, 1 + winners, len(tried) - winners)
        line = [move for move in proof.main_line(_attacker_to_move(puzzle, position)) if move]
        wrong = set(likely_defences(position, line)) - set(exercise.answers)
        refuted = self._solver.defences(position, STUDY, moves=sorted(wrong), shortest=True)
        longest = max((each.proof.plies for each in refuted.values() if each.proof), default=0)
        return defence_rating(position, proof, len(exercise.answers), longest)


def verify(puzzle: Puzzle) -> None:
    """Check the stored proof against the rules alone, or raise `ProofError`."""
    if puzzle.goal.is_pointed_at:
        if board_answers(puzzle.exercise()) != points_from(puzzle.answers):
            raise ValueError("the board gives other answers")
        return
    proof = proof_from_text(puzzle.proof)
    assert proof is not None
    check_proof(_attacker_to_move(puzzle, puzzle.exercise().position), proof)


def _attacker_to_move(puzzle: Puzzle, position: Position) -> Position:
    is_own = puzzle.goal is ExerciseGoal.WIN
    return position.as_setup(position.to_move if is_own else position.to_move.opponent)
