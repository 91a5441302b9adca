"""One connection from a pupil's computer to a host, which has shown whose it is."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from accounts import Signer, is_signed_by
from tutor.classroom.live import message_encoding, pake, tls
from tutor.classroom.live import messages as say
from tutor.classroom.live.address import Address
from tutor.classroom.live.errors import BadMessageError, LiveError, UnreachableError, bad_message
from tutor.classroom.transfer.network_sync import MAX_MESSAGE_BYTES

T = TypeVar("T")

CONNECT_SECONDS = 10
REPLY_SECONDS = 120  # a whole room's merges may be in line; pings notice a lost host sooner


@dataclass(frozen=True)
class PupilCredentials:
    """What a pupil's code gives. It stays in memory, and is never sent."""

    pupil_id: str
    signer: Signer
    password_hash: str = field(repr=False)


class Connection:
    """For the network's thread. `on_push` hears what the host says unasked."""

    address: Address
    greeting: say.HostGreeting

    def __init__(self, socket: ClientConnection) -> None:
        self.on_push: Callable[[Any], object] = lambda _message: None
        self._socket = socket
        self._certificate = socket.transport.get_extra_info("ssl_object").getpeercert(True)
        self._serials = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self.listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(
        cls, host: str, port: int, key: str = "", seconds: float = CONNECT_SECONDS
    ) -> "Connection":
        """With a `key`, only that teacher's host will do. Nothing of the pupil's is said yet."""
        place = f"{host}:{port}"
        try:
            socket = await connect(
                f"wss://{place}",
                ssl=tls.client_context(),
                proxy=None,
                user_agent_header=None,
                max_size=message_encoding.MAX_REPLY_BYTES,
                open_timeout=seconds,
                **message_encoding.SOCKET_OPTIONS,
            )
        except (OSError, ValueError, EOFError, WebSocketException):
            raise UnreachableError(
                "No lesson answers at {place}. Check that the teacher has started it.", place=place
            ) from None
        connection = cls(socket)
        try:
            greeting = await connection.ask(say.Hello(), say.HostGreeting, seconds)
            endorsed = tls.endorsed(connection._certificate, greeting.lesson)
            if not is_signed_by(key or greeting.key, endorsed, greeting.endorsement):
                raise _impostor()
        except BaseException:
            await connection.close()
            raise
        connection.greeting, connection.address = greeting, Address(host, port, key or greeting.key)
        return connection

    async def class_lists(self, secret: str) -> tuple[say.ServedClass, ...]:
        """Each side proves that it has the lesson code."""
        offer = await self.ask(say.AskLesson(), say.LessonOffer)
        exchange = self._exchange(f"lesson {secret}", offer.message)
        names = await self.ask(say.ListNames(exchange.message, exchange.prove()), say.Names)
        if exchange.read(names.proof) is None:
            raise _impostor()
        return names.classes

    async def sign_in(self, identity: PupilCredentials, ticket: str = "") -> str:
        """Gives the ticket for the next time."""
        offer = await self.ask(say.AskSalt(identity.pupil_id), say.Salt)
        return (await self.prove(offer, identity.signer, identity.password_hash, ticket)).ticket

    async def prove(
        self, offer: say.Salt, signer: Signer, password_hash: str, ticket: str = ""
    ) -> say.SignedIn:
        """Each side proves that it knows the pupil's code."""
        exchange = self._exchange(password_hash, offer.message)
        proof = exchange.prove(signer.sign(exchange.challenge))
        welcome = await self.ask(say.SignIn(exchange.message, proof, ticket), say.SignedIn)
        if exchange.read(welcome.proof) is None:
            raise _impostor()
        return welcome

    def _exchange(self, secret: str, hosts_message: bytes) -> pake.KeyExchange:
        channel = pake.channel(self._certificate, self.greeting.nonce)
        exchange = pake.KeyExchange(secret, channel, is_host=False)
        exchange.finish(hosts_message)
        return exchange

    async def ask(self, request: object, kind: type[T], seconds: float = REPLY_SECONDS) -> T:
        """The host's reply. A refusal is raised as the error that it was on the host."""
        serial = next(self._serials)
        self._waiting[serial] = waiting = asyncio.get_running_loop().create_future()
        reply = None
        try:
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._socket.send(message_encoding.encode(serial, request))
                    reply = await waiting
        finally:
            del self._waiting[serial]
        if reply is None:
            raise UnreachableError("The teacher's computer cannot be reached just now.")
        if isinstance(reply, say.Refusal):
            raise message_encoding.error_of(reply)
        if not isinstance(reply, kind):
            raise bad_message()
        return reply

    async def exchange(self, request: bytes) -> bytes:
        """Carry one message of the merge, in pieces, and bring back its reply."""
        *first, last = range(0, len(request) or 1, say.PIECE_BYTES)
        for offset in first:
            data = request[offset : offset + say.PIECE_BYTES]
            await self.ask(say.Upload(offset, data, is_last=False), say.Done)
        piece = await self.ask(say.Upload(last, request[last:], is_last=True), say.SyncPiece)
        reply = bytearray(piece.data)
        while not piece.is_last:
            if not piece.data or len(reply) > MAX_MESSAGE_BYTES:
                raise bad_message()
            piece = await self.ask(say.Download(len(reply)), say.SyncPiece)
            reply += piece.data
        return bytes(reply)

    async def close(self) -> None:
        await self._socket.close()

    async def _listen(self) -> None:
        try:
            with suppress(ConnectionClosed, BadMessageError):
                async for data in self._socket:
                    serial, kind, read = message_encoding.unwrap(data, (*say.REPLIES, *say.PUSHES))
                    if kind in say.PUSHES:
                        self.on_push(read())
                    elif (waiting := self._waiting.get(serial)) and not waiting.done():
                        waiting.set_result(read())
        finally:
            await self.close()
            for waiting in self._waiting.values():
                if not waiting.done():
                    waiting.set_result(None)


def _impostor() -> LiveError:
    return LiveError(
        "The computer that answered is not your teacher's, so none of your work was sent."
    )
