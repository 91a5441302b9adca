"""The list of records, the study board and the screens around them."""
