"""A pupil's place in a lesson. It reconnects by itself, and keeps their work in step meanwhile."""

import asyncio
import logging
import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from accounts import NotAllowedError, WrongPasswordError
from gomoku import ExplainedError
from storage import new_id
from tutor.classroom.live import host_discovery, joining, network_thread
from tutor.classroom.live import messages as say
from tutor.classroom.live.connection import Connection
from tutor.classroom.live.errors import LiveError, UnreachableError
from tutor.classroom.live.joining import SignedInPupil
from tutor.classroom.transfer import network_sync, pupil_file_copies
from tutor.data import encrypted_pupil_work

T = TypeVar("T")

RETRY_SECONDS = 1.0
SLOWEST_RETRY_SECONDS = 5.0
SEARCH_EVERY = 4  # failed tries; the teacher's computer may have come back at another address
SEND_SECONDS = 2.0  # how soon new work leaves
FETCH_SECONDS = 45.0  # how often the host is asked, if it announces nothing


class LinkState(Enum):
    SEEKING = auto()
    JOINED = auto()
    OVER = auto()  # It still looks for the teacher's next lesson.
    SHUT_OUT = auto()  # `problem` says why. It tries no more.


class PupilLink:
    """Any thread may read the fields, which hold the host's latest word.

    `on_change` is called on the network's thread. `syncs_with_news` only ever rises.
    """

    def __init__(self, pupil: SignedInPupil) -> None:
        self.pupil, self.state = pupil, LinkState.SEEKING
        self.controls, self.status = say.TeacherControls(), say.PupilStatus()
        self.current, self.current_at = say.CurrentGame(), time.monotonic()
        self.has_joined = False
        self.syncs_with_news = 0
        self.problem: ExplainedError | None = None
        self.on_change: Callable[[], object] = lambda: None
        self._activity, self._computer = say.PupilActivity(), new_id()
        self._connection: Connection | None = None
        self._has_news, self._has_moved = asyncio.Event(), asyncio.Event()
        self._merging = asyncio.Lock()
        self._using_files, self._is_locked_away = threading.Lock(), False
        self._running = network_thread.start(self._run())

    @property
    def is_joined(self) -> bool:
        return self.state is LinkState.JOINED

    @property
    def connection(self) -> Connection:
        if (connection := self._connection) is None:
            raise UnreachableError("The teacher's computer cannot be reached just now.")
        return connection

    def ask(self, request: object, kind: type[T]) -> T:
        """It waits for the host, so it is not for Tk's thread."""
        return network_thread.wait_for(self.connection.ask(request, kind))

    def tell(self, request: object) -> None:
        self.ask(request, say.Done)

    def report(self, activity: say.PupilActivity) -> None:
        """What the wall shows. It never waits."""
        if activity != self._activity:
            self._activity = activity
            network_thread.soon(self._has_moved.set)

    def sync(self) -> None:
        """When this returns, all of the pupil's work is on the teacher's disk."""
        network_thread.wait_for(self._merge(self.connection))

    def sign_off(self) -> None:
        """Like `sync`, and the teacher is then not warned that this pupil is gone."""
        network_thread.wait_for(self._send_last_work(self.connection))

    def has_unsent(self) -> bool:
        return not self.pupil.shares_folder and pupil_file_copies.has_unsent(self.pupil.session)

    def close(self) -> None:
        self._running.cancel()

    def lock_work_away(self) -> None:
        """At sign-out, after `close`. Work that the teacher may lack stays as it is."""
        session = self.pupil.session
        with self._using_files:
            if not self.pupil.shares_folder and pupil_file_copies.teacher_has_all(session):
                self._is_locked_away = True
                encrypted_pupil_work.lock(session)

    def _with_files(self, work: Callable[[], bool]) -> bool:
        """A thread that outlives `close` must not look at a folder that is being emptied."""
        with self._using_files:
            return not self._is_locked_away and work()

    async def _run(self) -> None:
        failures = 0
        while self.state is not LinkState.SHUT_OUT:
            try:
                connection = await self._connect(failures)
                try:
                    await self._attend(connection)
                    failures = 0
                finally:
                    self._connection = None
                    await connection.close()
            except ExplainedError as error:
                failures += 1
                if isinstance(error, NotAllowedError | WrongPasswordError):  # it would be repeated
                    self.problem = error
                    self._release(LinkState.SHUT_OUT)
            except Exception:
                failures += 1
                logging.getLogger(__name__).exception("The link to the lesson failed")
            if self.is_joined:
                # Nobody is left behind a pause that the teacher can no longer lift.
                self.controls, self.state = replace(self.controls, paused=False), LinkState.SEEKING
                self.on_change()
            pause = min(RETRY_SECONDS * (1 + failures / 4), SLOWEST_RETRY_SECONDS)
            await asyncio.sleep(pause * random.uniform(0.5, 1))

    async def _connect(self, failures: int) -> Connection:
        at = self.pupil.address
        if failures % SEARCH_EVERY == SEARCH_EVERY - 1:
            for host, port in await asyncio.to_thread(host_discovery.search):
                with suppress(ExplainedError):
                    return await Connection.open(host, port, at.key)
        return await Connection.open(at.host, at.port, at.key)

    async def _attend(self, connection: Connection) -> None:
        ticket = await connection.sign_in(self.pupil.identity, self.pupil.ticket)
        self.pupil = replace(self.pupil, address=connection.address, ticket=ticket)
        status, shown, game = self.status, self.controls.shown, self.current.game
        disconnect = asyncio.get_running_loop().create_future()
        connection.on_push = lambda message: self._hear(message, disconnect)
        cut_off = game.id if game and not game.verdict else None
        await connection.ask(say.EnterRoom(self._computer, self.has_joined, cut_off), say.Done)
        # A host that has restarted knows neither of these.
        if status.hand_is_up:
            await connection.ask(say.RaiseHand(is_up=True), say.Done)
        if status.vote and shown:
            with suppress(LiveError):
                await connection.ask(say.Vote(shown.id, status.vote), say.Done)
        self._connection, self.state, self.has_joined = connection, LinkState.JOINED, True
        self.on_change()
        tasks = [asyncio.create_task(do(connection)) for do in (self._report, self._keep_in_step)]
        try:
            endings = [connection.listening, disconnect, *tasks]
            done, _rest = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            if disconnect.done():
                await self._leave(connection, disconnect.result())
            else:
                await done.pop()
        finally:
            for task in tasks:
                if not task.cancel() and not task.cancelled():
                    task.exception()  # Only the first failure matters.

    async def _leave(self, connection: Connection, disconnect: say.Disconnect) -> None:
        with suppress(ExplainedError):
            await self._send_last_work(connection)
        if not disconnect.is_over:
            self.problem = LiveError("You have joined the lesson at another computer.")
        self._release(LinkState.OVER if disconnect.is_over else LinkState.SHUT_OUT)

    async def _send_last_work(self, connection: Connection) -> None:
        await self._merge(connection)
        await connection.ask(say.LeaveRoom(), say.Done)

    def _release(self, state: LinkState) -> None:
        game = self.current.game
        self.controls, self.status, self.state = say.TeacherControls(), say.PupilStatus(), state
        if game and not game.verdict:
            self.current = say.CurrentGame()
        self.on_change()

    def _hear(self, message: object, disconnect: asyncio.Future[Any]) -> None:
        match message:
            case say.TeacherControls():
                self.controls = message
            case say.PupilStatus():
                self.status = message
            case say.CurrentGame(game):
                with suppress(ValueError):  # A game that breaks the rules is not shown.
                    if game is None or (game.has(self.pupil.session.id) and game.position):
                        self.current, self.current_at = message, time.monotonic()
            case say.SyncNeeded():
                self._has_news.set()
            case say.Disconnect() if not disconnect.done():
                disconnect.set_result(message)
        self.on_change()

    async def _report(self, connection: Connection) -> None:
        while True:
            self._has_moved.clear()
            await connection.ask(self._activity, say.Done)
            await self._has_moved.wait()

    async def _keep_in_step(self, connection: Connection) -> None:
        due = 0.0
        while True:
            try:
                is_due = self._has_news.is_set() or time.monotonic() >= due
                if is_due or await asyncio.to_thread(self._with_files, self.has_unsent):
                    self._has_news.clear()
                    due = time.monotonic() + FETCH_SECONDS * random.uniform(0.7, 1.3)
                    await self._merge(connection)
                    self.problem = None
            except NotAllowedError:
                raise
            except ExplainedError as error:
                self.problem = None if isinstance(error, UnreachableError) else error
                due = time.monotonic() + SEND_SECONDS
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), SEND_SECONDS)

    async def _merge(self, connection: Connection) -> None:
        if not self.pupil.shares_folder:
            async with self._merging:
                sync = partial(network_sync.sync, self.pupil.session, joining.carrier(connection))
                self.syncs_with_news += await asyncio.to_thread(self._with_files, sync)
