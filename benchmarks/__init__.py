"""Measures speed and strength. Nothing here is installed."""
