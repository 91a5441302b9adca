"""What goes into the Windows build, and its smoke test."""
