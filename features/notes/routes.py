"""Notes, search, forgetting, the graph, duplicates and review."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import BaseModel, Field

from core.db.chats import LARGEST_ID
from core.db.notes import Note, NoteKind
from core.errors import Problem
from core.language import words
from core.search import search_terms
from core.subjects import CoreSubject
from features.notes.logic import stated_limits as stated
from features.notes.services import browsing, forgetting, graph, likeness, profile_limits, questions, review
from features.shared.context import Context
from features.shared.web import CurrentContext, PageSize, json_reply

router = APIRouter(prefix="/api")
Kinds = Annotated[list[NoteKind] | None, Query()]


def _in_project(context: CurrentContext, project: int | None = None) -> Context:
    return replace(context, project=project)


Scoped = Annotated[Context, Depends(_in_project)]


class NewNote(BaseModel):
    text: str
    at: Annotated[datetime, Field(ge=datetime(1000, 1, 1), lt=datetime(9000, 1, 1))] | None = None


class NewNotes(BaseModel):
    notes: list[NewNote]


class NewMemory(BaseModel):
    text: str


class NoteChanges(BaseModel):
    text: str | None = None
    rating: Annotated[int, Field(ge=-3, le=3)] | None = None


class NotesToDelete(BaseModel):
    ids: list[int] = []
    limits: list[stated.ProfileLimit] = []


class SentenceToForget(BaseModel):
    sentence: str | None = None


class Lifting(BaseModel):
    field: stated.LimitField
    value: str
    forget: bool = False


class Other(BaseModel):
    other: int
    text: str | None = None


class Grade(BaseModel):
    quality: int = Field(ge=0, le=5)


def _shown(context: Context, note: Note, **more: object) -> dict[str, Any]:
    return vars(note) | {"origin": browsing.origin(context, note), "standalone": note.standalone} | more


@router.post("/notes")
def add_notes(context: Scoped, given: NewNotes) -> Response:
    """Stores notes as given, and returns their `ids`."""
    now = context.now
    new = [Note(note.text, context.local(note.at) if note.at else now, project=context.project) for note in given.notes]
    return json_reply({"ids": browsing.add(context, new)})


@router.get("/notes")
def list_notes(context: Scoped, kind: Kinds = None, limit: PageSize = 100) -> Response:
    """`notes`, and the profile's `limits`."""
    shown = [_shown(context, note) for note in browsing.listed(context, kind or (), limit)]
    return json_reply({"notes": shown, "limits": profile_limits.held(context)})


@router.delete("/notes", status_code=204)
def delete_notes(context: CurrentContext, doomed: NotesToDelete) -> None:
    """Deletes memories, and lifts limits."""
    browsing.delete(context, doomed.ids)
    for limit in doomed.limits:
        profile_limits.lift(context, limit)


@router.get("/search")
def search(context: Scoped, q: str, k: Annotated[int, Query(ge=1, le=10_000)] = 10, kind: Kinds = None) -> Response:
    """The best `k` `results` (`id`, `text`, `snippet`, `good`, `origin`), and whether they are `weak`. A `snippet` is a
    list of `[text, marked]` pieces.
    """
    if len(q) > context.limits.message_chars:
        raise Problem(f"A search can hold {context.limits.message_chars:,} characters.")
    found, wanted = context.recall(q, k, kind or ()), set(words.terms(q[: search_terms.LONGEST_QUERY]))
    results = [
        _shown(context, hit.note, score=hit.score, good=hit.good, snippet=words.snippet(hit.passage, wanted))
        for hit in found.hits
    ]
    return json_reply({"results": results, "weak": found.weak})


@router.post("/remember")
def remember(context: Scoped, told: NewMemory) -> Response:
    """Remembers a statement as chat would, and returns a `card`."""
    return json_reply({"card": questions.remember(context, told.text).card})


@router.get("/notes/{note_id}")
def read_note(context: CurrentContext, note_id: int) -> Response:
    """A note, with its `earlier` versions and `related` notes."""
    note = browsing.get(context, note_id)
    earlier = [_shown(context, old, repeat=browsing.repeats(old, note)) for old in browsing.earlier(context, note)]
    related = [_shown(context, pair.b, likeness=pair.likeness) for pair in likeness.related(context, note)]
    return json_reply(_shown(context, note, earlier=earlier, related=related))


@router.patch("/notes/{note_id}")
def change_note(context: CurrentContext, note_id: int, changes: NoteChanges) -> Response:
    """Rewords or rates a note."""
    with context.workspace.write(CoreSubject.NOTES):
        if changes.text is not None:
            browsing.reword(context, note_id, changes.text)
        if changes.rating is not None:
            browsing.rate(context, note_id, changes.rating)
    return json_reply(_shown(context, browsing.get(context, note_id)))


@router.post("/notes/{note_id}/forget")
def forget_note(context: CurrentContext, note_id: int, part: SentenceToForget | None = None) -> Response:
    """Forgets a note, or one `sentence` of it, and returns a `card`."""
    return json_reply({"card": forgetting.forget_note(context, note_id, part.sentence if part else None)})


@router.delete("/forgettings/{forgetting_id}", status_code=204)
def undo_forgetting(context: CurrentContext, forgetting_id: Annotated[int, Path(ge=1, le=LARGEST_ID)]) -> None:
    """Undoes a "forget"."""
    forgetting.undo(context, forgetting_id)


@router.post("/limits/lift", status_code=204)
def lift_limit(context: CurrentContext, lifting: Lifting) -> None:
    """Takes an allergy, a diet or an injury out of the profile. `forget` also forgets that it was said."""
    profile_limits.lift(context, stated.ProfileLimit(lifting.field, lifting.value))
    if lifting.forget:
        forgetting.forget_limit(context, stated.ProfileLimit(lifting.field, lifting.value))


@router.get("/duplicates")
def duplicates(context: Scoped) -> Response:
    """`pairs` of notes that are alike."""
    pairs = likeness.duplicates(context)
    return json_reply(
        {"pairs": [{"a": _shown(context, p.a), "b": _shown(context, p.b), "likeness": p.likeness} for p in pairs]}
    )


@router.post("/notes/{note_id}/merge", status_code=204)
def merge(context: CurrentContext, note_id: int, given: Other) -> None:
    """Merges a note with the `other`, optionally under a new `text`."""
    likeness.merge(context, note_id, given.other, given.text)


@router.post("/notes/{note_id}/keep-apart", status_code=204)
def keep_apart(context: CurrentContext, note_id: int, given: Other) -> None:
    """Marks two notes as different."""
    likeness.keep_apart(context, note_id, given.other)


@router.get("/graph")
def read_graph(context: Scoped) -> Response:
    """The graph's `nodes` and `links`."""
    return json_reply(graph.drawn(context))


@router.get("/graph/notes")
def notes_behind(context: Scoped, key: str, limit: PageSize = 30) -> Response:
    """The `notes` behind the node `key`."""
    wanted = set(words.terms(key))
    found = graph.notes_behind(context, key, limit)
    return json_reply({"notes": [_shown(context, note, snippet=words.snippet(note.text, wanted)) for note in found]})


@router.get("/review")
def review_queue(context: Scoped) -> Response:
    """The `notes` that are due for review."""
    return json_reply({"notes": [_shown(context, note) for note in review.due(context)]})


@router.post("/notes/{note_id}/review")
def grade(context: CurrentContext, note_id: int, given: Grade) -> Response:
    """Grades a review from 0 to 5, and returns the new schedule."""
    return json_reply(review.grade(context, note_id, given.quality))
