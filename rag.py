"""Long-term memory: notes in, ranked notes out."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from runtime.backends import Embedder
from store import jobs, notes
from store.notes import Kind, Note
from store.workspace import Workspace

EMBED_JOB = "embed"
GOOD_MATCH = 0.35


@dataclass(frozen=True)
class Hit:
    note: Note
    score: float


@dataclass(frozen=True)
class Results:
    hits: Sequence[Hit]
    weak: bool


def add_notes(workspace: Workspace, new: Iterable[Note]) -> list[int]:
    """Joins the caller's transaction, so a record and its notes commit together."""
    with workspace.write("notes") as db:
        jobs.add(db, EMBED_JOB)
        return [notes.insert(db, note) for note in new]


def drop_sources(workspace: Workspace, sources: Iterable[str]) -> None:
    """Remove all that was derived from these records. An edit drops its source, then adds the notes again."""
    with workspace.write("notes") as db:
        for source in sources:
            notes.delete_of_source(db, source)


def embed_some(workspace: Workspace, embedder: Embedder) -> None:
    with workspace.read() as db:
        batch = notes.without_vector(db, embedder.name, 32)
    if batch:
        vectors = embedder.documents([note.text for note in batch])
        with workspace.write("notes") as db:
            for note, vector in zip(batch, vectors, strict=True):
                notes.set_vector(db, note.id, embedder.name, vector.tobytes())
            jobs.add(db, EMBED_JOB)


def search(
    workspace: Workspace,
    embedder: Embedder | None,
    query: str,
    now: datetime,
    k: int = 5,
    *,
    project: int | None = None,
    kinds: Collection[Kind] = (),
) -> Results:
    if embedder is None:
        return Results([], weak=True)
    with workspace.read() as db:
        rows = [row for row in notes.with_vectors(db, embedder.name) if not kinds or row[0].kind in kinds]
    if not rows:
        return Results([], weak=True)
    scores = np.vstack([np.frombuffer(vector, np.float32) for _, vector in rows]) @ embedder.query(query)
    hits = [Hit(rows[index][0], float(scores[index])) for index in np.argsort(-scores)[:k]]
    return Results(hits, weak=hits[0].score < GOOD_MATCH)
