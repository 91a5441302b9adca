import pytest

from tests.school import open_school


@pytest.fixture
def picks(monkeypatch):
    """Append the paths that the system's file dialogs are to answer. A folder takes the name."""
    answers = []

    def save(initialfile, **_options):
        path = answers.pop(0)
        return str(path / initialfile if path.is_dir() else path)

    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", save)
    for name in ("askopenfilename", "askdirectory"):
        monkeypatch.setattr(f"tkinter.filedialog.{name}", lambda **_options: str(answers.pop(0)))
    return answers


@pytest.fixture
def school(window):
    return open_school(window.app.folder)
