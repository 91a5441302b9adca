"""From a position in a game to a puzzle: stripped, proved again, and rated by the levels."""

from dataclasses import replace

from engine import Solver
from gomoku import Position, Proof, check_proof, format_moves
from training.puzzles import themes
from training.puzzles.difficulty import attack_rating, defence_rating, pointing_rating
from training.puzzles.features import features_of
from training.puzzles.rating_by_levels import RatedSolvers, calibrated
from training.puzzles.removing_stones import stripped
from training.puzzles.same_solution import (
    STUDY,
    SolutionComparer,
    attacker_to_move,
    likely_defences,
    winners_and_decoys,
)
from tutor.common.stored_forms import points_from, proof_to_text
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.goals_without_search import board_answers
from tutor.course.puzzles import Puzzle

# A proof may grow this much when stones go, since the defender then has more points to try.
PROOF_GROWTH = 1.25


def puzzle_of(solved: Exercise) -> Puzzle:
    """It is not rated yet."""
    return Puzzle(
        id=solved.id,
        rule=solved.position.rules.rule,
        position=format_moves(solved.position.moves),
        goal=solved.goal,
        themes=solved.concepts,
        rating=0,
        answers=format_moves(solved.answers),
        line=format_moves(solved.line()),
        proof=proof_to_text(solved.proof),
        framing=solved.framing,
        features=features_of(solved),
    )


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
            barer = replace(exercise, position=position, proof=proof)
            is_short = len(proof_to_text(proof)) <= PROOF_GROWTH * len(puzzle.proof) + 40
            is_tidy = is_short and None not in barer.line()
            is_kept = is_tidy and self._keeps_themes(puzzle, position, proof)
            return replace(puzzle_of(barer), rating=puzzle.rating) if is_kept else None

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
            return attack_rating(
                position, proof, *winners_and_decoys(self._solver, position, proof)
            )
        line = [move for move in proof.main_line(attacker_to_move(exercise)) if move]
        wrong = set(likely_defences(position, line)) - set(exercise.answers)
        refuted = self._solver.defences(position, STUDY, moves=sorted(wrong), shortest=True)
        longest = max((each.proof.plies for each in refuted.values() if each.proof), default=0)
        return defence_rating(position, proof, len(exercise.answers), longest)


def verify(puzzle: Puzzle) -> None:
    """Check the stored proof against the rules alone, or raise `ProofError`."""
    exercise = puzzle.exercise()
    if not puzzle.goal.is_pointed_at:
        assert exercise.proof
        check_proof(attacker_to_move(exercise), exercise.proof)
    elif board_answers(exercise) != exercise.answers:
        raise ValueError("the board gives other answers")
