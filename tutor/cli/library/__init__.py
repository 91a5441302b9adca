"""The commands about game records."""
