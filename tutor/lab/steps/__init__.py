"""Alpha-beta and UCT one step at a time: recorded, put into words and drawn."""
