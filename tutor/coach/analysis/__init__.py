"""Positions into findings and grades. It holds no prose."""
