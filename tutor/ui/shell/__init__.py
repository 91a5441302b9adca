"""The frame round every screen: navigation, the top bar, messages and polling."""
