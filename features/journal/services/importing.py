"""Imports other apps' journals, and LifeOS's own export.

An import commits in small batches, so that others can write in between. Each batch is noted as unfinished until the
last commit, and a failure or the next start takes back what is so noted.
"""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection

from core import wording
from core.db.changes import log
from core.db.changes.recording import OpenChange
from core.errors import Cancelled, DiskFull, NotFound, Problem
from core.files import Imported, Skipped
from core.subjects import CoreSubject
from features.journal.logic.entry import CORRECTABLE, NO_TEXT, Arrival
from features.journal.logic.items import with_ticks
from features.journal.logic.matching import match
from features.journal.services import editing, enrichment, importing_photos
from features.journal.sql import entries, lists, pending, photos
from features.journal.sql.entries import EntryFilter
from features.journal.subjects import JournalSubject
from features.shared.context import Context

TASK = "journal"
SUBJECTS = (JournalSubject.JOURNAL, CoreSubject.NOTES, CoreSubject.JOBS)
BATCH_ENTRIES, BATCH_CHARS, BATCH_REWRITES = 50, 40_000, 5
PAUSE_SECONDS = 0.003  # a lock that is taken again at once would never reach those who wait for it
MOST_EDITS = 100
"""Edits to stored entries go into the last commit, which must be short too."""


@dataclass(frozen=True)
class ImportedJournal(Imported):
    photos: int
    """Those that were added, to new entries or to duplicates."""


def import_file(
    context: Context,
    path: Path,
    name: str,
    date_order: str = "",
    with_model: bool = False,
    cancel: threading.Event | None = None,
) -> ImportedJournal:
    from features.journal.logic.readers.read import read_upload

    progress = context.progress(TASK)
    with context.workspace.change() as change:
        arrivals, skipped = context.machine.workers.run(
            read_upload, path, name, context.profile.zone, date_order, context.limits, progress=progress, cancel=cancel
        )
        with _one_at_a_time(context):
            _take_back(context)
            try:
                result, known = _Import(context, change, path, cancel).store(arrivals, with_model)
            except BaseException:
                with suppress(Problem):  # on a full disk, the next import or start does it
                    _take_back(context)
                raise
            with suppress(DiskFull):
                _drop_stand_ins(context, known)
    return replace(result, skipped=[*skipped, *result.skipped])


def recover(context: Context) -> None:
    """Take back an import that a crash cut short, or that was under way when a backup was made."""
    with _one_at_a_time(context):
        _take_back(context)


def _one_at_a_time(context: Context) -> threading.Lock:
    return context.workspace.cached("journal import", [], threading.Lock)


@dataclass(frozen=True)
class _Import:
    context: Context
    change: OpenChange
    path: Path
    cancel: threading.Event | None

    def store(self, arrivals: Sequence[Arrival], with_model: bool) -> tuple[ImportedJournal, dict[int, Arrival]]:
        """Also returns the arrivals that were here already, by the ids of their entries."""
        context = self.context
        with context.workspace.read() as db:
            stored = entries.identities(db)
        matched = list(zip(arrivals, match(arrivals, stored), strict=True))
        new = sorted((arrival for arrival, entry_id in matched if entry_id is None), key=lambda each: each.entry.at)
        known = {entry_id: arrival for arrival, entry_id in matched if entry_id}
        edited = {entry_id: arrival for entry_id, arrival in known.items() if _edits(context, entry_id, arrival)}

        ids, note_ids = self._add_entries(new)
        added = dict(zip(ids, new, strict=True))
        wanted, full = importing_photos.wanted(context, added | known)
        photo_count, unreadable = self._add_photos(wanted)
        self._mark_blanks([entry_id for entry_id, arrival in added.items() if not arrival.entry.text])

        refused: list[Skipped] = []
        if new or edited or photo_count:
            with context.workspace.write(*SUBJECTS) as db:
                refused = _take_edits(context, edited)
                editing.queue_reading(context, db, note_ids)
                with context.workspace.unlogged():
                    enrichment.add_jobs(db, ids[::-1] if with_model else [])
                pending.finish_import(db)
        changed = len(new) + len(edited) - len(refused)
        duplicates = len(arrivals) - changed - len(refused)
        return ImportedJournal(changed, duplicates, [*refused, *full, *unreadable], photo_count), known

    def _add_entries(self, new: Sequence[Arrival]) -> tuple[list[int], list[int]]:
        """The ids of the entries, and of their notes."""
        ids: list[int] = []
        note_ids: list[int] = []
        for batch in _batches(new):
            self.context.progress(TASK)(0.5 + 0.1 * len(ids) / len(new), "Saving the entries")
            with self._batch() as db:
                with self.context.workspace.change():  # at its end, the change has its id
                    batch_ids, batch_note_ids = editing.insert_many(self.context, db, batch)
                pending.mark_importing(db, batch_ids, self.change.id)
            ids += batch_ids
            note_ids += batch_note_ids
        return ids, note_ids

    def _add_photos(self, wanted: Sequence[importing_photos.WantedPhoto]) -> tuple[int, list[Skipped]]:
        """How many were stored, and why the others were not."""
        count, unreadable = 0, list[Skipped]()
        for batch in importing_photos.decoded(self.context, self.path, wanted, self.cancel):
            unreadable += [result for _, result in batch if isinstance(result, Skipped)]
            with self._batch() as db:
                with self.context.workspace.change():
                    ids = [photos.insert(db, key, result) for key, result in batch if not isinstance(result, Skipped)]
                pending.mark_importing_photos(db, filter(None, ids), self.change.id)
            count += sum(map(bool, ids))
            done = count + len(unreadable)
            self.context.progress(TASK)(0.6 + 0.4 * done / len(wanted), f"Reducing photo {done:,} of {len(wanted):,}")
        return count, unreadable

    def _mark_blanks(self, wordless: Sequence[int]) -> None:
        """An entry of photos alone, none of which could be read, says that it is empty."""
        with self.context.workspace.read() as db:
            blank = set(wordless) - photos.by_entry(db, wordless).keys()
        for entry_id in blank:
            with self._batch(), suppress(NotFound):
                editing.change(self.context, entry_id, {"text": NO_TEXT}, with_model=False)

    @contextmanager
    def _batch(self) -> Iterator[Connection]:
        if self.cancel and self.cancel.is_set():
            raise Cancelled("The import was stopped, and nothing was stored.")
        with self.context.workspace.write(*SUBJECTS, durable=False) as db:
            yield db
        time.sleep(PAUSE_SECONDS)


