"""The coach: `analysis` finds and grades, `text` puts that into words, and neither draws.

Start with `analysis.findings` (what the coach knows) and `text.explanation` (how it says it).
"""
