"""The dashboard, and what a teacher prints or projects from it."""
