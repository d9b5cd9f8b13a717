"""Adds a photo to an entry or to the composer, and takes one away."""

import threading
from collections.abc import Sequence
from pathlib import Path

import rag
from core.db import jobs
from core.errors import NotFound, TooLarge
from features.journal.logic.photo import Photo, ReducedPhoto
from features.journal.services import editing
from features.journal.sql import photos as stored
from features.journal.subjects import JournalSubject
from features.notes.public import DELETED
from features.shared.context import Context

NO_PHOTO = "There is no such photo."


def _read(context: Context, path: Path, cancel: threading.Event | None) -> ReducedPhoto:
    from features.journal.logic.readers.photos import read_photo

    return context.machine.workers.run(read_photo, path, context.limits, cancel=cancel)


def _check_count(context: Context, photos: Sequence[Photo]) -> None:
    if len(photos) > context.limits.entry_photos:
        raise TooLarge(f"An entry can hold {context.limits.entry_photos} photos. Put this one in another.")


def add(context: Context, entry_id: int, path: Path, cancel: threading.Event | None = None) -> Sequence[Photo]:
    """All that the entry now has."""
    editing.get(context, entry_id)
    new = _read(context, path, cancel)
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        stored.insert(db, entry_id, new)
        photos = editing.get(context, entry_id).photos
        _check_count(context, photos)
    return photos


def add_to_draft(context: Context, path: Path, cancel: threading.Event | None = None) -> Sequence[Photo]:
    """All that now wait in the composer."""
    new = _read(context, path, cancel)
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        stored.add_to_draft(db, new)
        photos = stored.in_draft(db)
        _check_count(context, photos)
    return photos


def drop_from_draft(context: Context, photo_id: int) -> None:
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        stored.drop_from_draft(db, [photo_id])
        jobs.add(db, rag.SCRUB_JOB, DELETED)


def delete(context: Context, photo_id: int) -> None:
    """An entry that held nothing else goes with it."""
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        if (entry_id := stored.entry_of(db, photo_id)) is None:
            raise NotFound(NO_PHOTO)
        entry = editing.get(context, entry_id)
        if entry.text or len(entry.photos) > 1:
            stored.delete(db, [photo_id])
            jobs.add(db, rag.SCRUB_JOB, DELETED)
        else:
            editing.remove(context, db, [entry])
