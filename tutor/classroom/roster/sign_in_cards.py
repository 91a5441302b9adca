"""Sign-in cards, as a page to print from a browser."""

import time
from collections.abc import Sequence
from pathlib import Path

from accounts import SignInCard
from tutor.data.chosen_files import file_name
from tutor.export.pages import write_page
from tutor.i18n import _

_CARDS = Path(__file__).with_name("cards.html")


def cards_file_name(class_name: str, cards: Sequence[SignInCard]) -> str:
    """Each batch gets a name of its own, so that one new card never replaces a class's."""
    whose = cards[0].account.username if len(cards) == 1 else class_name
    return file_name(whose, _("Sign-in cards"), time.strftime("%Y-%m-%d %H%M%S")) + ".html"


def save_cards(class_name: str, cards: Sequence[SignInCard], path: Path) -> None:
    words = {
        "title": f"{class_name} · {_('Sign-in cards')}",
        "product": _("Gomoku Tutor"),
        "account": _("Account name"),
        "how": _(
            "Join a lesson: 1. Type the lesson code from the teacher's screen. 2. Click your name. "
            "3. Type this code. Keep it secret. With no lesson running, choose Pick your name."
        ),
    }
    write_page(path, _CARDS, class_name=class_name, cards=cards, **words)
