"""The one question that a new pupil is asked."""

from functools import partial

from tutor.data.settings import SHOW_ADVANCED, STARTING_RATING
from tutor.home.placement import PriorExperience, is_newcomer, starting_settings
from tutor.i18n import _
from tutor.play.opponents import character_of_level
from tutor.play.store import remembered_terms
from tutor.players.ratings import suggested_level
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import (
    HomeRoute,
    LabRoute,
    PlacementTestRoute,
    PlayRoute,
    RulesIntroRoute,
    WelcomeRoute,
)
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import box, button, label
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.theme import px


def start_at(app: App, rating: int) -> None:
    for key, value in starting_settings(rating, remembered_terms(app.session.settings)).items():
        app.save_setting(key, value)


class WelcomeScreen(Screen):
    """With `has_homework`, even a newcomer goes on to the home screen, where that comes first."""

    def __init__(self, app: App, route: WelcomeRoute) -> None:
        super().__init__(app)
        self._has_homework = route.has_homework
        page = box(self)
        page.pack(expand=True)
        label(page, _("Welcome!"), theme.DISPLAY, theme.PRIMARY).pack()
        label(page, _("Have you played Gomoku before?"), theme.TITLE).pack(pady=(0, px(20)))
        row = box(page)
        row.pack()
        answers = {
            PriorExperience.NEW: (_("I am new to the game"), _("Learn it in one minute")),
            PriorExperience.SOME: (_("I have played a bit"), _("I know how to make five")),
            PriorExperience.CLUB: (_("I am a club player"), _("I know fours, threes and chains")),
        }
        for column, (answer, (title, caption)) in enumerate(answers.items()):
            row.columnconfigure(column, minsize=px(270), uniform="answer")
            choice = button(row, title, partial(self._answer, answer), "neutral big")
            picture = face(character_of_level(suggested_level(answer)).face, 130)
            choice.configure(image=picture, compound="top", padding=(px(10), px(18)))
            choice.grid(row=0, column=column, sticky="nsew", padx=px(8))
            label(row, caption, color=theme.MUTED).grid(row=1, column=column, pady=px(6))
        test = partial(app.replace, PlacementTestRoute())
        button(page, _("Not sure? Try six positions"), test, "primary outline").pack(pady=px(18))
        button(page, _("Skip this, and just play"), self._skip, "link").pack()
        button(page, _("Studying UCT and alpha-beta? Open the lab"), self._open_lab, "link").pack()

    def _answer(self, answer: PriorExperience) -> None:
        start_at(self.app, answer)
        needs_first_five = is_newcomer(answer) and not self._has_homework
        self.app.replace(RulesIntroRoute() if needs_first_five else HomeRoute())

    def _open_lab(self) -> None:
        self.app.save_setting(SHOW_ADVANCED, True)
        self.app.replace(LabRoute())

    def _skip(self) -> None:
        if self.app.session.settings.get(STARTING_RATING) < 0:
            self.app.save_setting(STARTING_RATING, 0)
        self.app.replace(PlayRoute())
