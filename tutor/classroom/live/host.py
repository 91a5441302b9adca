"""The host: it listens while a lesson runs, and holds every connection to the protocol's limits."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from socket import AF_INET
from ssl import SSLContext
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from gomoku import ExplainedError
from storage import StorageError
from tutor.classroom.live import address, host_discovery, message_encoding, network_thread, tls
from tutor.classroom.live import messages as say
from tutor.classroom.live.errors import BadMessageError, LiveError
from tutor.classroom.live.game import LivePlayer
from tutor.classroom.live.request_handlers import MergeMemoryBudget, RequestHandler
from tutor.classroom.live.room import Room
from tutor.classroom.live.saved_lesson import RunningLessonStore
from tutor.classroom.live.sign_in import SignInService
from tutor.data.session import Session

MAX_CONNECTIONS = 900
MAX_STRANGERS = 128  # from one address, not yet signed in; thin clients all share an address
MAX_OF_A_PUPIL = 8
SIGN_IN_SECONDS = 60
GOODBYE_SECONDS = 8  # for the pupils' last sync
TICK_SECONDS = 0.2


class _SocketOutbox:
    """Only the latest message of each kind waits, so a computer that stops reading costs little."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._waiting: dict[type, bytes] = {}
        self._has_messages = asyncio.Event()

    def post(self, kind: type, data: bytes) -> None:
        network_thread.soon(self._put, kind, data)

    def _put(self, kind: type, data: bytes) -> None:
        self._waiting[kind] = data
        self._has_messages.set()

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while await self._has_messages.wait():
                self._has_messages.clear()
                while self._waiting:
                    await self._socket.send(self._waiting.pop(next(iter(self._waiting))))


