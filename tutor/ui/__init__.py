"""The window. Importing this package needs neither Tk nor a display; `run` checks for both."""

from pathlib import Path


def run(data_dir: Path | None = None, language: str | None = None) -> None:
    """Open the window and return when it is closed. `language` overrides the saved choice."""
    from tutor.ui.startup_order import open_window

    open_window(data_dir, language).root.mainloop()
