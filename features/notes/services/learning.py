"""Reads new notes for names, and the user's own entries and chat lines for what is worth remembering."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from sqlite3 import Connection
from typing import Any, get_args

import rag
from core.db import graph, jobs, notes, projects
from core.db.notes import MEMORIES, Note
from core.language import facts, names, speech, words
from core.language.facts import Learned
from core.language.names import Mention
from core.subjects import CoreSubject
from features.health import public as health
from features.notes.services import changed_facts, meant_limits, profile_limits
from features.shared import ask_model
from features.shared.context import Context

STILL_TRUE = timedelta(days=30)
"""An older entry's diet may be long over, so it does not reach the profile. An allergy always does."""
MODEL_CONFIDENCE, MODEL_CHOICES = 0.5, 8
TASK = (
    "List the writer's statements that will still be true in a year, each with its importance from 1 to 10, "
    "and say whether each name is a person, a place, a merchant or a topic. Lists may be empty."
)


def attribute_for(context: Context, text: str) -> str:
    """What a memory is filed under. One that repeats, changes or ends another is filed with it, and replaces it."""
    own = facts.attribute(text)
    if changed_facts.is_known(context, own):
        return own
    changed = changed_facts.changed_by(context, text)
    if changed and changed.attribute:
        return changed.attribute
    if own:
        return own
    mine, over = set(words.terms(text)), facts.ended(text)
    for old in changed_facts.sharing_words(context, text, MEMORIES):
        theirs = set(words.terms(old.text))
        same = (mine < theirs or theirs < mine) and words.overlap(mine, theirs) >= 0.75
        if old.attribute and (same or (len(over) > 1 and over <= theirs)):
            return old.attribute
    return facts.wording_key(text)


def heed_limits(context: Context, note: Note) -> None:
    recent = context.now - note.at <= STILL_TRUE
    found = profile_limits.stated_or_premised(note.text)
    # In a chat an allergy is meant as one, even to something unheard of. A journal has figures of speech.
    sure = [
        limit
        for limit in found
        if limit.field != "injury_limits"
        and ((note.kind, limit.field) == ("chat", "allergies") or profile_limits.is_understood(limit))
    ]
    if wanted := [limit for limit in sure if recent or limit.field == "allergies"]:
        profile_limits.add(context, wanted)
    if note.kind == "chat":
        profile_limits.heed_injuries(context, note.text)
    elif recent:
        health.scan_for_limits(context)
        with context.workspace.write() as db:
            jobs.add(db, meant_limits.ENTRY_JOB, note.source)


def _memories(context: Context, note: Note, found: Sequence[Learned]) -> list[Note]:
    inside = replace(context, project=note.project)
    return [
        Note(
            *(each.text, note.at, each.kind, note.source, note.project),
            parent=note.id,
            quote=each.quote,
            confidence=each.confidence,
            importance=facts.importance(each.confidence),
            attribute=attribute_for(inside, each.text),
        )
        for each in found
        if facts.of_another(each.text) or not any(map(profile_limits.is_understood, profile_limits.stated(each.text)))
    ]


def _keep(context: Context, db: Connection, source: Note, memories: Sequence[Note]) -> None:
    """Hearing a thing again makes it surer, and keeps the rating that the user gave it."""
    known = {note.text for note in notes.of_sources(db, [source.source]) if note.kind in MEMORIES} if memories else ()
    for new in {note.text: note for note in memories if note.text not in known}.values():
        for old in notes.of_attribute(db, projects.realm(db, new.project), new.attribute)[:1]:
            if words.overlap(words.terms(old.text), words.terms(new.text)) >= 0.75:
                sure = 1 - (1 - old.confidence) * (1 - new.confidence / 2)
                new = replace(new, confidence=sure, importance=facts.importance(sure), rating=old.rating)
        notes.set_studied(db, rag.add_notes(context.workspace, [new])[0], notes.READ)


