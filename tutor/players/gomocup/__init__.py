"""Both ends of the Gomocup protocol: our players as an engine, and outside engines as players."""
