"""Club events: the list of a class, one event's desk, and its slides."""
