"""A live lesson, on the teacher's screen and on the pupils'."""
