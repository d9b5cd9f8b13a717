"""Notes, search, forgetting, the graph, duplicates and review."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import BaseModel, Field

from api.common import CurrentLife, Limit, json_reply
from common.errors import Problem
from features.recall import asking, words
from features.recall import limits as stated
from panels.life import Life
from panels.memory import browsing, forgetting, graph, likeness, limits, review, telling
from store.chats import LARGEST_ID
from store.notes import Kind, Note

router = APIRouter(prefix="/api")
Kinds = Annotated[list[Kind] | None, Query()]


def _in_project(life: CurrentLife, project: int | None = None) -> Life:
    return replace(life, project=project)


Scoped = Annotated[Life, Depends(_in_project)]


class NewNote(BaseModel):
    text: str
    at: Annotated[datetime, Field(ge=datetime(1000, 1, 1), lt=datetime(9000, 1, 1))] | None = None


class NewNotes(BaseModel):
    notes: list[NewNote]


class Telling(BaseModel):
    text: str


class Changes(BaseModel):
    text: str | None = None
    rating: Annotated[int, Field(ge=-3, le=3)] | None = None


class Doomed(BaseModel):
    ids: list[int] = []
    limits: list[stated.Limit] = []


class Part(BaseModel):
    sentence: str | None = None


class Lifting(BaseModel):
    field: stated.Field
    value: str
    forget: bool = False


class Other(BaseModel):
    other: int
    text: str | None = None


class Grade(BaseModel):
    quality: int = Field(ge=0, le=5)


def _shown(life: Life, note: Note, **more: object) -> dict[str, Any]:
    return vars(note) | {"origin": browsing.origin(life, note), "standalone": note.standalone} | more


@router.post("/notes")
def add_notes(life: Scoped, given: NewNotes) -> Response:
    now = life.now
    new = [Note(note.text, life.local(note.at) if note.at else now, project=life.project) for note in given.notes]
    return json_reply({"ids": browsing.add(life, new)})


@router.get("/notes")
def list_notes(life: Scoped, kind: Kinds = None, limit: Limit = 100) -> Response:
    shown = [_shown(life, note) for note in browsing.listed(life, kind or (), limit)]
    return json_reply({"notes": shown, "limits": limits.held(life)})


@router.delete("/notes", status_code=204)
def delete_notes(life: CurrentLife, doomed: Doomed) -> None:
    """Takes back a "remember"."""
    browsing.delete(life, doomed.ids)
    for limit in doomed.limits:
        limits.lift(life, limit)


@router.get("/search")
def search(life: Scoped, q: str, k: Annotated[int, Query(ge=1, le=10_000)] = 10, kind: Kinds = None) -> Response:
    if len(q) > life.limits.message_chars:
        raise Problem(f"A search can hold {life.limits.message_chars:,} characters.")
    found, wanted = life.recall(q, k, kind or ()), set(words.terms(q[: asking.LONGEST_QUERY]))
    results = [
        _shown(life, hit.note, score=hit.score, good=hit.good, snippet=words.snippet(hit.passage, wanted))
        for hit in found.hits
    ]
    return json_reply({"results": results, "weak": found.weak})


@router.post("/remember")
def remember(life: Scoped, told: Telling) -> Response:
    return json_reply({"card": telling.remember(life, told.text).card})


@router.get("/notes/{note_id}")
def read_note(life: CurrentLife, note_id: int) -> Response:
    note = browsing.get(life, note_id)
    earlier = [_shown(life, old, repeat=browsing.repeats(old, note)) for old in browsing.earlier(life, note)]
    related = [_shown(life, pair.b, likeness=pair.likeness) for pair in likeness.related(life, note)]
    return json_reply(_shown(life, note, earlier=earlier, related=related))


@router.patch("/notes/{note_id}")
def change_note(life: CurrentLife, note_id: int, changes: Changes) -> Response:
    with life.workspace.write("notes"):
        if changes.text is not None:
            browsing.reword(life, note_id, changes.text)
        if changes.rating is not None:
            browsing.rate(life, note_id, changes.rating)
    return json_reply(_shown(life, browsing.get(life, note_id)))


@router.post("/notes/{note_id}/forget")
def forget_note(life: CurrentLife, note_id: int, part: Part | None = None) -> Response:
    return json_reply({"card": forgetting.forget_note(life, note_id, part.sentence if part else None)})


@router.delete("/forgettings/{forgetting_id}", status_code=204)
def undo_forgetting(life: CurrentLife, forgetting_id: Annotated[int, Path(ge=1, le=LARGEST_ID)]) -> None:
    forgetting.undo(life, forgetting_id)


@router.post("/limits/lift", status_code=204)
def lift_limit(life: CurrentLife, lifting: Lifting) -> None:
    limits.lift(life, stated.Limit(lifting.field, lifting.value))
    if lifting.forget:
        forgetting.forget_limit(life, stated.Limit(lifting.field, lifting.value))


@router.get("/duplicates")
def duplicates(life: Scoped) -> Response:
    pairs = likeness.duplicates(life)
    return json_reply(
        {"pairs": [{"a": _shown(life, p.a), "b": _shown(life, p.b), "likeness": p.likeness} for p in pairs]}
    )


@router.post("/notes/{note_id}/merge", status_code=204)
def merge(life: CurrentLife, note_id: int, given: Other) -> None:
    likeness.merge(life, note_id, given.other, given.text)


@router.post("/notes/{note_id}/keep-apart", status_code=204)
def keep_apart(life: CurrentLife, note_id: int, given: Other) -> None:
    likeness.keep_apart(life, note_id, given.other)


@router.get("/graph")
def read_graph(life: Scoped) -> Response:
    return json_reply(graph.drawn(life))


@router.get("/graph/notes")
def notes_behind(life: Scoped, key: str, limit: Limit = 30) -> Response:
    wanted = set(words.terms(key))
    found = graph.notes_behind(life, key, limit)
    return json_reply({"notes": [_shown(life, note, snippet=words.snippet(note.text, wanted)) for note in found]})


@router.get("/review")
def review_queue(life: Scoped) -> Response:
    return json_reply({"notes": [_shown(life, note) for note in review.due(life)]})


@router.post("/notes/{note_id}/review")
def grade(life: CurrentLife, note_id: int, given: Grade) -> Response:
    return json_reply(review.grade(life, note_id, given.quality))
