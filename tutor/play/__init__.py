"""A game in progress: its turns, its help, and where it is saved."""
