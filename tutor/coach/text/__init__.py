"""Findings into sentences. It searches nothing."""
