"""Entries, drafts, lists, insights, import and export."""

from datetime import date, datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from api.common import CurrentLife, Limit, download, json_reply
from api.uploads import Upload, upload
from common.errors import Problem
from features.journal import moods
from features.journal.entry import clean_text
from features.journal.tags import ItemState, ListName, clean_tag
from panels.journal import enrichment, entries, insights, lists, offers, tools, transfer
from store.journal import entries as stored
from store.journal import lists as stored_lists
from store.journal import patterns, unfinished

router = APIRouter()
MAX_SEARCH_WORDS = 12


def _known_mood(mood: str) -> str:
    if mood not in moods.SCORES:
        raise ValueError(f"choose among {', '.join(moods.SCORES)}")
    return mood


DraftKey = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,60}$")]
DraftKeys = Annotated[list[DraftKey], Field(max_length=100)]


class NewEntry(BaseModel):
    text: str
    at: datetime | None = None
    drafts: DraftKeys = []


class Changes(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    at: datetime | None = None
    title: str | None = Field(None, max_length=200)
    enhanced: str | None = None
    summary: str | None = None
    tags: list[str] | None = Field(None, max_length=200)
    moods: list[Annotated[str, AfterValidator(_known_mood)]] | None = Field(None, max_length=moods.MAX_MOODS)


class Draft(BaseModel):
    text: str
    key: DraftKey = "draft"
    replaces: DraftKeys = []


class Settled(BaseModel):
    kind: Literal["meal", "workout"]
    text: str = Field(max_length=offers.READ_CHARS)


class MoodQuestion(BaseModel):
    id: int | None = None
    text: str | None = None


@router.post("/api/entries/create-and-process")
def create_entry(life: CurrentLife, new: NewEntry) -> Response:
    return json_reply(entries.described(life, entries.create(life, new.text, new.at, new.drafts)))


@router.get("/api/entries")
def list_entries(
    life: CurrentLife,
    limit: Limit = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    q: Annotated[str, Query(max_length=500)] = "",
    tag: str = "",
    day: date | None = None,
    pattern: int | None = None,
) -> Response:
    with life.workspace.read() as db:
        behind = (
            None if pattern is None else [n for p in patterns.stored(db) if p["id"] == pattern for n in p["entries"]]
        )
        words = clean_text(q).split()[:MAX_SEARCH_WORDS]
        wanted = stored.Filter(insights.whole_days(day, day) if day else None, clean_tag(tag), words, behind)
        found = stored.find(db, wanted, limit, offset)
        total = len(found) if len(found) < limit and not offset else stored.count(db, wanted)
    if related := bool(words) and not (total or tag or day or pattern):
        found = [entry for entry, _ in tools.matches(life, q)]
    return json_reply({"entries": found, "total": total or len(found), "related": related})


@router.post("/api/entries/analyze-mood")
def analyse_mood(life: CurrentLife, asked: MoodQuestion) -> Response:
    if asked.id is not None:
        entry = enrichment.analyse_mood(life, asked.id)
        return json_reply({"moods": entry.moods, "mood_score": entry.mood_score})
    if asked.text is None:
        raise Problem("Give an entry's id, or a text.")
    found = moods.find_moods(entries.checked_text(life, asked.text))
    return json_reply({"moods": found or [moods.NEUTRAL], "mood_score": moods.score(found) if found else None})


@router.post("/api/entries/enrich")
def enrich(life: CurrentLife, entry_id: Annotated[int | None, Body(embed=True, alias="id")] = None) -> Response:
    return json_reply({"queued": enrichment.queue(life, None if entry_id is None else [entry_id])})


@router.get("/api/entries/{entry_id}")
def read_entry(life: CurrentLife, entry_id: int) -> Response:
    return json_reply(entries.described(life, entries.get(life, entry_id)))


@router.patch("/api/entries/{entry_id}")
def change_entry(life: CurrentLife, entry_id: int, changes: Changes) -> Response:
    return json_reply(entries.described(life, entries.change(life, entry_id, changes.model_dump(exclude_none=True))))


@router.delete("/api/entries/{entry_id}", status_code=204)
def delete_entry(life: CurrentLife, entry_id: int) -> None:
    entries.delete(life, entry_id)


@router.get("/api/entries/{entry_id}/offers")
def list_offers(life: CurrentLife, entry_id: int) -> Response:
    return json_reply({"offers": offers.open_offers(life, entry_id)})


@router.post("/api/entries/{entry_id}/offers", status_code=204)
def settle_offer(life: CurrentLife, entry_id: int, offer: Settled) -> None:
    offers.settle(life, entry_id, offer.kind, offer.text)


@router.post("/api/drafts/save")
def save_draft(life: CurrentLife, draft: Draft) -> Response:
    """An empty text deletes the draft."""
    blank = not entries.checked_text(life, draft.text)
    with life.workspace.write() as db:
        unfinished.drop_drafts(db, [draft.key, *draft.replaces])
        if not blank:
            unfinished.save_draft(db, draft.key, draft.text.encode(errors="replace").decode(), life.now)
    return json_reply({"key": draft.key})


@router.get("/api/drafts")
def list_drafts(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        return json_reply({"drafts": unfinished.drafts(db)})


@router.get("/api/journal")
def vocabulary(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        return json_reply({"tags": stored.tag_counts(db), "moods": moods.SCORES, "unread": len(stored.unread(db))})


@router.get("/api/journal/items")
def list_items(life: CurrentLife, kind: ListName = "todo", state: ItemState = "open", limit: Limit = 100) -> Response:
    with life.workspace.read() as db:
        return json_reply(
            {"items": stored_lists.newest(db, kind, state, limit), "total": stored_lists.count(db, kind, state)}
        )


@router.patch("/api/journal/items/{item_id}")
def tick_item(life: CurrentLife, item_id: int, state: Annotated[ItemState, Body(embed=True)]) -> Response:
    return json_reply(lists.set_state(life, item_id, state))


@router.get("/api/journal/insights")
def read_insights(life: CurrentLife) -> Response:
    return json_reply(insights.overview(life))


@router.get("/api/journal/calendar")
def read_calendar(life: CurrentLife, month: date | None = None) -> Response:
    return json_reply({"days": insights.month_days(life, month or life.today)})


@router.post("/api/patterns/analyze")
def analyse_patterns(life: CurrentLife) -> Response:
    with life.workspace.pinned():
        return json_reply({"patterns": insights.analyse(life)})


@router.get("/api/patterns")
def list_patterns(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        return json_reply({"patterns": patterns.stored(db)})


@router.post("/upload/journal")
def import_journal(life: CurrentLife, file: Annotated[Upload, upload("journal_bytes")]) -> Response:
    order, with_model = file.fields.get("date_order", ""), file.fields.get("enrich") in ("yes", "true")
    return json_reply(transfer.import_file(life, file.path, file.name, order, with_model, file.cancel))


@router.get("/api/journal/export")
def export_journal(life: CurrentLife) -> Response:
    return download(transfer.export(life), f"journal-{life.today}.zip", "application/zip")
