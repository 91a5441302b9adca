"""The review of a game, its proofs, and the retrying of its mistakes."""
