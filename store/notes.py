"""Long-term notes and their vectors."""

from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection, Row
from typing import Literal

Kind = Literal["note", "fact", "preference", "habit", "event", "entry", "chat"]


@dataclass(frozen=True)
class Note:
    """`source` names the record it was made from, as in `meal:12`. It is empty for a note given as such."""

    text: str
    at: datetime
    kind: Kind = "note"
    source: str = ""
    project: int | None = None
    id: int = 0


def _note(row: Row) -> Note:
    return Note(row["text"], datetime.fromisoformat(row["at"]), row["kind"], row["source"], row["project"], row["id"])


def insert(db: Connection, note: Note) -> int:
    query = "INSERT INTO notes (text, at, kind, source, project) VALUES (?, ?, ?, ?, ?)"
    return db.execute(query, (note.text, note.at.isoformat(), note.kind, note.source, note.project)).lastrowid or 0


def delete_of_source(db: Connection, source: str) -> None:
    db.execute("DELETE FROM notes WHERE source = ?", (source,))


def with_vectors(db: Connection, model: str) -> list[tuple[Note, bytes]]:
    return [(_note(row), row["vector"]) for row in db.execute("SELECT * FROM notes WHERE model = ?", (model,))]


def without_vector(db: Connection, model: str, limit: int) -> list[Note]:
    return [_note(row) for row in db.execute("SELECT * FROM notes WHERE model IS NOT ? LIMIT ?", (model, limit))]


def set_vector(db: Connection, note_id: int, model: str, vector: bytes) -> None:
    db.execute("UPDATE notes SET model = ?, vector = ? WHERE id = ?", (model, vector, note_id))


def move(db: Connection, sources: list[str], project: int | None) -> None:
    db.executemany("UPDATE notes SET project = ? WHERE source = ?", [(project, source) for source in sources])
