"""The review of a game, and its proofs."""
