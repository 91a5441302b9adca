"""The coach: findings, grades, explanations, hints and reviews. It draws nothing.

Start with `findings` (what the coach knows) and `story` (how it says it). Only `examiner`
talks to the engine, and it imports the engine when it is first asked something.
"""
