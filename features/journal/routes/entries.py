"""Entries, drafts, lists, insights, import and export."""

from datetime import date, datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from core.errors import Problem
from features.journal.logic import moods
from features.journal.logic.entry import clean_text
from features.journal.logic.items import ItemState, ListName
from features.journal.logic.tags import clean_tag
from features.journal.services import (
    classifying,
    editing,
    enrichment,
    exporting,
    importing,
    insights,
    lists,
    offers,
    questions,
)
from features.journal.sql import entries as stored
from features.journal.sql import lists as stored_lists
from features.journal.sql import patterns, unfinished
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, PageSize, download, json_reply

router = APIRouter()
MAX_SEARCH_WORDS = 12


def _known_mood(mood: str) -> str:
    if mood not in moods.SCORES:
        raise ValueError(f"choose among {', '.join(moods.SCORES)}")
    return mood


DraftKey = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,60}$")]
DraftKeys = Annotated[list[DraftKey], Field(max_length=100)]


class NewEntry(BaseModel):
    text: str = ""
    at: datetime | None = None
    drafts: DraftKeys = []
    photos: list[int] = Field([], max_length=1000)


class EntryChanges(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    at: datetime | None = None
    title: str | None = Field(None, max_length=200)
    enhanced: str | None = None
    summary: str | None = None
    tags: list[str] | None = Field(None, max_length=200)
    moods: list[Annotated[str, AfterValidator(_known_mood)]] | None = Field(None, max_length=moods.MAX_MOODS)


class EntryDraft(BaseModel):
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
def create_entry(context: CurrentContext, new: NewEntry) -> Response:
    """Saves an entry with the draft `photos`, and deletes the `drafts` of those keys. Returns it with `suggested_tags`,
    `items` and `jobs`.
    """
    return json_reply(editing.described(context, editing.create(context, new.text, new.at, new.drafts, new.photos)))


@router.get("/api/entries")
def list_entries(
    context: CurrentContext,
    limit: PageSize = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    q: Annotated[str, Query(max_length=500)] = "",
    tag: str = "",
    day: date | None = None,
    pattern: int | None = None,
) -> Response:
    """`entries`, newest first, `total`, and `related`, which is true when they match `q` only in meaning."""
    with context.workspace.read() as db:
        behind = (
            None if pattern is None else [n for p in patterns.stored(db) if p["id"] == pattern for n in p["entries"]]
        )
        words = clean_text(q).split()[:MAX_SEARCH_WORDS]
        wanted = stored.EntryFilter(insights.whole_days(day, day) if day else None, clean_tag(tag), words, behind)
        found = stored.find(db, wanted, limit, offset)
        total = len(found) if len(found) < limit and not offset else stored.count(db, wanted)
    if related := bool(words) and not (total or tag or day or pattern):
        found = [entry for entry, _ in questions.matches(context, q)]
    return json_reply({"entries": found, "total": total or len(found), "related": related})


@router.post("/api/entries/analyze-mood")
def analyse_mood(context: CurrentContext, asked: MoodQuestion) -> Response:
    """The `moods` and `mood_score` of an entry, or of a `text`, which is read without the chat model."""
    if asked.id is not None:
        entry = enrichment.analyse_mood(context, asked.id)
        return json_reply({"moods": entry.moods, "mood_score": entry.mood_score})
    if asked.text is None:
        raise Problem("Give an entry's id, or a text.")
    found = classifying.moods_of(context, editing.checked_text(context, asked.text))
    return json_reply({"moods": found or [moods.NEUTRAL], "mood_score": moods.score(found) if found else None})


@router.post("/api/entries/enrich")
def enrich(context: CurrentContext, entry_id: Annotated[int | None, Body(embed=True, alias="id")] = None) -> Response:
    """Queues the model's reading of one entry, or of all unread ones. Returns `queued`."""
    return json_reply({"queued": enrichment.queue(context, None if entry_id is None else [entry_id])})


@router.get("/api/entries/{entry_id}")
def read_entry(context: CurrentContext, entry_id: int) -> Response:
    """One entry."""
    return json_reply(editing.described(context, editing.get(context, entry_id)))


@router.patch("/api/entries/{entry_id}")
def change_entry(context: CurrentContext, entry_id: int, changes: EntryChanges) -> Response:
    """Changes the fields that are given."""
    return json_reply(
        editing.described(context, editing.change(context, entry_id, changes.model_dump(exclude_none=True)))
    )


@router.delete("/api/entries/{entry_id}", status_code=204)
def delete_entry(context: CurrentContext, entry_id: int) -> None:
    """Deletes an entry."""
    editing.delete(context, entry_id)


@router.get("/api/entries/{entry_id}/offers")
def list_offers(context: CurrentContext, entry_id: int) -> Response:
    """The meals and workouts that it mentions, as `offers`: `kind`, `text`, and the `path` that logs one."""
    return json_reply({"offers": offers.open_offers(context, entry_id)})


@router.post("/api/entries/{entry_id}/offers", status_code=204)
def settle_offer(context: CurrentContext, entry_id: int, offer: Settled) -> None:
    """Stops an offer from being made again."""
    offers.settle(context, entry_id, offer.kind, offer.text)


@router.post("/api/drafts/save")
def save_draft(context: CurrentContext, draft: EntryDraft) -> Response:
    """Saves a draft, and deletes those that it `replaces`. An empty text deletes the draft."""
    blank = not editing.checked_text(context, draft.text)
    with context.workspace.write() as db:
        unfinished.drop_drafts(db, [draft.key, *draft.replaces])
        if not blank:
            unfinished.save_draft(db, draft.key, draft.text.encode(errors="replace").decode(), context.now)
    return json_reply({"key": draft.key})


@router.get("/api/drafts")
def list_drafts(context: CurrentContext) -> Response:
    """The saved `drafts`."""
    with context.workspace.read() as db:
        return json_reply({"drafts": unfinished.drafts(db)})


@router.get("/api/journal")
def vocabulary(context: CurrentContext) -> Response:
    """`tags` with counts, `moods` with scores, and the number of `unread` entries."""
    with context.workspace.read() as db:
        return json_reply({"tags": stored.tag_counts(db), "moods": moods.SCORES, "unread": len(stored.unread(db))})


@router.get("/api/journal/items")
def list_items(
    context: CurrentContext, kind: ListName = "todo", state: ItemState = "open", limit: PageSize = 100
) -> Response:
    """To-dos or ideas from entries, as `items` and `total`."""
    with context.workspace.read() as db:
        return json_reply(
            {"items": stored_lists.newest(db, kind, state, limit), "total": stored_lists.count(db, kind, state)}
        )


@router.patch("/api/journal/items/{item_id}")
def tick_item(context: CurrentContext, item_id: int, state: Annotated[ItemState, Body(embed=True)]) -> Response:
    """Ticks, dismisses or reopens one."""
    return json_reply(lists.set_state(context, item_id, state))


@router.get("/api/journal/insights")
def read_insights(context: CurrentContext) -> Response:
    """Trends, topics, `patterns` and `on_this_day`."""
    return json_reply(insights.overview(context))


@router.get("/api/journal/lately")
def read_lately(context: CurrentContext) -> Response:
    """The moods and streak of the latest four weeks."""
    return json_reply(insights.lately(context))


@router.get("/api/journal/calendar")
def read_calendar(context: CurrentContext, month: date | None = None) -> Response:
    """The `days` of a `month`, which is any date in it."""
    return json_reply({"days": insights.month_days(context, month or context.today)})


@router.post("/api/patterns/analyze")
def analyse_patterns(context: CurrentContext) -> Response:
    """Finds the `patterns` anew."""
    with context.workspace.pinned():
        return json_reply({"patterns": insights.analyse(context)})


@router.get("/api/patterns")
def list_patterns(context: CurrentContext) -> Response:
    """The stored `patterns`: `kind`, `title`, `detail`, `confidence`, `frequency`, `entries`."""
    with context.workspace.read() as db:
        return json_reply({"patterns": patterns.stored(db)})


@router.post("/upload/journal")
def import_journal(context: CurrentContext, file: Annotated[Upload, upload("journal_bytes")]) -> Response:
    """Imports an export, with an optional `date_order` (`day`, `month`) and `enrich=yes`. Returns `imported`,
    `duplicates` and `skipped`.
    """
    order, with_model = file.fields.get("date_order", ""), file.fields.get("enrich") in ("yes", "true")
    return json_reply(importing.import_file(context, file.path, file.name, order, with_model, file.cancel))


@router.get("/api/journal/export")
def export_journal(context: CurrentContext) -> Response:
    """A zip of Markdown files and photos."""
    return download(exporting.as_zip(context), f"journal-{context.today}.zip", "application/zip")
