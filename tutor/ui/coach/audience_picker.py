"""The drop-down list in which a user says how the coach should speak to them."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

from tutor.coach.audience_choice import audience_of, chosen_audience, suggested_audience
from tutor.common.audience import Audience
from tutor.data.settings import CHOSEN_AUDIENCE
from tutor.i18n import N_, _
from tutor.ui.shell.app import App
from tutor.ui.widgets.controls import DropDownChoice

_NAMES = {
    Audience.BEGINNER: N_("New to the game"),
    Audience.IMPROVER: N_("Improving"),
    Audience.CLUB: N_("Club player"),
}


class AudienceChoice(DropDownChoice[Audience | None]):
    """Its first entry follows the user's lessons and rating. The choice is saved at once."""

    def __init__(
        self, parent: tk.Misc, app: App, on_change: Callable[[Audience], object] | None = None
    ) -> None:
        def choose(audience: Audience | None) -> None:
            app.save_setting(CHOSEN_AUDIENCE, audience.value if audience else "")
            if on_change:
                on_change(audience_of(app.session))

        suggested = _(_NAMES[suggested_audience(app.session)])
        options: dict[Audience | None, str] = {None: _("{name} (automatic)").format(name=suggested)}
        options |= {audience: _(_NAMES[audience]) for audience in Audience}
        super().__init__(parent, options, chosen_audience(app.session), choose, width=24)
