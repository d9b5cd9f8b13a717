"""The Money panel."""
