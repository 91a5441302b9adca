"""What is set, the pupils' tries, and their marks."""
