"""What `doctor` really does, as the window would. Each trial raises if it goes wrong."""

import secrets
import shutil
import tempfile
import time
from contextlib import closing
from importlib import import_module, metadata
from pathlib import Path

from gomoku import GomokuError, Limit, parse_point, parse_position
from storage import new_id
from tutor.data.folder import DataFolder
from tutor.jobs.engine_process import EngineProcess
from tutor.jobs.engine_worker import JobContext

# Those with compiled parts, which are what a bare computer or an antivirus program breaks.
LIBRARIES = {
    "numpy": "numpy",
    "numba": "numba",
    "bcrypt": "bcrypt",
    "cryptography": "cryptography.x509",
    "msgspec": "msgspec",
    "pillow": "PIL.Image",
    "pynacl": "nacl.signing",
    "rustworkx": "rustworkx",
    "zeroconf": "zeroconf",
    "openpyxl": "openpyxl",
    "ttkbootstrap": "ttkbootstrap",
}
OPEN_THREE = "h8a1i8a15j8o1"  # Black to move
OPEN_FOURS = ("g8", "k8")
SEARCH_NODES = 2000
LOOPBACK = "127.0.0.1"


def load_library(name: str) -> str:
    """Gives its version."""
    import_module(LIBRARIES[name])
    return metadata.version(name)


def search() -> None:
    """In the engine's own process, so that a crash is reported too."""
    answers: list[None] = []
    with closing(EngineProcess(warm_up=None)) as engine:
        engine.submit(_find_the_win, on_done=answers.append)
        while not answers:
            engine.poll()
            time.sleep(0.02)


def _find_the_win(_context: JobContext) -> None:
    from tutor.players import open_player

    for name in ("classic", "uct"):
        with open_player(name, seed=1, memory_mb=16) as player:
            move = player.analyse(parse_position(OPEN_THREE), Limit(nodes=SEARCH_NODES)).move
        if move not in [parse_point(each) for each in OPEN_FOURS]:
            raise GomokuError("it missed a simple win")


def save_and_reopen(within: Path) -> None:
    """On the data folder's own drive, in a folder that is removed again."""
    from records import GameRecord
    from tutor.data.games import SavedGameStore

    place, game = within / f"check-{new_id()}", GameRecord.from_position(parse_position(OPEN_THREE))
    try:
        game_id = SavedGameStore(DataFolder.open(place).guest()).save(game)
        reopened = SavedGameStore(DataFolder.open(place).guest())
        listed = [entry.id for entry in reopened.entries()]
        if listed != [game_id] or reopened.load(game_id).moves != game.moves:
            raise GomokuError("it came back changed")
    finally:
        shutil.rmtree(place, ignore_errors=True)


def host_and_join() -> int:
    """Gives the port. Any address but loopback would make the firewall ask its question, and a
    pupil's answer to that blocks the program.
    """
    from accounts import Role
    from tutor.classroom.live import address, network_thread
    from tutor.classroom.live.connection import Connection
    from tutor.classroom.live.errors import LiveError
    from tutor.classroom.live.host import Host

    async def join(host: Host) -> None:
        connection = await Connection.open(LOOPBACK, host.address.port, host.address.key)
        try:
            await connection.class_lists(host.sign_in.secret)
        finally:
            await connection.close()

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
        folder = DataFolder.open(Path(place))
        teacher, _code = folder.register("check", secrets.token_hex(), Role.TEACHER)
        folder.classes.create(teacher.id, "check")
        # The last ports come first, to keep out of the way of a real lesson.
        for port in reversed(address.PORTS):
            try:
                host = Host(teacher, endpoint=(LOOPBACK, port))
            except LiveError:
                if port == address.PORTS[0]:
                    raise
                continue
            with closing(host):
                network_thread.wait_for(join(host))
            break
    return host.address.port
