"""Club events: the list of a class, one event's screen, and its slides."""
