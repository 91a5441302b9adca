"""A pupil's starting point, their next step each day, and what they have earned."""
