"""The window. Importing this package needs neither Tk nor a display; `run` checks for both."""

from pathlib import Path


def run(data_dir: Path | None = None, language: str | None = None) -> None:
    """Open the window and return when it is closed. `language` overrides the saved choice."""
    from tutor.ui.probes import open_root

    root = open_root()

    from tutor.ui.launch import open_app

    open_app(root, data_dir, language)
    root.mainloop()
