"""The pictures of the README and the guides, taken from the real window: a module a guide."""
