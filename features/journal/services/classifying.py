"""Reads moods and to-dos with the classifiers: as a short entry is saved, and in the background for all others."""

from collections.abc import Sequence
from sqlite3 import Connection

from core.db import jobs
from core.db.jobs import Job
from core.runtime.encoder import Encoder
from features.journal.logic import prose
from features.journal.logic.entry import read_entry, reread
from features.journal.logic.mood_reading import find_moods
from features.journal.logic.quoting import own_words
from features.journal.logic.vocabulary import MOOD_EXAMPLES, TODO_EXAMPLES, EntryClassifiers
from features.journal.sql import entries, lists, pending
from features.journal.sql.entries import EntryFilter
from features.journal.subjects import JournalSubject
from features.shared.context import Context

ENTRY_JOB, BACKLOG_JOB, PATTERNS_JOB = "classify entry", "classify entries", "find patterns"
PATTERNS_DELAY_SECONDS = 10  # so that a run of edits leads to one analysis
BATCH = 25
SHORT_CHARS, SHORT_SENTENCES = 160, 2
"""What the classifiers can read within the time of a save."""
MOOD_WORDING = 0.1


def fitted(encoder: Encoder) -> EntryClassifiers:
    return EntryClassifiers(encoder.classifier(MOOD_EXAMPLES, wording=MOOD_WORDING), encoder.classifier(TODO_EXAMPLES))


def if_loaded(context: Context) -> EntryClassifiers | None:
    encoder = context.machine.models.encoder.value
    return fitted(encoder) if encoder else None


def if_quick(context: Context, text: str) -> EntryClassifiers | None:
    is_short = len(text) <= SHORT_CHARS and len(prose.sentences(text)) <= SHORT_SENTENCES
    return if_loaded(context) if is_short else None


def moods_of(context: Context, text: str) -> list[str]:
    classifiers = if_loaded(context)
    return find_moods(own_words(text), classifiers.moods if classifiers else None)


def queue(db: Connection, entry_id: int) -> None:
    """Ahead of any backlog."""
    pending.mark_unclassified(db, [entry_id])
    jobs.add(db, ENTRY_JOB, f"entry:{entry_id}")


def queue_backlog(context: Context) -> None:
    with context.workspace.read() as db:
        waiting = pending.unclassified(db, 1)
    if waiting:
        with context.workspace.write() as db:
            jobs.add(db, BACKLOG_JOB)


def classify_entry(context: Context, job: Job) -> None:
    _classify(context, [int(job.source.partition(":")[2])])


def classify_backlog(context: Context, _: Job) -> None:
    with context.workspace.read() as db:
        ids = pending.unclassified(db, BATCH)
    _classify(context, ids)
    with context.workspace.write() as db:
        jobs.add(db, BACKLOG_JOB if pending.unclassified(db, 1) else PATTERNS_JOB)


def _classify(context: Context, ids: Sequence[int]) -> None:
    classifiers = fitted(context.machine.models.encoder.wait())
    with context.workspace.read() as db:
        stored = entries.find(db, EntryFilter(ids=ids), len(ids))
    readings = {entry.id: read_entry(entry.at, entry.text, classifiers=classifiers) for entry in stored}
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        for current in entries.find(db, EntryFilter(ids=list(readings)), len(ids)):
            fresh, found = readings[current.id]
            if current.text != fresh.text:  # edited meanwhile
                continue
            entry, items = reread(current, lists.items_of(db, current.id), fresh, found)
            lists.put(db, entry.id, entry.at, items)
            pending.mark_classified(db, entry.id)
            if entry != current:
                entries.update(db, current, entry)
                jobs.add(db, PATTERNS_JOB, delay=PATTERNS_DELAY_SECONDS)
