"""The lab's commands: matches, searches step by step, and experiments."""
