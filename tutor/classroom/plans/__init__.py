"""Lesson plans: what a teacher shows, says, asks and sets in one class."""
