"""The statements of Timeline."""
