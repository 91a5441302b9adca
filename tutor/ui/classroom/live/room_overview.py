"""The teacher's view of a running lesson: its code, the controls for the room, and the wall."""

from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.live.game import LiveGame, LivePlayer
from tutor.classroom.roster.sign_in_names import some_names
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.board_grid import PupilBoardGrid, TileContent
from tutor.ui.classroom.live.game_terms_form import ask_for_terms
from tutor.ui.classroom.live.join_code import welcome
from tutor.ui.classroom.live.plan_screens import PlanStepView
from tutor.ui.classroom.live.shared_widgets import Poller, lesson_bar
from tutor.ui.classroom.live.teacher_bar import TeacherLessonBar
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import JoinCodeSlideRoute, LiveBoardRoute, WatchPupilRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import (
    MenuItem,
    Paragraph,
    Switch,
    button,
    label,
    menu_button,
    pack_if,
    pack_row,
    restyle,
    toolbar,
)
from tutor.ui.widgets.theme import px


class RoomOverviewScreen(Screen):
    def __init__(self, app: App) -> None:
        self._bar = bar = lesson_bar(app, TeacherLessonBar)
        super().__init__(app, padding=10)
        self._room = bar.room
        self._add_heading()
        self._add_controls()
        self._add_foot()
        area = PlanStepView(self, bar.presenter).pupils if bar.presenter.run.plan else self
        self._welcome = welcome(self, area, bar.host)
        self.wall = PupilBoardGrid(
            area, lambda pupil_id: app.show(WatchPupilRoute(pupil_id=pupil_id))
        )
        Poller(self, self._look, self._draw_wall)
        Poller(self, lambda: self._room.controls, self._draw_controls)

    def _add_heading(self) -> None:
        row = toolbar(self)
        project = partial(self.app.show, JoinCodeSlideRoute())
        pack_row(
            button(row, _("Project the code"), project),
            menu_button(row, _("More"), self._list_more),
            button(row, _("End lesson"), self._bar.ask_to_end, "danger outline"),
            side="right",
        )
        self._headcount = label(row, font=theme.LARGE)
        code = label(row, str(self._bar.host.code), theme.TITLE)
        pack_row(label(row, _("Lesson code"), color=theme.MUTED), code)
        self._headcount.pack(side="left", padx=px(14))

    def _add_controls(self) -> None:
        row, room, change = toolbar(self), self._room, self._bar.change_room
        self._pause = button(
            row, "-", lambda: change(partial(room.pause, not room.controls.paused))
        )
        self._release = button(row, _("Stop showing"), partial(change, partial(room.show, None)))
        style = "neutral" if self._bar.presenter.run.plan else "primary"
        pack_row(
            button(row, _("Send a board…"), partial(self.app.show, LiveBoardRoute()), style),
            button(row, _("Pair everyone"), self._pair_everyone),
            self._pause,
        )
        self._analysis = Switch(
            row,
            _("Analysis, Study and Lab"),
            on_change=lambda on: change(partial(room.lock_analysis, not on)),
        )
        self._challenges = Switch(
            row, _("Challenges"), on_change=lambda on: change(partial(room.allow_challenges, on))
        )
        pack_row(label(row, _("Pupils may use:")), self._analysis, self._challenges, side="right")

    def _add_foot(self) -> None:
        def show_stuck(wanted: bool) -> None:
            presenter.shows_notes = wanted

        presenter, row = self._bar.presenter, ttk.Frame(self)
        row.pack(side="bottom", fill="x")
        if not presenter.run.plan:  # A plan has "My notes" for this.
            Switch(row, _("Show who is stuck"), presenter.shows_notes, show_stuck).pack(
                side="right"
            )
        self._absent = Paragraph(row, muted=True, font=theme.SMALL)
        self._absent.pack(fill="x")

    def _look(self) -> object:
        return self._room.moment(), len(self.wall.tiles), self._bar.presenter.shows_notes

    def _list_more(self) -> list[MenuItem]:
        is_played = any(not game.verdict for game in self._room.referee.games())
        return [
            (_("Rules for paired games…"), partial(ask_for_terms, self, self.app)),
            (_("Call off all friendly games"), self._call_off if is_played else None),
            (_("Addresses of this computer…"), self._tell_addresses),
        ]

    def _draw_wall(self) -> None:
        now, everyone = self._room.clock(), self._bar.host.sign_in.everyone
        tile = partial(TileContent.of, now=now, shows_stuck=self._bar.presenter.shows_notes)
        looks = {each.person.id: tile(each) for each in self._room.wall()}
        pack_if(self._welcome, not looks, fill="both", expand=True)
        pack_if(self.wall, looks, fill="both", expand=True)
        self.wall.show({each: looks[each] for each in everyone if each in looks} | looks)
        self._headcount.configure(text=self._bar.headcount())
        here = set(self._room.present())
        absent = [each.name for each in everyone.values() if each.id not in here]
        self._absent.set(_("Not here: {names}").format(names=some_names(absent)) if absent else "")

    def _draw_controls(self) -> None:
        controls = self._room.controls
        self._pause.configure(text=_("Resume screens") if controls.paused else _("Pause screens"))
        restyle(self._pause, "warning" if controls.paused else "neutral")
        pack_if(self._release, controls.shown, side="left", after=self._pause)
        self._analysis.value, self._challenges.value = not controls.locked, controls.challenges

    def _pair_everyone(self) -> None:
        def tell(paired: tuple[list[LiveGame], LivePlayer | None]) -> None:
            text = _("Games started: {count}. {terms}")
            text = text.format(count=len(paired[0]), terms=words.terms_line(terms))
            if odd := paired[1]:
                text += "\n" + _("{name} has no partner this time.").format(name=odd.name)
            self.app.toast(text, "success")

        terms = self._bar.game_terms()
        self._bar.change_room(partial(self._room.pair_everyone, terms), tell)

    def _call_off(self) -> None:
        call_off = partial(self._bar.change_room, self._room.referee.call_off_friendlies)
        title, message = _("Call off all friendly games"), _("They are kept, with no result.")
        dialogs.confirm(self, title, message, _("Call off"), call_off, danger=True)

    def _tell_addresses(self) -> None:
        message = _("Where the lesson code does not work, a pupil can type one of these instead.")
        dialog = dialogs.tell(self, _("Addresses of this computer…").rstrip("…"), message)
        for address in self._bar.host.addresses:
            field = ttk.Entry(dialog.body, width=40)
            field.insert(0, str(self._bar.host.code_at(address)))
            field.state(["readonly"])
            field.pack(fill="x", pady=px(2))
