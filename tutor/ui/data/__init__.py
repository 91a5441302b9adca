"""Choosing the data folder, backing it up and restoring it."""
