"""The end of a game: the result, the rating, the best moment, and the way to the review."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.common.game_words import legible
from tutor.home.activity import Activity
from tutor.home.badges import Badge, earned_in
from tutor.i18n import _, ngettext
from tutor.play.game import Game
from tutor.play.opponents import character_of_level, opponent_of
from tutor.play.summary import GameSummary, next_level, sum_up
from tutor.players.game_ratings import LadderPlace
from tutor.ui.coach.sentence import Sentence
from tutor.ui.play import words
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import confetti, rewards, sounds, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, label
from tutor.ui.widgets.faces import Mood, face
from tutor.ui.widgets.theme import px

SAVE_SECONDS = 15

Command = Callable[[], object]


@dataclass(frozen=True)
class ResultCommands:
    """`rematch` is given a level, or None. `go_on` leads back to whatever asked for this game."""

    review: Command
    rematch: Callable[[int | None], object]
    start_guided: Command
    go_on: Command | None
    on_standing: Callable[[LadderPlace], object]


class ResultCard(Panel):
    """Made anew for each finished game."""

    def __init__(
        self,
        parent: tk.Misc,
        screen: Screen,
        board: BoardView,
        game: Game,
        commands: ResultCommands,
    ) -> None:
        self._won = bool(game.winner) and (game.score == 1 or not game.terms.opponent)
        super().__init__(parent, theme.CREAM if self._won else theme.PAPER, padding=12)
        self.game, self._screen, self._board, self._commands = game, screen, board, commands
        self._leads_on = game.terms.guided and self._won  # a first win needs no review
        self._add_verdict()
        self._buttons = box(self)
        self._buttons.pack(side="bottom", fill="x", pady=(px(6), 0))
        if game.position.moves:
            look = "neutral" if self._leads_on else "primary big"
            button(self._buttons, _("Review this game"), commands.review, look).pack(fill="x")
        screen.run(self._sum_up, self._complete)

    def celebrate(self) -> None:
        if self._won:
            sounds.play("win")
            confetti.throw_confetti(self._board, self._screen.later)

    def _add_verdict(self) -> None:
        game, top = self.game, box(self)
        top.pack(fill="x")
        is_users_win = self._won and bool(game.terms.opponent)
        mood: Mood = "surprised" if is_users_win else "glad"
        picture = label(top)
        picture.configure(image=face(opponent_of(game.terms).face, 72, mood))
        picture.pack(side="left", padx=(0, px(10)))
        verdict = Paragraph(top, font=theme.DISPLAY if is_users_win else theme.TITLE)
        text = words.verdict(game, self._screen.app.session.name)
        verdict.set(text, theme.PRIMARY if self._won else theme.INK)
        verdict.pack(fill="x")
        Paragraph(top, legible(words.ending(game)), muted=True).pack(fill="x")

    def _sum_up(self) -> tuple[GameSummary, list[Badge]] | None:
        """Nothing while the game cannot be saved, which the shell says."""
        session = self._screen.app.session
        if not self._screen.app.saves.flush(SAVE_SECONDS):
            return None
        return sum_up(session, self.game), earned_in(Activity.of(session), self.game.id)

    def _complete(self, news: tuple[GameSummary, list[Badge]] | None) -> None:
        if not news or not self.winfo_exists():
            return
        summary, badges = news
        self._commands.on_standing(summary.standing)
        font = theme.BOLD if self.game.is_rated else theme.BODY
        rating = Paragraph(self, summary.rating, muted=not self.game.is_rated, font=font)
        rating.pack(fill="x", pady=(px(6), 0))
        if summary.earns_star:
            text = _("You earned the star of {name}!")
            star = rewards.icon_label(self, "star-fill", 16, theme.WARNING)
            star.configure(text=text.format(name=opponent_of(self.game.terms).name))
            star.configure(compound="left")
            star.pack(anchor="w")
        if moment := summary.moment:
            self._board.spotlight([moment.move])
            title = _("Best moment: move {number}").format(number=moment.number)
            label(self, title, theme.BOLD).pack(anchor="w", pady=(px(8), 0))
            Sentence(self, moment.text, self._board).pack(fill="x")
        if badges:
            self._add_badges(badges)
        elif self.game.terms.opponent and self.game.score == 0 and self.game.played:
            self._add_comfort()
        look = "primary big" if self._leads_on else "neutral"
        control = button(self._buttons, *self._what_next(summary), look)
        control.pack(fill="x", pady=px(4))
        if self._leads_on:
            control.pack_configure(before=self._buttons.pack_slaves()[0])

    def _add_comfort(self) -> None:
        row = box(self)
        row.pack(fill="x", pady=(px(12), 0))
        picture = label(row)
        picture.configure(image=face("coach", 48))
        picture.pack(side="left", padx=(0, px(10)))
        text = _("Everyone loses games. Let's review this one together.")
        Paragraph(row, text).pack(fill="x", expand=True)

    def _add_badges(self, badges: list[Badge]) -> None:
        row = box(self)
        row.pack(fill="x", pady=(px(8), 0))
        rewards.medal(row, badges[-1].icon).pack(side="left", padx=(0, px(10)))
        title = ngettext("New badge!", "New badges!", len(badges))
        label(row, title, theme.BOLD).pack(anchor="w")
        Paragraph(row, " · ".join(badge.name for badge in badges)).pack(fill="x")

    def _what_next(self, summary: GameSummary) -> tuple[str, Command]:
        game, commands = self.game, self._commands
        if game.terms.guided and not self._won:
            return _("Play again"), commands.start_guided
        if commands.go_on:
            return _("Continue"), commands.go_on
        level = next_level(game, summary)
        if level is None or level == game.terms.level:
            return _("Play again"), partial(commands.rematch, None)
        text = _("Play {name} next").format(name=character_of_level(level).name)
        return text, partial(commands.rematch, level)
