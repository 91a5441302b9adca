"""The teacher's board: set up a position or pick a lesson's step, then show it or ask about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point, Position
from storage import new_id
from tutor import i18n
from tutor.classroom.live.messages import RightAnswer, ShownBoard
from tutor.course.exercises import Exercise
from tutor.course.jobs import mark_moves_job
from tutor.course.lesson_store import OWN_PREFIX, LessonCatalogue, LessonStore
from tutor.course.lessons import Lesson, MultilingualText
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.class_table import PupilStatusTable
from tutor.ui.classroom.live.shared_widgets import BaseLiveBoardScreen, Poller, lesson_bar, marks_of
from tutor.ui.classroom.live.teacher_bar import TeacherLessonBar
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import TeachLessonRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    DropDownChoice,
    Panel,
    Paragraph,
    Switch,
    button,
    enable,
    label,
    pack_if,
    pack_row,
    toolbar,
)
from tutor.ui.widgets.theme import px

MAX_WORDS = 500  # characters


class TeacherBoardScreen(BaseLiveBoardScreen):
    """Once the board is shown, the pupils' screens follow each stone that the teacher places."""

    def __init__(self, app: App) -> None:
        self._bar = bar = lesson_bar(app, TeacherLessonBar)
        super().__init__(app, self._click)
        self._room = bar.room
        self._sent: ShownBoard | None = bar.room.controls.shown
        self._lessons: dict[str, Lesson] = {}
        self._add_sources()
        self._add_actions()
        self.key("<Escape>", app.back)
        Poller(self, self._look, self._draw)
        self.run(LessonStore(app.folder).catalogue, self._list_lessons)

    def _add_sources(self) -> None:
        side = self.side
        self._source = DropDownChoice(
            side, {"": _("A position of my own")}, "", self._choose_source
        )
        self._source.pack(fill="x", pady=(0, px(8)))
        self._free, self._steps = ttk.Frame(side), ttk.Frame(side)
        row = toolbar(self._free)
        pack_row(button(row, _("Undo"), self._undo), button(row, _("Clear"), self._clear))
        label(self._free, _("Words to go with it"), color=theme.MUTED).pack(anchor="w")
        self._words = ttk.Entry(self._free)
        self._words.pack(fill="x")
        self._words.insert(
            0, "" if self._bar.source else str(MultilingualText(self._bar.draft.words))
        )
        row = toolbar(self._steps)
        self._earlier = button(row, _("Previous"), partial(self._turn, -1))
        self._later = button(row, _("Next"), partial(self._turn, 1))
        self._step = label(row, color=theme.MUTED)
        pack_row(self._earlier, self._later, self._step)
        self._text = Paragraph(self._steps)
        self._text.pack(fill="x")

    def _add_actions(self) -> None:
        side = self.side
        show = button(side, _("Show on every screen"), partial(self._send, asks=False), "primary")
        show.pack(fill="x", pady=(px(12), px(3)))
        self._ask = button(side, _("Ask everyone for a move"), partial(self._send, asks=True))
        self._ask.pack(fill="x", pady=px(3))
        self._panel = Panel(side, theme.SKY, padding=12)
        self._status = Paragraph(self._panel, font=theme.HEADING)
        self._status.pack(fill="x")
        self._answers = Paragraph(self._panel, font=theme.LARGE)
        self._share = button(self._panel, _("Show the answers"), self._close_question, "primary")
        self._marking = Switch(self._panel, _("My clicks mark the right answers"))
        self._names = Switch(self._panel, _("Show who answered what"))  # A projector may copy it.
        self._names.value = self._bar.presenter.shows_notes
        self._scores = PupilStatusTable(side, self._room, for_question=True)
        stop = button(self._panel, _("Stop showing"), partial(self._publish, None))
        stop.pack(side="bottom", fill="x", pady=px(3))
        button(
            side, _("Back to the wall"), partial(self.app.open_tab, TeachLessonRoute()), "link"
        ).pack(side="bottom", pady=px(6))

    def on_leave(self) -> None:
        self._bar.draft = self._with_words()

    # Setting it up

    def _list_lessons(self, catalogue: LessonCatalogue) -> None:
        self._lessons = {each.id: each for each in catalogue.lessons}
        titles = {each.id: str(each.title) for each in catalogue.lessons}
        self._source.set_options({"": _("A position of my own")} | titles, self._bar.source)
        self._bar.source = self._source.value

    def _choose_source(self, lesson_id: str) -> None:
        self._bar.source = lesson_id
        self._bar.draft = ShownBoard(new_id(), self._bar.draft.position)
        self._turn(0)

    def _turn(self, change: int) -> None:
        if lesson := self._lessons.get(self._bar.source):
            step = lesson.steps[index := self._bar.draft.step + change]
            # Pupils have the shipped course. Of a teacher's lesson, only what is seen is sent.
            name = "" if lesson.id.startswith(OWN_PREFIX) else lesson.id
            texts, marks = dict(step.text.versions), (step.lit, step.lettered)
            self._bar.draft = ShownBoard(new_id(), step.position, texts, *marks, False, name, index)

    def _click(self, point: Point) -> None:
        position, right = self._bar.draft.position, self._room.controls.answer.points
        if self._is_answered and self._marking.value:
            if point not in position.stones:
                self._share_answer(RightAnswer(tuple(sorted({*right} ^ {point}))))
        elif position.is_legal(point):
            self._set_position(position.play(point))

    def _undo(self) -> None:
        self._set_position(self._bar.draft.position.rewind(-1))

    def _clear(self) -> None:
        self._set_position(Position(self._bar.draft.position.rules))

    def _set_position(self, position: Position) -> None:
        draft, sent = self._with_words(), self._sent
        is_followed = sent and sent.id == draft.id and not sent.lesson
        is_followed = is_followed and not (draft.asks and self._room.controls.tally is None)
        self._bar.draft = replace(draft, position=position, asks=False, lesson="")
        if is_followed:
            self._publish(self._bar.draft)
        else:
            self._bar.draft = replace(self._bar.draft, id=new_id())

    def _with_words(self) -> ShownBoard:
        if self._bar.source:
            return self._bar.draft
        return replace(self._bar.draft, words={i18n.language(): self._words.get()[:MAX_WORDS]})

    # Sending it

    def _send(self, *, asks: bool) -> None:
        draft = self._bar.draft = replace(self._with_words(), id=new_id(), asks=asks)
        self._publish(replace(draft, lesson="") if asks else draft)
        self._bar.change_room(partial(self._room.pause, False))

    @property
    def _is_answered(self) -> bool:
        shown, tally = self._room.controls.shown, self._room.controls.tally
        return shown is not None and shown.id == self._bar.draft.id and tally is not None

    def _close_question(self) -> None:
        """The coach then marks the answers, if it can prove a win or a defence."""

        def ask_coach(_done: object) -> None:
            if self.winfo_exists() and shown:
                moves = [*set(self._room.votes().values())]
                self.submit(mark_moves_job, exercise or shown.position, moves, on_done=mark)

        def mark(marked: Exercise | None) -> None:
            if self._room.controls.shown == shown and not self._marking.value:
                self._marking.value = marked is None
                if marked:
                    said = {i18n.language(): marked.prompt()}
                    self._share_answer(RightAnswer(marked.answers, said))

        shown, lesson = self._room.controls.shown, self._lessons.get(self._bar.source)
        step = lesson.steps[self._bar.draft.step] if lesson else None
        exercise = step.exercise if step and shown and step.position == shown.position else None
        self._marking.value = False
        self._share_answer(RightAnswer(), ask_coach)

    def _share_answer(self, answer: RightAnswer, then: Callable[[object], object] = bool) -> None:
        self._bar.change_room(partial(self._bar.presenter.run.share_answers, answer), then)

    def _publish(self, shown: ShownBoard | None) -> None:
        self._sent = shown
        self._bar.change_room(partial(self._room.show, shown))

    def _look(self) -> object:
        room, bar = self._room, self._bar
        answers = room.controls, room.tally(), len(room.present())
        return bar.draft, bar.source, len(self._lessons), answers, self._names.value

    def _draw(self) -> None:
        draft, controls = self._bar.draft, self._room.controls
        shown, tally = controls.shown, controls.tally
        is_sent = shown is not None and shown.id == draft.id
        self.board.forbidden = not draft.asks
        answers = (tally or (), controls.answer.points) if is_sent else ((), ())
        self.board.show(draft.position, marks_of(draft.lit, draft.lettered, *answers))
        lesson = self._lessons.get(self._bar.source)
        pack_if(self._free, not lesson, fill="x", after=self._source)
        pack_if(self._steps, lesson, fill="x", after=self._source)
        if lesson:
            number, total = draft.step + 1, len(lesson.steps)
            self._step.configure(text=f"{number} / {total}")
            self._text.set(str(MultilingualText(draft.words)))
            enable(self._earlier, number > 1)
            enable(self._later, number < total)
        enable(self._ask, not draft.position.outcome)
        pack_if(self._panel, shown, fill="x", pady=(px(8), 0), after=self._ask)
        is_open = shown and shown.asks and tally is None and not self._is_planned
        pack_if(self._share, is_open, fill="x", pady=px(3))
        pack_if(self._answers, tally is not None, fill="x", after=self._status)
        self._answers.set(words.answers(tally, controls.answer))
        for switch in (self._marking, self._names):
            pack_if(switch, self._is_answered, fill="x", pady=px(4))
        pack_if(self._scores, self._is_answered and self._names.value, fill="x", pady=(px(8), 0))
        self._status.set(self._standing(is_sent))

    @property
    def _is_planned(self) -> bool:
        """A plan's question is closed by the plan, which has its answer."""
        run = self._bar.presenter.run
        return run.step is not None and not run.is_interrupted

    def _standing(self, is_sent: bool) -> str:
        room = self._room
        if room.controls.shown and room.controls.shown.asks:
            return words.answered(room)
        return _("The pupils see this board.") if is_sent else _("The pupils see an earlier board.")
