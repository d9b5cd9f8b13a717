"""Every module here that defines `router` is mounted."""
