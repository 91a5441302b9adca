"""What is set, the pupils' attempts, and their marks."""
