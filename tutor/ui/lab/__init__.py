"""The algorithm lab: one tab of the window, with a page for each way to study the searchers."""
