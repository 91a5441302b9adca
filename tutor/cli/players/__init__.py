"""The commands that ask one player: for a move, a proof, or a whole game as an engine."""
