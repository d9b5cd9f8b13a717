"""An entry, and all that rules work out from its text."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from features.journal.logic import moods, prose, tidying
from features.journal.logic.items import ListItem, with_ticks
from features.journal.logic.mood_reading import find_moods
from features.journal.logic.photo import Photo, ZippedPhoto
from features.journal.logic.quoting import gist, own_words
from features.journal.logic.tags import clean_tag, read_tags
from features.journal.logic.topics import find_topics
from features.journal.logic.vocabulary import EntryClassifiers

CORRECTABLE = ("title", "enhanced", "summary", "moods")
MAX_NAMES = 12
PHOTO_TITLE, NO_TEXT = "Photo", "(No text)"
YEARS = range(1900, 2200)


@dataclass(frozen=True)
class Entry:
    """`text` is the raw text, which only the user changes. `at` is midnight when the time is not known."""

    at: datetime
    text: str
    title: str
    enhanced: str
    summary: str
    moods: list[str]
    mood_score: float | None
    """From -1 to 1. None when the entry shows no mood, so that a shopping list does not count as an even day."""
    tags: list[str]
    topics: list[str]
    """The rules' topics and the names in the text."""
    made_by: dict[str, str] = field(default_factory=dict)
    """`user` or `model`, for each of `CORRECTABLE` that is not the rules' own."""
    model_tags: list[str] = field(default_factory=list)
    read_by_model: bool = False
    id: int = 0
    photos: list[Photo] = field(default_factory=list)
    """With any, `text` may be empty."""


@dataclass(frozen=True)
class Arrival:
    """`origin` stands for the entry as its file had it, whatever the time zone and whatever is edited later."""

    entry: Entry
    items: list[ListItem]
    origin: str
    exported: Mapping[str, str] = field(default_factory=dict)
    """From LifeOS's own export: a checksum of each field as it was written there."""
    edited: Sequence[str] = ()
    """Those fields that were changed in the file since."""
    photos: Sequence[ZippedPhoto] = ()
    stand_ins: Sequence[str] = ()
    """The texts that an import without those photos stored, with placeholders or links where they belong."""


def clean_text(text: str) -> str:
    """With plain line ends, and without what can be neither stored nor shown."""
    whole = text.encode("utf-8", "replace").decode()
    return whole.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").replace("\ufeff", "").strip()


def fingerprint(at: datetime, text: str) -> str:
    return hashlib.blake2b(f"{at.isoformat()} {' '.join(text.split())}".encode(), digest_size=12).hexdigest()


def clean_tags(tags: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(clean_tag, tags))))


def read_entry(
    at: datetime, text: str, tags: Sequence[str] = (), classifiers: EntryClassifiers | None = None
) -> tuple[Entry, list[ListItem]]:
    """With no classifiers it is quick, and finds only the moods and to-dos that the text spells out."""
    enhanced, felt = tidying.tidy(text), find_moods(own_words(text), classifiers.moods if classifiers else None)
    found, items = read_tags(own_words(enhanced), classifiers.todos if classifiers else None)
    entry = Entry(
        at,
        text,
        tidying.make_title(gist(enhanced)) if text else PHOTO_TITLE,
        enhanced,
        tidying.make_summary(gist(enhanced)),
        felt or [moods.NEUTRAL],
        moods.score(felt) if felt else None,
        clean_tags([*found, *tags]),
        [*find_topics(text), *prose.names(text)[:MAX_NAMES]],
    )
    return entry, items


def with_fields(entry: Entry, values: Mapping[str, Any], maker: str) -> Entry:
    """Set some of `CORRECTABLE`. The model never replaces what the user wrote."""
    given = {name: value for name, value in values.items() if maker == "user" or entry.made_by.get(name) != "user"}
    score = moods.score(given["moods"]) if "moods" in given else entry.mood_score
    return replace(entry, **given, mood_score=score, made_by=entry.made_by | dict.fromkeys(given, maker))


def without_fields(entry: Entry, names: Sequence[str], classifiers: EntryClassifiers | None = None) -> Entry:
    """Hand some of `CORRECTABLE` back to the rules."""
    plain, _ = read_entry(entry.at, entry.text, classifiers=classifiers)
    restored = {name: getattr(plain, name) for name in [*names, *(["mood_score"] if "moods" in names else [])]}
    return replace(entry, **restored, made_by={name: by for name, by in entry.made_by.items() if name not in names})


def rewritten(
    entry: Entry, had: Sequence[ListItem], text: str, classifiers: EntryClassifiers | None = None
) -> tuple[Entry, list[ListItem]]:
    """The entry with a new raw text. The user's corrections and ticks stay, as do the tags they added or took off."""
    tags, written = read_tags(own_words(tidying.tidy(entry.text)))
    before = {*tags, "todo"} if _has_todos(had) else set(tags) - {"todo"}
    new, items = read_entry(entry.at, text, [tag for tag in entry.tags if tag not in before], classifiers)
    new = replace(new, id=entry.id, photos=entry.photos)
    new = replace(new, tags=[tag for tag in new.tags if tag in entry.tags or tag not in before])
    corrected = {name: getattr(entry, name) for name, by in entry.made_by.items() if by == "user"}
    return with_fields(new, corrected, "user"), with_ticks(items, had, new.enhanced, written)


def reread(
    entry: Entry, had: Sequence[ListItem], fresh: Entry, found: Sequence[ListItem]
) -> tuple[Entry, list[ListItem]]:
    """The entry with the title, moods and to-dos of a `fresh` reading of its text, where the user has not set them."""
    items = with_ticks(found, had, fresh.enhanced)
    if _has_todos(items) != _has_todos(had):
        others = [tag for tag in entry.tags if tag != "todo"]
        entry = replace(entry, tags=["todo", *others] if _has_todos(items) else others)
    if "title" not in entry.made_by:
        entry = replace(entry, title=fresh.title)
    maker = entry.made_by.get("moods")
    if maker is None or (maker == "model" and moods.agree(entry.moods, fresh.moods) != entry.moods):
        entry = with_moods_of(entry, fresh)
    return entry, items


def with_moods_of(entry: Entry, fresh: Entry) -> Entry:
    made_by = {name: by for name, by in entry.made_by.items() if name != "moods"}
    return replace(entry, moods=fresh.moods, mood_score=fresh.mood_score, made_by=made_by)


def _has_todos(items: Sequence[ListItem]) -> bool:
    return any(item.kind == "todo" for item in items)