def _is_own_words(note: Note) -> bool:
    return note.kind in ("entry", "chat")


def by_rules(context: Context, batch: Sequence[Note], merchants: Collection[str]) -> None:
    """The reading is done outside the transaction, so a note that changed meanwhile is left for the next round."""
    read = []
    for note in batch:
        learned = facts.learn(note.text, note.kind == "chat") if _is_own_words(note) else []
        if note.kind == "entry":
            heed_limits(context, note)
        said = " ".join(speech.statements(note.text, in_chat=True)) if note.kind == "chat" else note.text
        is_copy = note.parent or (note.kind == "event" and not note.standalone)
        read.append((note, _memories(context, note, learned), [] if is_copy else names.mentions(said, merchants)))
    with context.workspace.write(CoreSubject.NOTES) as db:
        current = notes.by_id(db, [note.id for note in batch])
        for note, memories, mentions in read:
            if current.get(note.id) == note:
                graph.set_mentions(db, note.id, mentions)
                _keep(context, db, note, memories)
                notes.set_studied(db, note.id, notes.READ_BY_RULES if _is_own_words(note) else notes.READ)


def _list_of(first: str, options: Sequence[str], **others: Sequence[object]) -> dict[str, Any]:
    fields = {name: {"enum": list(values)} for name, values in {first: options, **others}.items()}
    item = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    return {"type": "array", "items": item, "maxItems": min(3, len(options))}


def by_model(context: Context, note: Note) -> None:
    """The grammar lets the model choose only among the text's own clauses and names, and that is checked again."""
    shown = note.text[: ask_model.readable_chars(context)]
    found = facts.candidates(shown, note.kind == "chat")
    clauses = dict([(clause, quote) for clause, quote in found if facts.may_last(clause)][:MODEL_CHOICES])
    with context.workspace.read() as db:
        mentions = {mention.key: mention for mention in graph.in_notes(db, [note.id]).get(note.id, [])}
    unsure = [m.name for m in mentions.values() if m.kind == "topic" and m.name[0].isupper()][:MODEL_CHOICES]
    lists = {"statements": _list_of("text", list(clauses), importance=range(1, 11))} if clauses else {}
    lists |= {"names": _list_of("name", unsure, kind=get_args(names.NameKind))} if unsure else {}
    schema = {"type": "object", "properties": lists, "required": list(lists), "additionalProperties": False}
    reply = ask_model.ask_about(context, note.text, TASK, schema, 200) if lists else None

    weights = {
        text[0].upper() + text[1:]: (clauses[text], weight)
        for text, weight in _pairs(reply, "statements", "text", "importance")
        if text in clauses and weight in range(1, 11)
    }
    learned = [Learned(text, quote, facts.kind_of(text), MODEL_CONFIDENCE) for text, (quote, _) in weights.items()]
    memories = _memories(context, note, learned)
    for name, kind in _pairs(reply, "names", "name", "kind"):
        if name in unsure and kind in get_args(names.NameKind):
            mentions[names.key(name)] = Mention(names.key(name), name, kind)
    with context.workspace.write(CoreSubject.NOTES) as db:
        if notes.by_id(db, [note.id]).get(note.id) == note:
            graph.set_mentions(db, note.id, list(mentions.values()))
            _keep(context, db, note, memories)
            for old in notes.learned_from(db, [note.id]):
                if old.text in weights:
                    refined = round((facts.importance(old.confidence) + weights[old.text][1]) / 2)
                    notes.update(db, replace(old, importance=refined))
            notes.set_studied(db, note.id, notes.READ)


def _pairs(reply: Any, field: str, first: str, second: str) -> list[tuple[str, Any]]:
    """A remote server may not keep to the schema."""
    items = reply.get(field) if isinstance(reply, dict) else None
    listed = items if isinstance(items, list) else []
    return [(str(item.get(first)), item.get(second)) for item in listed if isinstance(item, dict)]
