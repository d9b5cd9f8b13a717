"""Every limit and time-out. Each can be set under `limits` in the settings file."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

MB = 1_000_000


def _limit(default: float, meaning: str) -> Any:
    return Field(default, gt=0, description=meaning)


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    json_bytes: int = _limit(20 * MB, "A request that is not an upload")
    statement_bytes: int = _limit(100 * MB, "A bank file")
    flyer_bytes: int = _limit(100 * MB, "A flyer")
    recipe_bytes: int = _limit(20 * MB, "A saved recipe page")
    recipe_zip_bytes: int = _limit(500 * MB, "A recipe app's export, with its pictures")
    workout_bytes: int = _limit(8000 * MB, "A workout export")
    journal_bytes: int = _limit(2000 * MB, "A journal export, photos included")
    photo_bytes: int = _limit(60 * MB, "One photo for the journal")
    calendar_bytes: int = _limit(20 * MB, "An .ics file")
    kind_bytes: int = _limit(10 * MB, "A file, or its two ends, sent to learn its kind")
    audio_bytes: int = _limit(100 * MB, "A recording")
    backup_bytes: int = _limit(4000 * MB, "A backup to restore")
    unzipped_bytes: int = _limit(16000 * MB, "What LifeOS unpacks from one zip")
    zip_members: int = _limit(200_000, "Files in one zip")
    rows: int = _limit(1_000_000, "Rows or records in one import")
    columns: int = _limit(1000, "Columns of a table")
    flyer_pages: int = _limit(60, "Flyer pages read in one go")
    flyer_page_lines: int = _limit(3000, "Lines of text on one flyer page")
    flyer_page_prices: int = _limit(300, "Prices on one flyer page")
    pasted_prices: int = _limit(2000, "Prices in a pasted flyer")
    recipes: int = _limit(2000, "Recipes in one import")
    nesting: int = _limit(100, "Levels of nesting in an imported JSON file or in front matter")
    image_pixels: int = _limit(110_000_000, "Pixels in one picture")
    entry_photos: int = _limit(50, "Photos in one journal entry")
    audio_minutes: int = _limit(120, "Length of a recording")
    message_chars: int = _limit(8_000, "A chat message or a search")
    text_chars: int = _limit(200_000, "A journal entry, a note or a pasted flyer")
    parse_seconds: float = _limit(120, "How long a file reader may run with no sign of progress")
    parse_memory_bytes: int = _limit(3000 * MB, "Memory of the process that reads a file")
    worker_idle_seconds: float = _limit(600, "How long that process stays warm")
    context_tokens: int = _limit(4096, "The chat model's context")
    answer_tokens: int = _limit(512, "The longest answer")
    state_cache_bytes: int = _limit(1000 * MB, "Saved model states, over all workspaces")
    model_queue: int = _limit(16, "People waiting for the model; later ones get the card alone")
    remote_seconds: float = _limit(60, "How long a remote model or vector server may stay silent")
    remote_query_seconds: int = _limit(2, "The same for a search, which then goes by words alone")
    job_retries: int = _limit(3, "Retries of a background job")
    job_backoff_seconds: float = _limit(5, "Wait before a job's first retry; it doubles each time")
    undo_minutes: float = _limit(10, "How long a delete or an edit can be undone, and the old text is kept for that")
    undo_seconds: float = _limit(30, "How long a forgotten thing can be brought back")
    code_seconds: float = _limit(600, "One run of code mode")
    backups_kept: int = _limit(7, "Daily backups")
    login_attempts: int = _limit(5, "Wrong passwords before a pause")
    login_pause_seconds: float = _limit(300, "That pause")
    login_days: int = _limit(30, "How long a login lasts")
    visitors: int = _limit(100, "Demo visitors at once")
    visitors_per_client: int = _limit(5, "Seats for one address, once half of all are taken")
    visitor_turn_seconds: float = _limit(10, "How long a visitor's file keeps a reader that someone else waits for")
    visitor_idle_seconds: float = _limit(3600, "Idle time before a visitor's workspace is erased")
    visitor_disk_bytes: int = _limit(50 * MB, "Disk for one visitor")
    visitor_uploads_per_minute: int = _limit(10, "Uploads by one visitor")
