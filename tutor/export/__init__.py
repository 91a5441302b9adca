"""What leaves the program as a file: charts, tables, pages and records."""
