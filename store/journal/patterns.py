"""The patterns of the last analysis."""

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any

from features.journal.patterns import Pattern


def replace(db: Connection, found: Iterable[Pattern]) -> None:
    db.execute("DELETE FROM journal_patterns")
    db.executemany(
        "INSERT INTO journal_patterns (kind, title, detail, confidence, frequency, entries) VALUES (?, ?, ?, ?, ?, ?)",
        [(p.kind, p.title, p.detail, p.confidence, p.frequency, json.dumps(p.entries)) for p in found],
    )


def stored(db: Connection) -> list[dict[str, Any]]:
    rows = db.execute("SELECT * FROM journal_patterns ORDER BY id")
    return [{**row, "entries": json.loads(row["entries"])} for row in rows]


def drop_resting_on(db: Connection, entry: int) -> None:
    db.execute("DELETE FROM journal_patterns WHERE ? IN (SELECT value FROM json_each(entries))", (entry,))
