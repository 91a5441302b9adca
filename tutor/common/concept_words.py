"""The title of each concept, and its idea in a sentence."""

from tutor.common.concepts import Concept
from tutor.i18n import N_, _

_WORDS = {
    Concept.FIVE: (N_("Five in a row"), N_("Five stones in a row win the game.")),
    Concept.FOUR: (N_("Fours"), N_("A four needs one more stone to make five.")),
    Concept.THREE: (N_("Threes"), N_("An open three becomes an open four unless it is answered.")),
    Concept.BLOCKING: (N_("Blocking points"), N_("Only some blocks really stop a three.")),
    Concept.TWO: (N_("Twos"), N_("Twos are the material for later threes.")),
    Concept.INITIATIVE: (N_("Initiative"), N_("A four comes before a three.")),
    Concept.DOUBLE_THREAT: (N_("Double threats"), N_("One stone can make two threats at once.")),
    Concept.VCF: (N_("Winning by fours"), N_("Play four after four until you win.")),
    Concept.SET_UP: (N_("Setting up a win"), N_("A quiet move can threaten a win by fours.")),
    Concept.COUNTER_THREAT: (N_("Counter-threats"), N_("The best block also attacks.")),
    Concept.VCT: (N_("Winning by threats"), N_("Join threes, fours and set-ups into a win.")),
    Concept.FORBIDDEN: (
        N_("Forbidden moves"),
        N_("In Renju, Black may not make a double three, a double four or an overline."),
    ),
    Concept.TRAP: (N_("Trapping"), N_("White can force Black onto a forbidden point.")),
    Concept.OPENING: (N_("Openings"), N_("Start near the centre and keep your stones together.")),
}


def title(concept: Concept) -> str:
    return _(_WORDS[concept][0])


def summary(concept: Concept) -> str:
    return _(_WORDS[concept][1])
