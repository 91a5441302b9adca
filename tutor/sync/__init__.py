"""Two copies of a folder into one, and the files that carry them. It knows no feature."""
