"""A teacher's classes: rosters, homework, reports, and files that travel between computers."""
