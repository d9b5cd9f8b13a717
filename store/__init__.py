"""A workspace on disk: SQLite, its migrations and a module of SQL per subject."""
