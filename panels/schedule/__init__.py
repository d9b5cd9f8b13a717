"""The schedule of a workspace."""
