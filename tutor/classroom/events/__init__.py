"""Club events: a Swiss, a round robin or a term's ladder."""
