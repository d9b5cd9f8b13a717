"""The photos of an import: decodes a few at a time, and gives them to new entries and to those that were here."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from core import wording
from core.errors import Busy, Cancelled, Problem, Unavailable
from core.files import Skipped
from features.journal.logic.entry import Arrival
from features.journal.logic.photo import ReducedPhoto, ZippedPhoto
from features.journal.sql import photos as stored
from features.shared.context import Context

BATCH_PHOTOS = 12
WantedPhoto = tuple[int, ZippedPhoto]
"""With the id of its entry."""


def wanted(context: Context, arrivals: Mapping[int, Arrival]) -> tuple[list[WantedPhoto], list[Skipped]]:
    """The photos that these entries, by id, do not have yet, and the entries that have no room for them."""
    with context.workspace.read() as db:
        held = stored.by_entry(db)
    found: list[WantedPhoto] = []
    full = []
    for entry_id, arrival in arrivals.items():
        origins = {photo.origin for photo in held.get(entry_id, ())}
        new = [photo for photo in arrival.photos if photo.origin not in origins]
        room = max(0, context.limits.entry_photos - len(origins))
        found += [(entry_id, photo) for photo in new[:room]]
        if len(new) > room:
            lost = wording.count(len(new) - room, "photo")
            full.append(Skipped(None, f"The entry of {wording.day(arrival.entry.at)} has no room for {lost}."))
    return found, full


def decoded(
    context: Context, path: Path, photos: Sequence[WantedPhoto], cancel: threading.Event | None
) -> Iterator[list[tuple[int, ReducedPhoto | Skipped]]]:
    """In batches, so that memory holds only a few, and others get a turn in the worker."""
    for start in range(0, len(photos), BATCH_PHOTOS):
        entry_ids, batch = zip(*photos[start : start + BATCH_PHOTOS], strict=True)
        yield list(zip(entry_ids, _read(context, path, batch, cancel), strict=True))


def _read(
    context: Context, path: Path, batch: Sequence[ZippedPhoto], cancel: threading.Event | None
) -> list[ReducedPhoto | Skipped]:
    """A picture that crashes the worker, or takes it past a limit, costs only itself."""
    from features.journal.logic.readers.photos import read_zipped

    try:
        return context.machine.workers.run(read_zipped, path, batch, context.limits, cancel=cancel)
    except (Busy, Cancelled, Unavailable):
        raise
    except Problem as problem:
        if len(batch) == 1:
            return [Skipped(None, f"{batch[0].member}: {problem}")]
    return [result for photo in batch for result in _read(context, path, [photo], cancel)]
