"""The algorithm lab: matches between players, and searches taken apart. It needs no display."""
