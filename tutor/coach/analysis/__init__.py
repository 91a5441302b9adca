"""Positions into findings and grades. It holds no prose.

`analyser`, the three graders, `guard` and `hints` search. The rest only read the board or hold
results, so `text` may import them.
"""
