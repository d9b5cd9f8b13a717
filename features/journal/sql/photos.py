"""The photos of entries, and those that wait in the composer."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Literal

from features.journal.logic.photo import Photo, ReducedPhoto

PhotoSize = Literal["thumbnail", "picture"]
_FIELDS = "origin, width, height, caption"
_LISTED = "(SELECT value FROM json_each(?))"


def _values(new: ReducedPhoto) -> tuple[object, ...]:
    return new.photo.origin, new.photo.width, new.photo.height, new.photo.caption, new.thumbnail, new.picture


def insert(db: Connection, entry_id: int, new: ReducedPhoto) -> int | None:
    """None if the entry has this photo already, or is gone."""
    query = f"""INSERT INTO photos (entry, {_FIELDS}, thumbnail, picture)
        SELECT id, ?, ?, ?, ?, ?, ? FROM entries WHERE id = ? ON CONFLICT DO NOTHING"""
    done = db.execute(query, (*_values(new), entry_id))
    return done.lastrowid if done.rowcount else None


def by_entry(db: Connection, entry_ids: Sequence[int] | None = None) -> dict[int, list[Photo]]:
    """Of these entries or of all, in the order in which they were added."""
    where, values = ("1", []) if entry_ids is None else (f"entry IN {_LISTED}", [json.dumps(entry_ids)])
    found = defaultdict[int, list[Photo]](list)
    query = f"SELECT entry, {_FIELDS}, id FROM photos WHERE {where} ORDER BY entry, id"
    for entry_id, *fields in db.execute(query, values):
        found[entry_id].append(Photo(*fields))
    return dict(found)


def entry_of(db: Connection, photo_id: int) -> int | None:
    row = db.execute("SELECT entry FROM photos WHERE id = ?", (photo_id,)).fetchone()
    return row[0] if row else None


def jpeg(db: Connection, photo_id: int, size: PhotoSize) -> bytes | None:
    row = db.execute(f"SELECT {size} FROM photos WHERE id = ?", (photo_id,)).fetchone()
    return row[0] if row else None


def delete(db: Connection, ids: Iterable[int]) -> None:
    db.executemany("DELETE FROM photos WHERE id = ?", [(photo_id,) for photo_id in ids])


def add_to_draft(db: Connection, new: ReducedPhoto) -> None:
    query = f"INSERT OR IGNORE INTO draft_photos ({_FIELDS}, thumbnail, picture) VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(query, _values(new))


def in_draft(db: Connection) -> list[Photo]:
    return [Photo(*row) for row in db.execute(f"SELECT {_FIELDS}, id FROM draft_photos ORDER BY id")]


def draft_thumbnail(db: Connection, photo_id: int) -> bytes | None:
    row = db.execute("SELECT thumbnail FROM draft_photos WHERE id = ?", (photo_id,)).fetchone()
    return row[0] if row else None


def drop_from_draft(db: Connection, ids: Sequence[int]) -> None:
    db.execute(f"DELETE FROM draft_photos WHERE id IN {_LISTED}", (json.dumps(ids),))


def move_from_draft(db: Connection, ids: Sequence[int], entry_id: int) -> int:
    """How many of them were still there."""
    query = f"""INSERT INTO photos (entry, {_FIELDS}, thumbnail, picture)
        SELECT ?, {_FIELDS}, thumbnail, picture FROM draft_photos WHERE id IN {_LISTED} ORDER BY id"""
    moved = db.execute(query, (entry_id, json.dumps(ids))).rowcount
    drop_from_draft(db, ids)
    return moved
