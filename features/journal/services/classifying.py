"""Reads moods and to-dos with the classifiers: a short entry as it is saved, and every entry in the background.

Moods are the tone model's. The encoder stands in during a save, for which that is too slow, and until it has loaded.
"""

import time
from collections.abc import Sequence
from sqlite3 import Connection

from core.classifier import Classifier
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
TONE_JOB = "read moods again"
PATTERNS_DELAY_SECONDS = 10  # so that a run of edits leads to one analysis
BATCH, BATCH_SECONDS = 25, 0.4
"""A step of the backlog ends at either, so that people and other jobs soon have their turn."""
SHORT_CHARS, SHORT_SENTENCES = 160, 2
"""What the encoder can read within the time of a save."""
MOOD_WORDING = 0.1


def mood_classifier(model: Encoder) -> Classifier:
    return model.classifier(MOOD_EXAMPLES, wording=MOOD_WORDING)


def fitted(encoder: Encoder, tone: Encoder | None = None) -> EntryClassifiers:
    return EntryClassifiers(mood_classifier(tone or encoder), encoder.classifier(TODO_EXAMPLES))


def if_loaded(context: Context) -> EntryClassifiers | None:
    models = context.machine.models
    return fitted(models.encoder.value, models.tone.value) if models.encoder.value else None


def if_quick(context: Context, text: str) -> EntryClassifiers | None:
    is_short = len(text) <= SHORT_CHARS and len(prose.sentences(text)) <= SHORT_SENTENCES
    encoder = context.machine.models.encoder.value
    return fitted(encoder) if encoder and is_short else None


def moods_of(context: Context, text: str) -> list[str]:
    context.machine.models.tone.start_once()
    classifiers = if_loaded(context)
    return find_moods(own_words(text), classifiers.moods if classifiers else None)


def queue(db: Connection, entry_id: int) -> None:
    """Ahead of any backlog."""
    pending.mark_unclassified(db, [entry_id])
    jobs.add(db, ENTRY_JOB, f"entry:{entry_id}")


def queue_backlog(context: Context) -> None:
    """Also when entries wait only for the tone model, since the backlog's job starts it."""
    with context.workspace.read() as db:
        waiting = pending.unclassified(db, 1) or jobs.count_due(db, [TONE_JOB])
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


def classify_again(context: Context, job: Job) -> None:
    """Entries that were read before the tone model had loaded."""
    with context.workspace.write() as db:
        pending.mark_unclassified(db, job.payload["entries"])
        jobs.add(db, BACKLOG_JOB)


def _classify(context: Context, ids: Sequence[int]) -> None:
    """At least one of them, and as many more as there is time for."""
    models = context.machine.models
    models.tone.start_once()
    tone = models.tone.value
    classifiers = fitted(models.encoder.wait(), tone)
    with context.workspace.read() as db:
        stored = entries.find(db, EntryFilter(ids=ids), len(ids))
    readings, deadline = {}, time.monotonic() + BATCH_SECONDS
    for entry in stored:
        readings[entry.id] = read_entry(entry.at, entry.text, classifiers=classifiers)
        if time.monotonic() > deadline:
            break
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        if readings and not tone:
            jobs.add(db, TONE_JOB, f"entries:{','.join(map(str, readings))}", {"entries": list(readings)})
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
