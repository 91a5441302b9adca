"""Sending, handing in and collecting by a stick."""
