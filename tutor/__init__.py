"""The Gomoku Tutor application. Its public face is the command line; its modules are private."""

__version__ = "0.2.0"

__all__ = ["__version__"]
