"""The live lesson: a host on the teacher's computer, and each pupil's link to it."""
