"""What Timeline does to a workspace."""
