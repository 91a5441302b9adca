"""The home screen: one next step, today's ten minutes, and what has been earned."""

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from tutor.home import activity
from tutor.home.badges import BADGES
from tutor.home.daily_plan import DailyPlan, DailyTask, plan_for
from tutor.home.words import days_practised, gain_figures
from tutor.i18n import _
from tutor.library.teacher_notes import unread_notes
from tutor.play.rating_words import next_rank_line, rank_line
from tutor.players.game_ratings import LevelProgress, RatedResultStore
from tutor.profile.store import WeaknessProfileCache
from tutor.ui.home.suggestions import HomeSuggestion, homework_offer, offer_for, play_against
from tutor.ui.home.teacher_notes import show_notes
from tutor.ui.play.opponent_ladder import LadderStrip
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import OpeningListRoute, ProgressRoute, WelcomeRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import rewards, sounds, theme
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, label
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.shortening import shortened
from tutor.ui.widgets.theme import px

PAGE_WIDTH, GAP = 940, 8
MEDALS_SHOWN = 4


def record_activity(app: App) -> None:
    app.session.listeners.append(partial(activity.record_finished_game, app.session))


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app, padding=12)
        scroller = ScrollableFrame(self, width=PAGE_WIDTH, centred=True)
        scroller.pack(fill="y", expand=True)
        self._page = scroller.body
        self._page.columnconfigure((0, 1, 2), weight=1, uniform="third")
        self.load(partial(plan_for, app.session), self._fill)

    def _fill(self, plan: DailyPlan) -> None:
        if plan.is_stranger:
            self.app.replace(WelcomeRoute(has_homework=bool(plan.homework)))
            return
        session = self.app.session
        hello = _("Hello, {name}!").format(name=shortened(session.name))
        top = box(self._page)
        top.grid(row=0, columnspan=3, sticky="ew", padx=px(GAP / 2))
        label(top, _("Hello!") if session.is_guest else hello, theme.TITLE).pack(anchor="w")
        self.run(partial(unread_notes, session), partial(show_notes, top, self.app))
        parts = self._add_next, self._add_today, self._add_course, self._add_days, self._add_badges
        self.in_turn(partial(part, plan) for part in parts)
        self.run(RatedResultStore(session).standing, self._add_ladder)
        if plan.profile.waiting:
            self.run_job(
                lambda job: WeaknessProfileCache(session).profile(stop=job.stop), lambda _it: None
            )

    def _panel(self, fill: str, row: int, column: int = 0, span: int = 1) -> Panel:
        panel, half = Panel(self._page, fill, padding=14 if row == 1 else 10), px(GAP / 2)
        panel.grid(row=row, column=column, columnspan=span, sticky="nsew", padx=half, pady=half)
        return panel

    def _add_next(self, plan: DailyPlan) -> None:
        if plan.homework:
            offer = homework_offer(self.app, plan.homework)
        elif plan.next_step:
            offer = offer_for(self.app, plan, plan.next_step)
        else:
            self._add_summary(plan)
            return
        panel = self._panel(theme.MINT, 1, span=3)
        picture = rewards.icon_label(panel, offer.icon, 112, theme.PRIMARY)
        if offer.face:
            picture.configure(image=face(offer.face, 112, "glad"))
        picture.pack(side="left", padx=(px(8), px(28)))
        Paragraph(panel, offer.title, font=theme.TITLE).pack(fill="x")
        Paragraph(panel, offer.detail, font=theme.LARGE).pack(fill="x", pady=(0, px(12)))
        go = button(panel, offer.verb, offer.action, "primary big")
        go.pack(anchor="w")
        if not self.grab_current():
            go.focus_set()

    def _add_summary(self, plan: DailyPlan) -> None:
        panel = self._panel(theme.CREAM, 1, span=3)
        rewards.icon_label(panel, "stars", 112, theme.WARNING).pack(side="left", padx=(0, px(20)))
        game = offer_for(self.app, plan, DailyTask.GAME)
        play = button(panel, game.title, game.action)
        play.configure(image=face(game.face, 72), compound="top")
        play.pack(side="right", padx=(px(12), 0))
        Paragraph(panel, _("That is today's practice done!"), font=theme.TITLE).pack(fill="x")
        rewards.figures(panel, gain_figures(plan.gains)).pack(fill="x", pady=px(6))
        since = activity.midnight(plan.today)
        if names := [badge.name for badge, at in plan.badges.items() if at >= since]:
            text = _("New badges: {names}").format(names=" · ".join(names))
            Paragraph(panel, text, font=theme.BOLD).pack(fill="x")
        Paragraph(panel, _("Come back tomorrow, or carry on for as long as you like.")).pack(
            fill="x"
        )
        if self.app.state.cheered_on != plan.today:
            self.app.state.cheered_on = plan.today
            sounds.play("win")

    def _add_today(self, plan: DailyPlan) -> None:
        panel = self._panel(theme.PAPER, 2, span=3)
        _heading(panel, _("Today's ten minutes"), f"{sum(plan.steps.values())} / {len(plan.steps)}")
        row = box(panel)
        row.pack(fill="x")
        for column, (step, is_done) in enumerate(plan.steps.items()):
            row.columnconfigure(column, weight=1, uniform="step")
            is_next = step is plan.next_step and not plan.homework
            tile = _tile(row, offer_for(self.app, plan, step), is_done, is_next)
            tile.grid(row=0, column=column, sticky="nsew", padx=px(4))

    def _add_ladder(self, standing: LevelProgress) -> None:
        panel = self._panel(theme.PAPER, 3, span=3)
        strip = LadderStrip(panel, partial(play_against, self.app))
        strip.pack(side="right", padx=(px(12), 0), ipadx=px(70))
        strip.show(standing, standing.next_rank)
        Paragraph(panel, rank_line(standing), font=theme.HEADING).pack(fill="x")
        Paragraph(panel, next_rank_line(standing), muted=True).pack(fill="x")

    def _add_course(self, plan: DailyPlan) -> None:
        panel, course = self._panel(theme.PAPER, 4, 0), plan.progress.course
        stars = _heading(panel, _("Your course"), f"{course.total_stars} / {course.most_stars}")
        stars.configure(image=ttk.Icon("star-fill", 16, theme.GOLD), compound="left")
        offer = offer_for(self.app, plan, DailyTask.LESSON)
        title = str(course.next_lesson.title) if course.next_lesson else offer.title
        Paragraph(panel, title, font=theme.LARGE).pack(fill="x")
        if plan.openings_due:
            text = _("Openings to go over: {count}").format(count=plan.openings_due)
            revise = button(panel, text, partial(self.app.show, OpeningListRoute()), "link")
            revise.configure(padding=(0, px(2)))
            revise.pack(anchor="w")
        look = "neutral" if plan.next_step or plan.homework else "primary"
        verb = _("Next lesson") if course.next_lesson else offer.verb
        button(panel, verb, offer.action, look).pack(side="bottom", anchor="w", pady=(px(6), 0))

    def _add_days(self, plan: DailyPlan) -> None:
        panel = self._panel(theme.PAPER, 4, 1)
        _heading(panel, days_practised(len(plan.days)) if plan.days else _("Days practised"), "")
        rewards.week(panel, plan.days, plan.today).pack(fill="x", expand=True)

    def _add_badges(self, plan: DailyPlan) -> None:
        """The latest that were earned, and then the next to aim for."""
        panel, earned = self._panel(theme.PAPER, 4, 2), plan.badges
        _heading(panel, _("Badges"), f"{len(earned)} / {len(BADGES)}")
        latest = sorted(earned, key=earned.__getitem__, reverse=True)
        row = box(panel)
        row.pack(fill="x")
        for badge in [*latest, *(it for it in BADGES if it not in earned)][:MEDALS_SHOWN]:
            rewards.medal(row, badge.icon, badge in earned).pack(side="left", padx=(0, px(8)))
        if aim := next((it for it in BADGES if it not in earned), None):
            text = _("Next: {task}").format(task=aim.task)
            Paragraph(panel, text, muted=True, font=theme.SMALL).pack(fill="x", pady=(px(4), 0))
        see = button(panel, _("See my progress"), partial(self.app.show, ProgressRoute()))
        see.pack(side="bottom", anchor="w", pady=(px(6), 0))


def _heading(panel: Panel, title: str, figure: str) -> ttk.Label:
    row = box(panel)
    row.pack(fill="x", pady=(0, px(6)))
    label(row, title, theme.HEADING).pack(side="left")
    count = label(row, figure, color=theme.MUTED)
    count.pack(side="right")
    return count


def _tile(parent: tk.Misc, offer: HomeSuggestion, is_done: bool, is_next: bool) -> ttk.Button:
    tile = button(parent, offer.name, offer.action, "primary outline" if is_next else "neutral")
    icon = "check-circle-fill" if is_done else offer.icon
    color = theme.PRIMARY if is_done or is_next else theme.MUTED
    tile.configure(image=ttk.Icon(icon, 32, color), compound="left", padding=px(8))
    return tile
