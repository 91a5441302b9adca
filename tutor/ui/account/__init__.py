"""Signing in, registering, and looking after an account."""
