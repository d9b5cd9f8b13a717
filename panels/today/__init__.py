"""What only the whole of LifeOS can see: the day, the week, and links between panels."""
