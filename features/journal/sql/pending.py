"""Entries that still wait: for the classifiers, or for the rest of their import."""

from collections.abc import Iterable
from sqlite3 import Connection


def mark_unclassified(db: Connection, ids: Iterable[int]) -> None:
    """Those of them that still exist."""
    query = "INSERT OR IGNORE INTO unclassified_entries SELECT id FROM entries WHERE id = ?"
    db.executemany(query, [(entry,) for entry in ids])


def mark_classified(db: Connection, entry: int) -> None:
    db.execute("DELETE FROM unclassified_entries WHERE entry = ?", (entry,))


def unclassified(db: Connection, limit: int) -> list[int]:
    """The last to be added first."""
    return [row[0] for row in db.execute("SELECT entry FROM unclassified_entries ORDER BY entry DESC LIMIT ?", [limit])]


def mark_importing(db: Connection, ids: Iterable[int], change: str | None) -> None:
    db.executemany("INSERT INTO importing_entries VALUES (?, ?)", [(entry, change) for entry in ids])


def importing(db: Connection, limit: int) -> dict[int, str | None]:
    """Some entries of an import that has not finished, each with the id of its change."""
    return dict(db.execute("SELECT entry, change_id FROM importing_entries LIMIT ?", (limit,)).fetchall())


def mark_importing_photos(db: Connection, ids: Iterable[int], change: str | None) -> None:
    db.executemany("INSERT INTO importing_photos VALUES (?, ?)", [(photo, change) for photo in ids])


def importing_photos(db: Connection, limit: int) -> dict[int, str | None]:
    return dict(db.execute("SELECT photo, change_id FROM importing_photos LIMIT ?", (limit,)).fetchall())


def finish_import(db: Connection) -> None:
    db.execute("DELETE FROM importing_photos")
    db.execute("DELETE FROM importing_entries")
