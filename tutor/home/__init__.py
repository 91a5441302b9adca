"""A pupil's starting point, their next step each day, and what they have earned."""

# A key of the settings. It holds the rating that the pupil started with, or 0 if they skipped.
STARTING_RATING = "starting-rating"
