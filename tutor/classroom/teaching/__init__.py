"""A plan as it is taught, with a room or a projector alone: its steps, its log and its summary."""
