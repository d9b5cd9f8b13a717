"""The tables as the change log sees them. Every table is logged unless it is listed here."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

from core.db.rows import plain_rows, plain_tables

Key = Any
"""A row's primary key: one value, or a tuple of several."""
ColumnValues = dict[str, Any]

PROFILE = "profile"
"""The log treats the profile as a table with a row for each field."""
UNLOGGED = {
    *("changes", "change_steps", "row_versions", "staged_files"),
    *("draft_photos", "drafts", "forgettings", "shopping_list"),
    *("importing_entries", "importing_photos", "unclassified_entries"),
    # Derived. An area's `after_undo` or a job makes them again.
    *("merchant_guesses", "sorting_state"),
    *("body_notes", "body_scan", "journal_patterns", "mentions", "note_changes", "passages", "tag_words", "vectors"),
}
QUEUES = {"jobs", "merchant_changes"}
"""Their rows ask for something to be worked out again, so an undo asks once more."""
REWORKED = {"entries"}
"""Jobs fill in some columns from the others, so an undo puts the whole row back."""
GATHERED: Mapping[str, Sequence[str]] = {"workouts": ("sets", "note")}
"""Several changes add to one row, which lasts while its first column lists anything. Text there is a list of lines."""
NEEDED = "needed by old rows: "
"""Before a table's name, marks a step that changed nothing. It holds the rows that an undo would have to point at."""
STAMP = "stamp"
"""A column of this name gets a new random value from an undo, as from any other write."""


@dataclass(frozen=True)
class ParentLink:
    column: str
    parent: str
    on_delete: str
    """As SQLite has it. Empty when only the name shows it, as `merchant` does for `merchants`."""


@dataclass(frozen=True)
class LoggedTable:
    name: str
    columns: Sequence[str]
    key: Sequence[str]
    references: Sequence[ParentLink]
    blobs: Sequence[str] = ()

    @property
    def without_blobs(self) -> "LoggedTable":
        """For looking at rows that will not be written again, since an import's pictures may not fit in memory."""
        return replace(self, columns=[column for column in self.columns if column not in self.blobs])

    @property
    def listed(self) -> str:
        return ", ".join(f'"{column}"' for column in self.columns)

    @property
    def has_key(self) -> str:
        return " AND ".join(f'"{column}" = ?' for column in self.key)

    def key_of(self, row: ColumnValues) -> Key:
        return row[self.key[0]] if len(self.key) == 1 else tuple(row[column] for column in self.key)

    def key_values(self, key: Key) -> Sequence[Any]:
        return [key] if len(self.key) == 1 else key

    def rows(self, db: Connection, keys: Collection[Key]) -> dict[Key, ColumnValues]:
        if all(isinstance(key, int) for key in keys):
            return self.rows_with(db, self.key[0], keys)
        query = f'SELECT {self.listed} FROM "{self.name}" WHERE {self.has_key}'
        return self._by_key([row for key in keys for row in plain_rows(db, query, *self.key_values(key))])

    def existing(self, db: Connection, keys: Collection[Key]) -> set[Key]:
        if not all(isinstance(key, int) for key in keys):
            return set(self.rows(db, keys))
        query = f'SELECT value FROM json_each(?) WHERE value IN (SELECT "{self.key[0]}" FROM "{self.name}")'
        return {key for (key,) in plain_rows(db, query, json.dumps(list(keys)))} if keys else set()

    def delete(self, db: Connection, keys: Collection[Key]) -> None:
        """By one statement if it can, since a text index is written out after each."""
        if all(isinstance(key, int) for key in keys):
            query = f'DELETE FROM "{self.name}" WHERE "{self.key[0]}" IN (SELECT value FROM json_each(?))'
            db.execute(query, [json.dumps(list(keys))])
        else:
            db.executemany(f'DELETE FROM "{self.name}" WHERE {self.has_key}', map(self.key_values, keys))

    def rows_with(self, db: Connection, column: str, values: Collection[Any]) -> dict[Key, ColumnValues]:
        if not values:
            return {}
        query = f'SELECT {self.listed} FROM "{self.name}" WHERE "{column}" IN (SELECT value FROM json_each(?))'
        return self._by_key(plain_rows(db, query, json.dumps(list(values))))

    def _by_key(self, found: Sequence[Sequence[Any]]) -> dict[Key, ColumnValues]:
        rows = (dict(zip(self.columns, row, strict=True)) for row in found)
        return {self.key_of(row): row for row in rows}


def table_for(noun: str) -> str:
    """`entries` for the `entry` of a source or a column."""
    return f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"


def logged_tables(db: Connection) -> dict[str, LoggedTable]:
    names = [name for name in plain_tables(db) if name not in UNLOGGED]
    return {name: _table(db, name, names) for name in names}


def _table(db: Connection, name: str, names: Collection[str]) -> LoggedTable:
    described = plain_rows(db, "SELECT name, type, pk FROM pragma_table_info(?)", name)
    columns = [column for column, _, _ in described]
    key = [column for column, _, place in sorted(described, key=lambda each: each[2]) if place]
    declared = plain_rows(db, 'SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)', name)
    references = {column: ParentLink(column, parent, on_delete) for column, parent, on_delete in declared}
    for column, kind, _ in described:
        if kind == "INTEGER" and (parent := table_for(column.removesuffix("_id"))) in names:
            references.setdefault(column, ParentLink(column, parent, ""))
    blobs = [column for column, kind, _ in described if kind == "BLOB" and column not in key]
    columns = columns if key else ["rowid", *columns]
    return LoggedTable(name, columns, key or ["rowid"], list(references.values()), blobs)
