"""Games between players: who plays whom, where the games run, and their results."""
