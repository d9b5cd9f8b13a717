"""Saves, changes and deletes entries, each in one transaction with all that follows from it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from sqlite3 import Connection
from typing import Any

import rag
from core.db import jobs, notes
from core.db.changes.reversing import Reversed
from core.db.notes import Note
from core.errors import Conflict, NotFound, Problem, TooLarge
from features.journal.logic import topics
from features.journal.logic.entry import (
    CORRECTABLE,
    YEARS,
    Arrival,
    Entry,
    clean_tags,
    clean_text,
    fingerprint,
    read_entry,
    rewritten,
    with_fields,
    without_fields,
)
from features.journal.logic.photo import Photo
from features.journal.logic.quoting import own_words
from features.journal.services import classifying
from features.journal.services.classifying import PATTERNS_DELAY_SECONDS, PATTERNS_JOB
from features.journal.sql import entries, lists, patterns, pending, photos, unfinished
from features.journal.subjects import JournalSubject
from features.notes.public import DELETED
from features.shared.context import Context

ENRICH_JOB, STUDY_JOB = "enrich entry", "study imported entries"
STUDY_BATCH = 25


def source_of(entry_id: int) -> str:
    return f"entry:{entry_id}"


def checked_text(context: Context, text: str) -> str:
    if len(text) > context.limits.text_chars:
        raise TooLarge(f"An entry can hold {context.limits.text_chars:,} characters. Save this one in parts.")
    return clean_text(text)


def _required_text(context: Context, text: str, has_photos: bool) -> str:
    if not (text := checked_text(context, text)) and not has_photos:
        raise Problem("Write or say something first.")
    return text


def _checked_time(context: Context, at: datetime) -> datetime:
    if at.year not in YEARS:
        raise Problem(f"An entry cannot be dated in the year {at.year}.")
    return context.local(at).replace(microsecond=0)


def get(context: Context, entry_id: int) -> Entry:
    with context.workspace.read() as db:
        if entry := entries.get(db, entry_id):
            return entry
    raise NotFound("There is no such entry.")


def create(
    context: Context, text: str, at: datetime | None = None, drafts: Sequence[str] = (), photo_ids: Sequence[int] = ()
) -> Entry:
    """`drafts` are the keys of the drafts that it was written in, and `photo_ids` name photos of the composer."""
    at, text = _checked_time(context, at or context.now), _required_text(context, text, bool(photo_ids))
    classifiers = classifying.if_quick(context, text)
    entry, items = read_entry(at, text, classifiers=classifiers)
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        (entry_id,), _ = _insert(context, db, [Arrival(entry, items, fingerprint(entry.at, entry.text))])
        if photo_ids:
            entry = replace(entry, photos=_take_photos(context, photo_ids, entry_id))
        classifying.queue(db, entry_id)
        jobs.add(db, ENRICH_JOB, source_of(entry_id))
        jobs.add(db, PATTERNS_JOB, delay=PATTERNS_DELAY_SECONDS)
        unfinished.drop_drafts(db, drafts)
        unfinished.drop_drafts_of(db, text)
    return replace(entry, id=entry_id)


def _take_photos(context: Context, photo_ids: Sequence[int], entry_id: int) -> list[Photo]:
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        if photos.move_from_draft(db, photo_ids, entry_id) < len(set(photo_ids)):
            raise Conflict("A photo was removed or saved in another tab, so nothing was saved. Look, and save again.")
        return photos.by_entry(db, [entry_id])[entry_id]


def _insert(context: Context, db: Connection, arrivals: Sequence[Arrival]) -> tuple[list[int], list[int]]:
    """The ids of the entries, and of their notes."""
    ids = entries.insert(db, [(arrival.entry, arrival.origin) for arrival in arrivals])
    for entry_id, arrival in zip(ids, arrivals, strict=True):
        lists.add(db, entry_id, arrival.entry.at, arrival.items)
    return ids, rag.add_notes(context.workspace, [_note(n, one.entry) for n, one in zip(ids, arrivals, strict=True)])


def add_many(context: Context, arrivals: Sequence[Arrival]) -> None:
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        _, note_ids = insert_many(context, db, arrivals)
        queue_reading(context, db, note_ids)


def insert_many(context: Context, db: Connection, arrivals: Sequence[Arrival]) -> tuple[list[int], list[int]]:
    """The ids of the entries, and of their notes. Nothing is learned from them before `queue_reading`."""
    ids, note_ids = _insert(context, db, arrivals)
    pending.mark_unclassified(db, ids)
    for note_id in note_ids:
        notes.set_studied(db, note_id, notes.READ)
    return ids, note_ids


def queue_reading(context: Context, db: Connection, note_ids: Sequence[int]) -> None:
    """Not by the chat model: at several seconds an entry, it would need days for an old journal."""
    for start in range(0, len(note_ids), STUDY_BATCH):
        jobs.add(db, STUDY_JOB, f"notes:{note_ids[start]}", {"notes": note_ids[start : start + STUDY_BATCH]})
    jobs.add(db, PATTERNS_JOB)
    classifying.queue_backlog(context)


def _note(entry_id: int, entry: Entry) -> Note:
    return Note(own_words(entry.text), entry.at, "entry", source_of(entry_id))


def change(context: Context, entry_id: int, changes: dict[str, Any], with_model: bool = True) -> Entry:
    """`changes` may hold `text`, `at`, `tags` and any of `CORRECTABLE`. An empty correction goes back to the rules."""
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        new = old = get(context, entry_id)
        items = lists.items_of(db, entry_id)
        classifiers = classifying.if_quick(context, changes.get("text", old.text))
        if "text" in changes and (text := _required_text(context, changes["text"], bool(old.photos))) != old.text:
            new, items = rewritten(old, items, text, classifiers)
        if "at" in changes:
            new = replace(new, at=_checked_time(context, changes["at"]))
        if "tags" in changes:
            new = replace(new, tags=clean_tags([clean_text(tag) for tag in changes["tags"]]))
        given = {
            name: list(dict.fromkeys(value)) if name == "moods" else checked_text(context, value)
            for name, value in changes.items()
            if name in CORRECTABLE
        }
        if cleared := [name for name, value in given.items() if not value]:
            new = without_fields(new, cleared, classifiers)
        new = with_fields(new, {name: value for name, value in given.items() if value}, "user")
        entries.update(db, old, new)
        if (old.text, old.at) != (new.text, new.at):
            lists.put(db, entry_id, new.at, items)
            lists.keep_offers_in(db, entry_id, new.enhanced)
            rag.drop_sources(context.workspace, [source_of(entry_id)])
            rag.add_notes(context.workspace, [_note(entry_id, new)])
        if old.text != new.text or "moods" in cleared:
            classifying.queue(db, entry_id)
        if old.text != new.text and with_model:
            jobs.add(db, ENRICH_JOB, source_of(entry_id))
        if old.text != new.text:
            patterns.drop_resting_on(db, [entry_id])
        jobs.add(db, PATTERNS_JOB, delay=PATTERNS_DELAY_SECONDS)
    return new


def delete(context: Context, entry_id: int) -> None:
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        remove(context, db, [get(context, entry_id)])


def remove(context: Context, db: Connection, doomed: Sequence[Entry]) -> None:
    sources = [source_of(entry.id) for entry in doomed]
    entries.delete(db, doomed)
    patterns.drop_resting_on(db, [entry.id for entry in doomed])
    rag.drop_sources(context.workspace, sources)
    for source in sources:
        jobs.cancel(db, source)
    jobs.add(db, rag.SCRUB_JOB, DELETED)  # the model may hold a saved state of the entry
    jobs.add(db, PATTERNS_JOB, delay=PATTERNS_DELAY_SECONDS)


def after_undo(context: Context, undone: Reversed) -> None:
    if edits := undone["entries"]:
        with context.workspace.write(JournalSubject.JOURNAL) as db:
            entries.recount_words(db, edits.values())
            patterns.drop_resting_on(db, edits)
            # What a job found in the text that is now undone is in no change.
            pending.mark_unclassified(db, [entry_id for entry_id, edit in edits.items() if edit.after])
            classifying.queue_backlog(context)
            jobs.add(db, rag.SCRUB_JOB, DELETED)


def described(context: Context, entry: Entry) -> dict[str, Any]:
    """The entry with its suggested tags, its to-dos and ideas, and its unfinished jobs."""
    with context.workspace.read() as db:
        yours = topics.likely_tags(entries.word_counts(db, topics.counted_words(entry.text)))
        rules = [topic for topic in entry.topics if topic in topics.TOPICS]
        return vars(entry) | {
            "suggested_tags": topics.suggest(entry.tags, yours, rules, entry.model_tags),
            "items": lists.of_entry(db, entry.id),
            "jobs": jobs.of_source(db, source_of(entry.id)),
        }
