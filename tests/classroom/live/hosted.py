"""A host on loopback, and computers that speak to it."""

import time
from contextlib import ExitStack

from accounts import Signer, hash_with_salt
from tutor.classroom.live import joining, network_thread
from tutor.classroom.live import messages as say
from tutor.classroom.live.connection import Connection, PupilCredentials
from tutor.classroom.live.host import Host
from tutor.classroom.live.reconnecting_client import PupilLink
from tutor.data.folder import DataFolder


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "still waiting"
        time.sleep(0.005)
    return result


def identity_of(account, code):
    password_hash = hash_with_salt(code, account.salt)
    return PupilCredentials(account.id, Signer.from_password(code, password_hash), password_hash)


class Client:
    """One bare connection. `heard` holds the latest push of each kind."""

    def __init__(self, at):
        self.connection = network_thread.wait_for(Connection.open(at.host, at.port, at.key))
        self.heard = {}
        self.connection.on_push = lambda message: self.heard.update({type(message): message})

    def ask(self, request, kind=object):
        return network_thread.wait_for(self.connection.ask(request, kind))

    def tell(self, request):
        self.ask(request, say.Done)

    def sign_in(self, account, code, ticket=""):
        self.id = account.id
        return network_thread.wait_for(self.connection.sign_in(identity_of(account, code), ticket))

    def class_lists(self, secret):
        return network_thread.wait_for(self.connection.class_lists(secret))

    def hears(self, kind, condition=lambda _message: True):
        return until(lambda: (heard := self.heard.get(kind)) and condition(heard) and heard)

    def send_raw(self, data):
        network_thread.wait_for(self.connection._socket.send(data))

    def is_cut_off(self):
        return until(self.connection.listening.done)

    def close(self):
        network_thread.wait_for(self.connection.close())


class HostedLesson(ExitStack):
    def __init__(self, school, class_id=""):
        super().__init__()
        self.school, self._class_id = school, class_id
        self.ids = [card.account.id for card in school.cards]
        self.host = Host(school.teacher, class_id, ("127.0.0.1", 0))
        self.callback(lambda: self.host.close())

    @property
    def room(self):
        return self.host.room

    @property
    def code(self):
        """The lesson code, with the port that the test's host was given."""
        return str(self.host.code_at(self.host.address))

    def restart(self):
        self.host.close()
        self.host = Host(self.school.teacher, self._class_id, ("127.0.0.1", self.host.address.port))

    def stranger(self):
        client = Client(self.host.address)
        self.callback(client.close)
        return client

    def signed_in(self, index=0):
        client, card = self.stranger(), self.school.cards[index]
        client.sign_in(card.account, card.code)
        return client

    def seat(self, index=0, computer=""):
        client = self.signed_in(index)
        client.tell(say.EnterRoom(computer))
        return client

    def link(self, index, path):
        """A pupil who has joined as the window does, from the data folder at `path`."""
        who, code = say.AskSalt(self.ids[index]), self.school.cards[index].code
        link = PupilLink(joining.join(DataFolder.open(path), self.host.address, who, code))
        self.callback(link.close)
        until(lambda: link.is_joined)
        return link
