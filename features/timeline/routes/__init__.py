"""The HTTP routes of Timeline."""
