"""An evaluation that learns: by temporal differences, or by a genetic algorithm."""
