"""The screens for a class's pupils, their cards and their attendance."""
