"""Timeline: any day, week, month or year, read across the other areas. Trips and reviews."""
