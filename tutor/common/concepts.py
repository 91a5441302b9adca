"""The one list of concepts that findings, puzzle themes, lessons and reports share, and traits."""

from enum import StrEnum


class Concept(StrEnum):
    """In teaching order. The values are stored and printed, so they never change."""

    FIVE = "five"
    FOUR = "four"
    THREE = "three"
    BLOCKING = "blocking"
    TWO = "two"
    INITIATIVE = "initiative"
    DOUBLE_THREAT = "double-threat"
    VCF = "vcf"
    SET_UP = "set-up"
    COUNTER_THREAT = "counter-threat"
    VCT = "vct"
    FORBIDDEN = "forbidden"
    TRAP = "trap"
    OPENING = "opening"


class PositionTrait(StrEnum):
    """What there is to see in a position. They come in opposite pairs, but for the last."""

    OWN = "own"
    THREAT = "threat"
    FOUR = "four"
    THREE = "three"
    SOLID = "solid"
    SPLIT = "split"
    STRAIGHT = "straight"
    DIAGONAL = "diagonal"
    NEAR = "near"
    FAR = "far"
    FORBIDDEN = "forbidden"


TACTICAL = tuple(concept for concept in Concept if concept is not Concept.OPENING)
RENJU_ONLY = (Concept.FORBIDDEN, Concept.TRAP)
