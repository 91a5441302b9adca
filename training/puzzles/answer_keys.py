"""The whole answer key of a position, and whether every defence in it can be trusted."""

from dataclasses import replace

from engine import ClassicOptions, ClassicSearch, Solver
from gomoku import Limit, Point, Position, Solution, Verdict, five_points, format_moves
from training.puzzles.features import features_of
from training.puzzles.same_solution import LOOK
from tutor.coach.analysis.engine_access import THOROUGH
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.goals_without_search import board_answers
from tutor.course.judge import judge_move, prepare
from tutor.course.puzzles import Puzzle

RULE_OUT = Limit(nodes=40_000)
SEARCH = Limit(nodes=25_000)
# A defence is trusted if the search leaves the attacker no more than this chance, in self-play.
HOLDS = 0.75
MOST_DEFENCES = 12
# The budget for each other first move of an attack.
OTHER_WIN = Limit(nodes=1_000)
# With more right moves than this, the game is won already and a guess would do.
MOST_WINS = 50


def with_key(puzzle: Puzzle, answers: tuple[Point, ...]) -> Puzzle:
    if not 0 < len(answers) <= MOST_WINS:
        return replace(puzzle, withdrawn=True, answers="", line="", proof="")
    line = puzzle.line if puzzle.goal is ExerciseGoal.WIN else str(answers[0])
    features = features_of(puzzle.exercise())
    return replace(puzzle, answers=format_moves(answers), line=line, features=features)


class AnswerKeys:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._search = ClassicSearch(ClassicOptions(curve="self-play"), seed=1, memory_mb=4)

    def rechecked(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with its whole key, or withdrawn if that is in doubt."""
        exercise = puzzle.exercise()
        if puzzle.goal is ExerciseGoal.DEFEND:
            return with_key(puzzle, self.defences(exercise))
        is_attack = puzzle.goal is ExerciseGoal.WIN
        return with_key(puzzle, self.wins(exercise) if is_attack else board_answers(exercise))

    def defences(self, exercise: Exercise) -> tuple[Point, ...]:
        """Every move that the judge accepts, the safest first. None, if one is in doubt."""
        position = exercise.position
        tried = self._solver.defences(position, RULE_OUT)
        unrefuted = [move for move, solution in tried.items() if not solution.proof]
        if len(unrefuted) > MOST_DEFENCES:
            return ()
        risks = {m: self._search.analyse(position.play(m), SEARCH).win_rate for m in unrefuted}
        # A four only puts the question off, so it is never the move that a hint gives.
        fours = {move for move in risks if five_points(position.play(move), position.to_move)}
        ranked = sorted(risks, key=lambda move: (move in fours, risks[move]))
        held = tuple(move for move in ranked if risks[move] <= HOLDS)
        if any(self._is_open(position.play(move), tried[move]) for move in held):
            return ()
        keyed = replace(exercise, answers=held)
        if not held or not all(judge_move(keyed, move).right for move in held):
            return ()
        # A lesson, and a pupil's copy of homework, have no key but the one that is worked out.
        if prepare(exercise).answers[0] not in held:
            return ()
        doubtful = (move for move in ranked if move not in held)
        return () if any(judge_move(keyed, move).right for move in doubtful) else held

    def seems_to_hold(self, position: Position, move: Point) -> bool:
        """A quick filter, which saves `defences` most of its work."""
        return self._search.analyse(position.play(move), LOOK).win_rate <= HOLDS

    def _is_open(self, position: Position, solution: Solution) -> bool:
        """Whether the solver, given longer, still fails to rule out a win by threats."""
        if solution.verdict is Verdict.UNKNOWN:
            solution = self._solver.solve(position, THOROUGH, shortest=False)
        return solution.verdict is not Verdict.NO_THREAT_WIN

    def wins(self, exercise: Exercise) -> tuple[Point, ...]:
        """The key's first move, then each other that a short search proves to win."""
        position, proof = exercise.position, exercise.proof
        assert proof
        if fives := five_points(position, position.to_move):
            return tuple(dict.fromkeys([proof.move, *fives]))
        tried = self._solver.winning_moves(position, OTHER_WIN)
        others = (move for move, solution in tried.items() if solution.proof)
        return tuple(dict.fromkeys([proof.move, *others]))
