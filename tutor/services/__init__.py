"""What the window and the commands do, with no display: sessions, games, coaching, classes."""
