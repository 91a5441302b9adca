"""The one list of concepts that findings, puzzle themes, lessons and reports share."""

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


TACTICAL = tuple(concept for concept in Concept if concept is not Concept.OPENING)
RENJU_ONLY = (Concept.FORBIDDEN, Concept.TRAP)
