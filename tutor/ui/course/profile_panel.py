"""The part of the progress page that says what a pupil sees and overlooks in their games."""

import tkinter as tk
from collections.abc import Callable, Iterator
from functools import partial

from gomoku import Position
from tutor.common.concepts import PositionTrait
from tutor.common.game_words import legible
from tutor.common.shape_words import paragraph
from tutor.i18n import _, ngettext
from tutor.jobs.engine_worker import JobContext
from tutor.profile import words
from tutor.profile.seen_and_missed_chances import Chance
from tutor.profile.store import AT_ONCE, WeaknessProfileCache
from tutor.profile.weaknesses import RECENT_GAMES, ChanceCount, Weakness, WeaknessProfile
from tutor.ui.coach.missed_chance_marks import chance_overlays
from tutor.ui.shell.routes import RetryMistakesRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, clear, label
from tutor.ui.widgets.theme import px

_Examples = dict[PositionTrait, list[tuple[Chance, Position]]]


class WeaknessProfilePanel(Panel):
    """It shows what is known at once, and again when the waiting games have been examined."""

    def __init__(self, parent: tk.Misc, screen: Screen, pupil_id: str | None) -> None:
        super().__init__(parent)
        self._screen, self._is_own = screen, pupil_id is None
        self._profiles = WeaknessProfileCache(screen.app.session, pupil_id)
        self._has_caught_up = False
        screen.run_job(partial(self._read, AT_ONCE), self._show)

    def _read(self, limit: int | None, context: JobContext) -> tuple[WeaknessProfile, _Examples]:
        profile, find = self._profiles.profile(limit, context.stop), self._profiles.position_of
        return profile, {
            weakness.trait: [(it.chance, at) for it in weakness.examples if (at := find(it))]
            for weakness in profile.weaknesses
        }

    def _show(self, found: tuple[WeaknessProfile, _Examples]) -> None:
        clear(self)
        self._screen.in_turn(self._parts(*found))

    def _parts(
        self, profile: WeaknessProfile, examples: _Examples
    ) -> Iterator[Callable[[], object]]:
        label(self, _("Seen and missed in games"), theme.HEADING).pack(anchor="w")
        for weakness in profile.weaknesses:
            row = box(self)
            row.pack(fill="x", pady=px(6))
            for chance, position in examples[weakness.trait]:
                yield partial(_add_example, row, chance, position, self._is_own)
            yield partial(self._add_weakness, row, weakness)
        for weakness in profile.cured:
            cure = Paragraph(self, font=theme.BOLD)
            cure.set(words.cure(weakness), theme.PRIMARY)
            cure.pack(fill="x", pady=px(4))
        yield partial(self._add_counts, profile)
        if profile.waiting and not self._has_caught_up:
            self._has_caught_up = True
            self._screen.run_job(partial(self._read, None), self._show)

    def _add_weakness(self, row: tk.Misc, weakness: Weakness) -> None:
        trait = weakness.trait
        Paragraph(row, words.headline(trait, self._is_own), font=theme.TITLE).pack(fill="x")
        Paragraph(row, words.evidence(weakness), muted=True).pack(fill="x", pady=px(4))
        Paragraph(row, words.advice(trait), font=theme.LARGE).pack(fill="x")
        if self._is_own:
            practise = partial(self._screen.app.show, RetryMistakesRoute(trait=trait))
            button(row, _("Practise this"), practise, "primary").pack(anchor="w", pady=px(10))

    def _add_counts(self, profile: WeaknessProfile) -> None:
        games = min(profile.games, RECENT_GAMES)
        note = ngettext(
            "Chances to win or to block: how many were seen, of those in {count} game.",
            "Chances to win or to block: how many were seen, of those in the last {count} games.",
            games,
        )
        notes = [note.format(count=games)]
        if not profile.tallies:
            notes = [_("After some games with no help, this will show what was seen and missed.")]
            notes.append(_("“Mark threats” counts as help here."))
        elif not (profile.weaknesses or profile.wants_look):
            notes.append(_("No weakness stands out so far."))
        if profile.waiting:
            notes.append(_("Games still to examine: {count}").format(count=profile.waiting))
        Paragraph(self, paragraph(notes), muted=True).pack(fill="x", pady=px(4))
        table = box(self)
        table.pack(fill="x")
        shown = [
            it for it in PositionTrait if it in profile.tallies or it is not PositionTrait.FORBIDDEN
        ]
        for index, trait in enumerate(shown if profile.tallies else ()):
            column, row = divmod(index, 2)
            table.columnconfigure(column, weight=1)
            text = (
                f"{words.name(trait)}\n{words.seen_of(profile.tallies.get(trait, ChanceCount()))}"
            )
            is_weak = any(weakness.trait is trait for weakness in profile.weaknesses)
            cell = label(table, text, *(theme.BOLD, theme.DANGER) if is_weak else ())
            cell.grid(row=row, column=column, sticky="w", pady=px(3))


def _add_example(row: tk.Misc, chance: Chance, position: Position, is_own: bool) -> None:
    cell = box(row)
    cell.pack(side="right", anchor="n", padx=(px(12), 0))
    board = BoardView(cell, side=270)
    board.pack()
    board.show(position, chance_overlays(chance, position.to_move))
    caption = legible(words.what_was_missed(chance, position, is_own=is_own))
    Paragraph(cell, caption, font=theme.SMALL).pack(fill="x")