def _drop_stand_ins(context: Context, known: Mapping[int, Arrival]) -> None:
    """An entry that has its photos now loses the placeholders for them, unless its text was edited since.

    The import is complete by now, and the next one finishes this if it is cut short.
    """
    waiting = [entry_id for entry_id, arrival in known.items() if arrival.stand_ins]
    for start in range(0, len(waiting), BATCH_REWRITES):
        with context.workspace.read() as db:
            found = entries.find(db, EntryFilter(ids=waiting[start : start + BATCH_REWRITES]), BATCH_REWRITES)
        if due := [entry.id for entry in found if entry.photos and entry.text in known[entry.id].stand_ins]:
            with context.workspace.write(*SUBJECTS) as db:
                for entry in entries.find(db, EntryFilter(ids=due), len(due)):
                    if entry in found:
                        editing.change(context, entry.id, {"text": known[entry.id].entry.text}, with_model=False)
            time.sleep(PAUSE_SECONDS)


def _batches(arrivals: Sequence[Arrival]) -> Iterator[list[Arrival]]:
    batch: list[Arrival] = []
    for arrival in arrivals:
        batch.append(arrival)
        if len(batch) == BATCH_ENTRIES or sum(len(each.entry.text) for each in batch) >= BATCH_CHARS:
            yield batch
            batch = []
    if batch:
        yield batch


def _take_back(context: Context) -> None:
    while True:
        with context.workspace.read() as db:
            unfinished_photos = pending.importing_photos(db, importing_photos.BATCH_PHOTOS)
            unfinished = {} if unfinished_photos else pending.importing(db, BATCH_ENTRIES)
        if not (unfinished or unfinished_photos):
            return
        with context.workspace.unlogged(), context.workspace.write(*SUBJECTS) as db:
            photos.delete(db, unfinished_photos)
            editing.remove(context, db, entries.find(db, EntryFilter(ids=list(unfinished)), BATCH_ENTRIES))
            for change_id in filter(None, {*unfinished.values(), *unfinished_photos.values()}):
                log.drop(db, change_id)
        time.sleep(PAUSE_SECONDS)


def _edits(context: Context, entry_id: int, arrival: Arrival) -> dict[str, bool]:
    """The fields that were edited in the file and differ here, each with whether the user has changed it here too."""
    from features.journal.logic.export import checksums

    if not arrival.edited:
        return {}
    with context.workspace.read() as db:
        if (entry := entries.get(db, entry_id)) is None:
            return {}
        here, there = checksums(entry, lists.items_of(db, entry_id)), checksums(arrival.entry, arrival.items)
    derived = {name for name in CORRECTABLE if entry.made_by.get(name) != "user"}
    differing = [name for name in arrival.edited if here[name] != there[name]]
    return {name: here[name] != arrival.exported[name] and name not in derived for name in differing}


def _take_edits(context: Context, edited: dict[int, Arrival]) -> list[Skipped]:
    refused, taken = [], 0
    for entry_id, arrival in edited.items():
        which = f"The entry of {wording.day(arrival.entry.at)}"
        if taken == MOST_EDITS:
            refused.append(Skipped(None, f"{which} is past the {MOST_EDITS} edits of one import. Import it again."))
        elif any((edits := _edits(context, entry_id, arrival)).values()):
            refused.append(Skipped(None, f"{which} was changed both here and in the file. The one here was kept."))
        elif edits:
            taken += 1
            fields = {name: getattr(arrival.entry, name) for name in edits if name != "ticks"}
            entry = editing.change(context, entry_id, fields)
            if "ticks" in edits:
                with context.workspace.write() as db:
                    lists.put(db, entry_id, entry.at, with_ticks(lists.items_of(db, entry_id), arrival.items, ""))
    return refused
