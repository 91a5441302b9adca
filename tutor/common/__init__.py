"""What every feature shares: stored forms of positions, the concepts, and words for shapes."""
