"""A pupil's first five minutes, and their next step each day."""