class Host:
    """It listens from the moment that it is made until `close`. Both take a moment.

    With no `endpoint` it takes every network of this computer, and the first free port.
    """

    def __init__(
        self, session: Session, class_id: str = "", endpoint: tuple[str, int] | None = None
    ) -> None:
        classes = session.folder.classes
        if class_id:
            classes.own_class(session.id, class_id)
        elif not classes.taught_by(session.id):
            raise LiveError("Make a class before you start a lesson.")
        self.session, self._is_over = session, False
        self.problem: Exception | None = None  # the latest that the teacher should hear of
        self._memory = MergeMemoryBudget()
        self._handlers: set[RequestHandler] = set()
        self._strangers = Counter[str]()
        with ExitStack() as stack:
            saved = RunningLessonStore(session, class_id)
            stack.callback(lambda: saved.close(is_over=self._is_over))
            context, certificate = tls.server_context()
            self.sign_in = SignInService(session, class_id, saved.id, certificate)
            self.room = Room(session, saved, self.sign_in.person)
            # Merges have a thread of their own, so that no move waits in line behind one.
            self._quick = stack.enter_context(ThreadPoolExecutor(4, "host"))
            self._merges = stack.enter_context(ThreadPoolExecutor(1, "host-merge"))
            server = network_thread.wait_for(self._listen(context, endpoint))
            stack.callback(lambda: network_thread.wait_for(_stop(server)))
            stack.callback(network_thread.start(self._watch_clocks()).cancel)
            bound, port = next(iter(server.sockets)).getsockname()
            networks = host_discovery.reachable_at(bound)
            places = [str(each.ip) for each in networks]
            with suppress(OSError):  # The lesson code finds the host without an advert.
                stack.enter_context(host_discovery.advertised(places, port))
            self.addresses = [address.Address(each, port, self.sign_in.key) for each in places]
            self.address = self.addresses[0]
            self.code, *self.other_codes = address.lesson_codes(networks, self.sign_in.secret)
            self._open = stack.pop_all()

    def code_at(self, at: address.Address) -> address.LessonCode:
        return replace(self.code, endpoint=(at.host, at.port))

    def end_lesson(self) -> list[LivePlayer]:
        """Call off friendly games, give the pupils time for a last sync, and stop listening.

        Gives those whose last work did not come.
        """
        try:
            self.room.end()
            self._is_over, deadline = True, time.monotonic() + GOODBYE_SECONDS
            while self.room.present() and time.monotonic() < deadline:
                time.sleep(0.02)
        finally:
            self.close()
        return [each.person for each in self.room.wall() if not each.has_sent_all]

    def close(self) -> None:
        """Stop listening. The next host carries on the same lesson, with the same code."""
        self._open.close()

    async def _listen(self, context: SSLContext, endpoint: tuple[str, int] | None) -> Server:
        everywhere = host_discovery.chosen_address() or host_discovery.EVERY_ADDRESS
        for host, port in [endpoint] if endpoint else [(everywhere, p) for p in address.PORTS]:
            try:
                return await serve(
                    self._attend,
                    host,
                    port,
                    family=AF_INET,
                    ssl=context,
                    origins=[None],  # no web page
                    server_header=None,
                    max_size=message_encoding.MAX_REQUEST_BYTES,
                    max_queue=2,
                    backlog=MAX_CONNECTIONS,
                    **message_encoding.SOCKET_OPTIONS,
                )
            except (OSError, UnicodeError) as error:
                reason = getattr(error, "strerror", None) or str(error)
        raise LiveError(
            "The lesson cannot be hosted at {place}: {reason}",
            place=f"{host}:{port}",
            reason=reason,
        )

    async def _watch_clocks(self) -> None:
        while True:
            with suppress(StorageError):
                await _on(self._quick, self.room.referee.tick)
            await asyncio.sleep(TICK_SECONDS)

    async def _attend(self, socket: ServerConnection) -> None:
        peer, outbox = socket.remote_address[0], _SocketOutbox(socket)
        if len(self._handlers) >= MAX_CONNECTIONS or self._strangers[peer] >= MAX_STRANGERS:
            return
        handler = RequestHandler(self.session, self.sign_in, self.room, self._memory, outbox, peer)
        self._handlers.add(handler)
        sender = asyncio.create_task(outbox.deliver())
        rate_limit = message_encoding.RateLimit(
            message_encoding.REQUESTS_A_SECOND, message_encoding.BURST
        )
        transfer: asyncio.Task[None] | None = None

        async def take_request() -> None:
            nonlocal transfer
            serial, kind, read = message_encoding.unwrap(await socket.recv(), say.REQUESTS)
            if early := rate_limit.take():
                await asyncio.sleep(early)
            answer = partial(self._answer, handler, serial, kind, read)
            if handler.pupil and kind in (say.Upload, say.Download):
                if transfer:
                    await transfer
                transfer = asyncio.create_task(_reply(socket, self._merges, answer))
            else:
                await _reply(socket, self._quick, answer)

        try:
            with suppress(ConnectionClosed, BadMessageError, TimeoutError):
                self._strangers[peer] += 1
                try:
                    async with asyncio.timeout(SIGN_IN_SECONDS):
                        while handler.pupil is None:
                            await take_request()
                finally:
                    self._strangers[peer] -= 1
                connections = sum(
                    bool(v.pupil and v.pupil.id == handler.pupil.id) for v in self._handlers
                )
                while connections <= MAX_OF_A_PUPIL:
                    await take_request()
        finally:
            sender.cancel()
            if transfer:
                await transfer
            await _on(self._quick, handler.end)
            self._handlers.discard(handler)

    def _answer(
        self, handler: RequestHandler, serial: int, kind: type, read: Callable[[], Any]
    ) -> bytes | None:
        """None for a message that breaks the protocol."""
        try:
            return message_encoding.encode(serial, handler.answer(kind, read))
        except BadMessageError:
            return None
        except StorageError as error:  # Its message names the teacher's files.
            self.problem = error
            failure: ExplainedError = LiveError("The teacher's computer could not save this.")
        except ExplainedError as error:
            failure = error
        except Exception as error:
            logging.getLogger(__name__).exception("A request failed")
            self.problem, failure = error, LiveError("The teacher's computer could not do this.")
        return message_encoding.encode(serial, message_encoding.refusal_of(failure))


async def _reply(
    socket: ServerConnection, pool: ThreadPoolExecutor, answer: Callable[[], bytes | None]
) -> None:
    with suppress(ConnectionClosed):
        data = await _on(pool, answer)
        await (socket.send(data) if data else socket.close())


def _on(pool: ThreadPoolExecutor, work: Callable[[], Any]) -> asyncio.Future[Any]:
    return asyncio.get_running_loop().run_in_executor(pool, work)


async def _stop(server: Server) -> None:
    server.close()
    await server.wait_closed()
