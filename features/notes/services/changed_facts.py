"""Finds the memory that a new statement changes, and the later statement that may have changed a memory."""

from datetime import timedelta

import rag
from core.db import notes, projects
from core.db.notes import KEPT, MEMORIES, Note, NoteKind
from core.language import facts, speech
from core.language.words import sentences
from features.notes.logic import updates
from features.notes.services import browsing
from features.shared.context import Context

LOOKED_AT = 8
JUST_NOW = timedelta(minutes=15)


def sharing_words(context: Context, text: str, kinds: tuple[NoteKind, ...]) -> list[Note]:
    """By keywords alone, so that what replaces what never depends on which models have loaded."""
    plain = text.replace("#", "").replace('"', "")
    found = rag.search(context.workspace, None, plain, context.now, LOOKED_AT, project=context.project, kinds=kinds)
    return [hit.note for hit in found.hits]


def changed_by(context: Context, text: str) -> Note | None:
    """Only when exactly one memory holds all of the new statement's topic."""
    if not updates.NEWS.search(text) or facts.ended(text):
        return None
    changed = [old for old in sharing_words(context, text, MEMORIES) if updates.likelihood(text, old.text) == 1]
    return changed[0] if len(changed) == 1 else None


def gives_a_new_value(context: Context, text: str) -> bool:
    """Whether a remark, made with no order to remember it, plainly changes one memory."""
    if value := updates.bare_value(text):
        return bool((old := last_mentioned(context)) and updates.with_value(old.text, value))
    if not updates.NEWS.search(text):
        return False
    return is_known(context, facts.attribute(text)) or bool(updates.value_kinds(text) and changed_by(context, text))


def is_known(context: Context, attribute: str) -> bool:
    with context.workspace.read() as db:
        return bool(notes.of_attribute(db, projects.realm(db, context.project), attribute))


def possible_update(context: Context, note: Note, text: str) -> Note | None:
    """The latest news that may be about `text` of this note, and is no more about another."""
    if not note.standalone:
        return None
    remarks = [line for line in sharing_words(context, text, ("chat",)) if _gives_a_like_value(line.text, text)]
    others = [*sharing_words(context, text, KEPT), *remarks]
    for later in sorted(others, key=lambda other: (other.at, other.id), reverse=True):
        if (later.at, later.id) > (note.at, note.id) and (share := updates.likelihood(later.text, text)) >= 0.5:
            rivals = [*sharing_words(context, later.text, KEPT), *browsing.chain_of(context, later)]
            if all(updates.likelihood(later.text, rival.text) <= share for rival in rivals if rival.id != later.id):
                return later
    return None


def _gives_a_like_value(line: str, text: str) -> bool:
    """A chat line was not meant as a note, so it has to be a plain statement with the same kind of value."""
    is_stated = len(speech.statements(line, in_chat=True)) == len(sentences(line)) and not facts.is_unsure(line)
    return is_stated and bool(updates.value_kinds(line) & updates.value_kinds(text))


def last_mentioned(context: Context) -> Note | None:
    """The memory that was told, or given as an answer, a moment ago."""
    with context.workspace.read() as db:
        return notes.last_touched(db, projects.realm(db, context.project), context.now - JUST_NOW)
