from tutor.data.games import SavedGameStore
from tutor.ui.shell.routes import RecordsRoute


def test_records_wait_until_their_encoding_is_confirmed(window, tmp_path, monkeypatch):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    (inbox / "a.sgf").write_bytes("(;PB[최수빈];B[hh])".encode("cp949"))
    (inbox / "b.sgf").write_bytes("(;PB[谢伟];B[aa])".encode())
    monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **_: str(inbox))
    window.as_guest(RecordsRoute())
    games = SavedGameStore(window.app.session)
    window.click("Import…")
    window.click("Choose a folder…")
    window.settle()
    assert window.sees("a.sgf (") and len(games.entries()) == 1
    window.choose("EUC-KR")
    assert window.sees("a.sgf (cp949): 최수빈")
    window.click("Import these files")
    window.settle()
    window.click("OK")  # to the question of their rule
    window.settle()
    assert window.sees("Added: 2")
    assert {games.load(entry.id).black for entry in games.entries()} == {"최수빈", "谢伟"}
