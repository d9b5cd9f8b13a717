"""Lists, adds, edits and rates notes, and says where each came from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import rag
from common.errors import Conflict, NotFound, Problem, TooLarge
from features.recall import facts, words
from panels.life import Life
from store import chats, notes, projects
from store.notes import KEPT, MEMORIES, TOLD, Kind, Note

ORIGINS = {
    "": ("Added as a note", ""),
    TOLD: ("You told me", ""),
    "message": ("From a chat", "#chat"),
    "entry": ("From your journal", "#journal"),
    "meal": ("From your meals", "#kitchen"),
    "workout": ("From your workouts", "#health"),
}


@dataclass(frozen=True)
class Origin:
    words: str
    link: str


def origin(life: Life, note: Note) -> Origin:
    table, _, record = note.source.partition(":")
    label, link = ORIGINS.get(table, ("From your records", ""))
    if table in ("message", TOLD) and record.isdecimal():
        with life.workspace.read() as db:
            message = chats.message(db, int(record))
        link = f"#chat/{message.chat}" if message else ""
    return Origin(label, link)


def get(life: Life, note_id: int) -> Note:
    with life.workspace.read() as db:
        if note := notes.by_id(db, [note_id]).get(note_id):
            return note
    raise NotFound("There is no such note. It may have been forgotten.")


def listed(life: Life, kinds: Collection[Kind], limit: int) -> list[Note]:
    """Newest first. With no kinds, all that stands by itself and is no copy of a record."""
    with life.workspace.read() as db:
        realm = projects.realm(db, life.project)
        found = {*notes.newest(db, realm, kinds or KEPT, limit), *([] if kinds else notes.told(db, realm, limit))}
    return sorted(found, key=lambda note: (note.at, note.id), reverse=True)[:limit]


def earlier(life: Life, note: Note) -> list[Note]:
    """What this note replaced or repeats, the latest first."""
    with life.workspace.read() as db:
        chain = notes.of_attribute(db, projects.realm(db, note.project), note.attribute)
    return [other for other in chain if (other.at, other.id) < (note.at, note.id)]


def repeats(a: Note, b: Note) -> bool:
    return words.overlap(words.terms(a.text), words.terms(b.text)) >= 0.75 and facts.denies(a.text) == facts.denies(
        b.text
    )


def check_text(life: Life, text: str) -> None:
    if not text.strip():
        raise Problem("A note needs some text.")
    if len(text) > life.limits.text_chars:
        raise TooLarge(f"A note can hold {life.limits.text_chars:,} characters.")


def add(life: Life, new: Sequence[Note]) -> list[int]:
    for note in new:
        check_text(life, note.text)
    with life.workspace.write("notes") as db:
        projects.realm(db, life.project)
        return rag.add_notes(life.workspace, new)


def rate(life: Life, note_id: int, rating: int) -> None:
    with life.workspace.write("notes"):
        rag.change_note(life.workspace, old := get(life, note_id), replace(old, rating=rating))


def standalone(life: Life, note_id: int) -> Note:
    if not (note := get(life, note_id)).standalone:
        raise Conflict("This is the text of a record. Change it where it was written.")
    return note


def reword(life: Life, note_id: int, text: str) -> None:
    """A learned memory that the user corrects is theirs from then on, and no longer hangs on its source."""
    check_text(life, text)
    with life.workspace.write("notes"):
        if (old := standalone(life, note_id)).text == text:
            return
        new = replace(old, text=text, attribute=facts.attribute(text), replaced=False)
        if old.kind in MEMORIES:
            key = new.attribute or facts.wording_key(text)
            new = replace(new, at=life.now, source=TOLD, parent=None, quote="", confidence=1, attribute=key)
        rag.change_note(life.workspace, old, new)
        # Otherwise the wording that was just corrected would come back from its last repetition.
        if new.attribute != old.attribute:
            rag.drop_notes(life.workspace, [other for other in earlier(life, old) if repeats(other, old)])


def delete(life: Life, ids: Sequence[int]) -> None:
    with life.workspace.write("notes"):
        rag.drop_notes(life.workspace, [standalone(life, note_id) for note_id in ids])
