"""Saved games in bulk, and the study board."""
