"""A short daily queue of notes worth keeping in mind."""

from features.recall.upkeep import Schedule, after_review
from panels.life import Life
from panels.memory.browsing import get
from store import notes, projects, reviews
from store.notes import Note

PER_DAY = 5


def due(life: Life) -> list[Note]:
    with life.workspace.read() as db:
        left = max(0, PER_DAY - reviews.done_on(db, life.today))
        ids = reviews.due(db, projects.realm(db, life.project), life.today, left)
        found = notes.by_id(db, ids)
    return [found[note_id] for note_id in ids if note_id in found]


def grade(life: Life, note_id: int, quality: int) -> Schedule:
    with life.workspace.write("notes") as db:
        get(life, note_id)
        reviews.save(db, note_id, new := after_review(reviews.schedule(db, note_id), quality), life.today)
        notes.mark_used(db, [note_id], life.now)
    return new
