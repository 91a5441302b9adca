"""What one connection may ask of the host. `answer` checks the right to every request."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from accounts import Account, NotAllowedError
from gomoku import Seat
from storage import StorageError
from tutor.classroom.live import messages as say
from tutor.classroom.live.errors import UnreachableError, bad_message
from tutor.classroom.live.game import LiveGame
from tutor.classroom.live.pake import KeyExchange
from tutor.classroom.live.room import Outbox, Room
from tutor.classroom.live.sign_in import PendingSignIn, SignInService
from tutor.classroom.roster import attendance
from tutor.classroom.transfer import network_sync
from tutor.data.session import Session

MAX_BYTES_IN_TRANSIT = 96 * 2**20  # for all pupils together


class MergeMemoryBudget:
    """Counts the bytes of the merges that are on their way, so that they cannot fill the memory."""

    def __init__(self) -> None:
        self._sizes: dict[RequestHandler, int] = {}
        self._lock = threading.Lock()

    def hold(self, handler: "RequestHandler", size: int) -> None:
        with self._lock:
            self._sizes.pop(handler, None)
            if not size:
                return
            own = sum(held for other, held in self._sizes.items() if other.pupil == handler.pupil)
            total = sum(self._sizes.values())
            if own + size > network_sync.MAX_MESSAGE_BYTES or total + size > MAX_BYTES_IN_TRANSIT:
                raise UnreachableError("The teacher's computer is busy. Try again in a moment.")
            self._sizes[handler] = size


class RequestHandler:
    """Its methods wait for the disk, so the host calls them on its pools of threads."""

    def __init__(
        self,
        session: Session,
        sign_in: SignInService,
        room: Room,
        memory: MergeMemoryBudget,
        outbox: Outbox,
        peer: str,
    ) -> None:
        self.pupil: Account | None = None
        self._session, self._sign_in, self._room = session, sign_in, room
        self._memory, self._outbox, self._peer = memory, outbox, peer
        self._nonce = secrets.token_hex(16)
        self._offer: KeyExchange | PendingSignIn | None = None
        self._request, self._reply = bytearray(), b""

    def answer(self, kind: type, read: Callable[[], Any]) -> object:
        if kind in say.OPEN_REQUESTS:
            return self._answer_anybody(read())
        if self.pupil is None:
            raise NotAllowedError("Sign in first. A guest cannot do this.")
        try:
            pupil = self._sign_in.confirm(self.pupil)
        except NotAllowedError:
            self.end()
            raise
        if kind in say.PUPIL_REQUESTS:
            return self._answer_pupil(pupil, read())
        if not self._room.attends(pupil.id, self._outbox):
            raise NotAllowedError("Join the lesson first.")
        return self._answer_in_lesson(pupil.id, read()) or say.Done()

    def end(self) -> None:
        self._carry(b"")
        if self.pupil:
            with suppress(StorageError):  # the opponent's clock could not be saved
                self._room.leave(self.pupil.id, self._outbox)

    def _answer_anybody(self, request: Any) -> object:
        offer, self._offer = self._offer, None  # An exchange serves for one guess.
        match request:
            case say.Hello():
                return self._sign_in.greet(request, self._nonce)
            case say.AskLesson():
                self._offer = self._sign_in.offer_lesson(self._nonce)
                return say.LessonOffer(self._offer.message)
            case say.ListNames() if isinstance(offer, KeyExchange):
                return self._sign_in.names(request, offer, self._peer)
            case say.AskSalt():
                self._offer = self._sign_in.offer_sign_in(request, self._nonce)
                return say.Salt(self._offer.salt, self._offer.exchange.message)
            case say.SignIn() if self.pupil:
                raise NotAllowedError("This connection is already signed in.")
            case say.SignIn() if isinstance(offer, PendingSignIn):
                self.pupil, welcome = self._sign_in.sign_in(request, offer, self._peer)
                return welcome
        raise NotAllowedError("Join the lesson first.")

    def _answer_pupil(self, pupil: Account, request: Any) -> object:
        match request:
            case say.Upload():
                return self._upload(pupil, request)
            case say.Download(offset):
                return self._piece(offset)
        attendance.arrive(self._session, pupil.id)
        self._room.arrive(self._sign_in.person(pupil), pupil.class_id, self._outbox, request)
        return say.Done()

    def _answer_in_lesson(self, pupil_id: str, request: object) -> say.Classmates | None:
        room, referee = self._room, self._room.referee
        match request:
            case say.ListClassmates():
                return room.classmates(pupil_id)
            case say.LeaveRoom():
                room.note_all_sent(pupil_id)
            case say.PupilActivity():
                room.note(pupil_id, request)
            case say.RaiseHand(is_up):
                room.set_hand(pupil_id, is_up)
            case say.Vote():
                room.vote(pupil_id, request)
            case say.Challenge(other, terms):
                room.challenge(pupil_id, other, terms)
            case say.AnswerChallenge(challenger, accepts):
                room.respond(pupil_id, challenger, accepts)
            case say.PlayMove(game_id, step, text):
                referee.act(pupil_id, game_id, lambda game, seat: game.answer(seat, step, text))
            case say.TakeAction(game_id, action):
                actions: dict[say.GameAction, Callable[[LiveGame, Seat], LiveGame]] = {
                    say.GameAction.RESIGN: LiveGame.resign,
                    say.GameAction.OFFER_DRAW: LiveGame.offer_draw,
                    say.GameAction.DECLINE_DRAW: LiveGame.decline_draw,
                    say.GameAction.CALL_OFF: referee.call_off,
                }
                referee.act(pupil_id, game_id, actions[action])
        return None

    # The merge's messages, which are longer than one request may be.

    def _upload(self, pupil: Account, piece: say.Upload) -> object:
        if piece.offset == 0:
            self._carry(b"")
        size = piece.offset + len(piece.data)
        if piece.offset != len(self._request) or size > network_sync.MAX_MESSAGE_BYTES:
            raise bad_message()
        request, self._request = self._request, bytearray()
        self._memory.hold(self, size)
        request += piece.data
        if not piece.is_last:
            self._request = request
            return say.Done()
        try:
            reply = network_sync.answer(self._session, pupil.id, bytes(request)).reply
        finally:
            self._carry(b"")
        self._carry(reply)
        return self._piece(0)

    def _piece(self, offset: int) -> say.SyncPiece:
        end = offset + say.PIECE_BYTES
        piece = say.SyncPiece(self._reply[offset:end], is_last=end >= len(self._reply))
        if piece.is_last:
            self._carry(b"")
        return piece

    def _carry(self, reply: bytes) -> None:
        self._memory.hold(self, len(reply))
        self._request, self._reply = bytearray(), reply
