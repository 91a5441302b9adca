"""Dashboards and papers, computed from the rest."""
