"""The game in plain Python: points, rules, positions, notation, shapes and proofs."""

from gomoku._clock import Clock
from gomoku._errors import (
    ExplainedError,
    ForbiddenMoveError,
    GomokuError,
    IllegalMoveError,
)
from gomoku._notation import (
    diagram,
    format_move,
    format_moves,
    parse_moves,
    parse_point,
    parse_position,
)
from gomoku._opening_rules import OpeningRule, OpeningState, OpeningStep, Seat
from gomoku._points_and_rules import MAX_SIZE, MIN_SIZE, Color, Move, Point, Rule, Rules
from gomoku._position import Ending, Outcome, Position
from gomoku._proof import Proof, Solution, Verdict
from gomoku._proof_checker import ProofError, check_proof
from gomoku._renju import Foul
from gomoku._search_types import Analysis, Candidate, Limit, Player, StopSignal
from gomoku._shapes import Shape, ShapeKind, five_points, shapes_at
from gomoku._symmetry import OPENINGS, SYMMETRIES, ClassicalOpening, Symmetry, opening_of, twins

__all__ = [
    "MAX_SIZE",
    "MIN_SIZE",
    "OPENINGS",
    "SYMMETRIES",
    "Analysis",
    "Candidate",
    "ClassicalOpening",
    "Clock",
    "Color",
    "Ending",
    "ExplainedError",
    "ForbiddenMoveError",
    "Foul",
    "GomokuError",
    "IllegalMoveError",
    "Limit",
    "Move",
    "OpeningRule",
    "OpeningState",
    "OpeningStep",
    "Outcome",
    "Player",
    "Point",
    "Position",
    "Proof",
    "ProofError",
    "Rule",
    "Rules",
    "Seat",
    "Shape",
    "ShapeKind",
    "Solution",
    "StopSignal",
    "Symmetry",
    "Verdict",
    "check_proof",
    "diagram",
    "five_points",
    "format_move",
    "format_moves",
    "opening_of",
    "parse_moves",
    "parse_point",
    "parse_position",
    "shapes_at",
    "twins",
]
