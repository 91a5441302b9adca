"""The end of a game: the result, one thing done well, one thing to learn, and Play again."""

from __future__ import annotations

import tkinter as tk
from dataclasses import replace
from functools import partial

from gomoku import Analysis
from tutor.common.game_words import legible
from tutor.home.activity import ActivityHistory
from tutor.home.badges import Badge, earned_in
from tutor.i18n import _, ngettext
from tutor.play.opponents import character_of_level, opponent_of
from tutor.play.rating_words import rating_line
from tutor.players.game_ratings import LevelProgress, RatedResultStore
from tutor.players.levels import LEVELS
from tutor.profile.after_game_notes import AfterGameFeedback, notes_on
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.coach.missed_chance_marks import chance_overlays
from tutor.ui.play import words
from tutor.ui.play.commands import SAVE_SECONDS, BaseGameScreen
from tutor.ui.widgets import confetti, rewards, sounds, theme
from tutor.ui.widgets.controls import (
    Panel,
    Paragraph,
    box,
    button,
    enable,
    grid_evenly,
    label,
    restyle,
)
from tutor.ui.widgets.faces import Mood, face
from tutor.ui.widgets.theme import px

_News = tuple[str, LevelProgress, list[Badge], AfterGameFeedback | None, AfterGameFeedback | None]


class ResultCard(Panel):
    """Made anew for each finished game."""

    def __init__(self, parent: tk.Misc, screen: BaseGameScreen) -> None:
        flow, game = screen.flow, screen.flow.game
        self._won = bool(game.winner) and (game.score == 1 or not game.terms.opponent)
        super().__init__(parent, theme.CREAM if self._won else theme.PAPER, padding=12)
        self.game, self._screen, self._board = game, screen, screen.board
        self._add_verdict()
        if (search := flow.last_search or flow.analysis) and not game.terms.level:
            self._add_search(search)
        self._buttons = box(self)
        self._buttons.pack(side="bottom", fill="x", pady=(px(6), 0))
        is_guided_loss = game.terms.guided and not self._won
        again = screen.action(screen.start_guided if is_guided_loss else screen.start)
        self._again = button(self._buttons, _("Play again"), again, "primary")
        review = button(self._buttons, _("Review this game"), screen.review)
        grid_evenly([self._again, review], 2)
        enable(review, game.position.moves)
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

    def _add_search(self, search: Analysis) -> None:
        text = _("Its last search: depth {depth}, {count} nodes.")
        if self.game.terms.opponent.startswith("uct"):
            text = _("Its last search: depth {depth}, {count} simulations.")
        text = text.format(depth=search.depth, count=f"{search.nodes:,}")
        Paragraph(self, text, muted=True).pack(fill="x")

    def _sum_up(self) -> _News | None:
        """Nothing while the game cannot be saved, which the shell says."""
        session = self._screen.app.session
        if not self._screen.app.saves.flush(SAVE_SECONDS):
            return None
        badges = earned_in(ActivityHistory.of(session), self.game.id)
        standing = RatedResultStore(session).standing()
        return rating_line(session, self.game), standing, badges, *notes_on(session, self.game)

    def _complete(self, news: _News | None) -> None:
        if not news or not self.winfo_exists():
            return
        line, standing, badges, well, to_learn = news
        self._screen.show_standing(standing)
        font = theme.BOLD if self.game.is_rated else theme.BODY
        rating = Paragraph(self, line, muted=not self.game.is_rated, font=font)
        rating.pack(fill="x", pady=(px(6), 0))
        if badges:
            self._add_badges(badges)
        if well:
            self._board.spotlight(filter(None, [well.stone]))
            self._add_note(_("Well done"), well)
        if to_learn:
            self._add_note(_("To learn"), to_learn)
        self._add_way_on(standing)
        reveal = partial(self._screen.cards.reveal, self._buttons)
        self._screen.later(100, lambda: self.winfo_exists() and reveal())

    def _add_note(self, title: str, note: AfterGameFeedback) -> None:
        row = box(self)
        row.pack(fill="x", pady=(px(6), 0))
        label(row, title, theme.BOLD).pack(side="left")
        CoachParagraph(self, note.text, self._board).pack(fill="x")
        if note.number:
            text = _("Show move {number}").format(number=note.number)
            show = button(row, text, partial(self._show, note), "link")
            show.configure(padding=0)
            show.pack(side="right")

    def _show(self, note: AfterGameFeedback) -> None:
        """The board as it was then. A second click brings back the end of the game."""
        final = self.game.position
        then = final.rewind(note.number - bool(note.missed))
        if self._board.position == then != final:
            self._board.show(final)
        elif note.missed:
            unanswered = replace(note.missed, answers=())  # The review will ask for it.
            self._board.show(then, chance_overlays(unanswered, then.to_move))
        else:
            self._board.show(then)
            self._board.spotlight(filter(None, [note.stone]))

    def _add_badges(self, badges: list[Badge]) -> None:
        row = box(self)
        row.pack(fill="x", pady=(px(4), 0))
        icon = rewards.icon_label(row, badges[-1].icon, 20, theme.WARNING)
        icon.pack(side="left", padx=(0, px(6)))
        label(row, ngettext("New badge!", "New badges!", len(badges)), theme.BOLD).pack(side="left")
        Paragraph(row, " · ".join(badge.name for badge in badges)).pack(fill="x", padx=(px(6), 0))

    def _add_way_on(self, standing: LevelProgress) -> None:
        """Back to what asked for the game, or to another rung. After a win, that comes first."""
        game, level, screen = self.game, self.game.terms.level, self._screen
        if level and game.is_rated and game.is_real:
            is_too_hard = game.score == 0 and standing.suggested_level < level
            level = min(level + 1, len(LEVELS)) if game.score == 1 else level - is_too_hard
        if screen.requested_terms:
            way_on = button(self._buttons, _("Continue"), screen.go_on)
        elif level and level != self.game.terms.level:
            text = _("Play {name} next").format(name=character_of_level(level).name)
            way_on = button(self._buttons, text, partial(screen.action(screen.rematch), level))
        else:
            return
        way_on.grid(columnspan=2, sticky="ew", padx=px(2), pady=px(2))
        if self._won:
            restyle(way_on, "primary")
            restyle(self._again, "neutral")
