"""The data folder, who is signed in, their settings and their saved games."""
