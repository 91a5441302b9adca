"""A student replaces one function of a textbook search, and sees what that changes."""
