"""Days, trips and comparisons, as functions over plain data."""
