"""Reads an upload, a single file or a zip, into entries that the rules have already been over."""

import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from zoneinfo import ZoneInfo

from core.errors import Problem, TooLarge
from core.files import Skipped, check_row_count, decode, open_zip, read_json
from core.limits import MB, Limits
from core.wording import shorten
from features.journal.logic.entry import NO_TEXT, YEARS, Arrival, clean_text, fingerprint, read_entry, with_fields
from features.journal.logic.export import restored
from features.journal.logic.feelings import moods_named
from features.journal.logic.readers import found as dates
from features.journal.logic.readers.apple import is_apple_page, read_apple_page
from features.journal.logic.readers.attachments import PhotoFinder, with_links
from features.journal.logic.readers.found import FoundEntry
from features.journal.logic.readers.pages import read_page
from features.journal.logic.readers.records import read_records
from features.journal.logic.readers.tables import read_table

SUFFIXES = {".json", ".csv", ".tsv", ".md", ".markdown", ".txt", ".journal", ".jrnl"}
MAX_FILE_BYTES = 400 * MB
FORMATS = (
    "LifeOS reads the exports of Day One, Apple Journal, Journey, Daylio (CSV), Google Keep and jrnl, and Markdown."
)
_LOGSEQ_COPIES = re.compile(r"(?:^|/)logseq/(?:bak|version-files)/")
ReadProgress = Callable[[float, str], None]


def read_upload(
    path: Path, name: str, home: ZoneInfo, date_order: str, limits: Limits, progress: ReadProgress
) -> tuple[list[Arrival], list[Skipped]]:
    parts: list[tuple[str, FoundEntry | Skipped]] = []
    is_zip = zipfile.is_zipfile(path)
    for part in _read_zip(path, limits, progress) if is_zip else _read_single(path, name, limits):
        parts.append(part)
        check_row_count(len(parts), limits)
    written = [part.when for _, part in parts if isinstance(part, FoundEntry) and isinstance(part.when, str)]
    day_first = dates.is_day_first(written, date_order)
    finder = PhotoFinder(_members(path, limits) if is_zip else [], limits.entry_photos)
    arrivals, skipped = [], []
    for done, (member, found) in enumerate(parts):
        if done % 200 == 0:
            progress(0.2 + 0.3 * done / len(parts), f"Reading entry {done + 1:,} of {len(parts):,}")
        result = found if isinstance(found, Skipped) else _arrival(found, member, finder, home, day_first, limits)
        if isinstance(result, Arrival):
            arrivals.append(result)
        else:
            skipped.append(Skipped(result.line, f"{member}: {result.reason}" if member else result.reason))
    return arrivals, [*finder.report(), *skipped] if parts else [
        Skipped(None, f"This file holds no entries. {FORMATS}")
    ]


def _read_single(path: Path, name: str, limits: Limits) -> Iterator[tuple[str, FoundEntry | Skipped]]:
    if name.lower().endswith(".zip"):
        raise Problem("This zip is damaged or incomplete. Export it again.")
    _check_size(path.stat().st_size)
    return (("", part) for part in _read_file(path.read_bytes(), name, limits))


def _members(path: Path, limits: Limits) -> list[zipfile.ZipInfo]:
    with open_zip(path, limits) as archive:
        return [member for member in archive.infolist() if not _is_hidden(PurePosixPath(member.filename))]


def _read_zip(path: Path, limits: Limits, progress: ReadProgress) -> Iterator[tuple[str, FoundEntry | Skipped]]:
    with open_zip(path, limits) as archive:
        members = [member for member in archive.infolist() if _may_hold_entries(PurePosixPath(member.filename))]
        for done, member in enumerate(members):
            if done % 200 == 0:
                progress(0.2 * done / len(members), "Opening the zip")
            name = member.filename
            try:
                _check_size(member.file_size)
                yield from ((name, part) for part in _read_file(archive.read(member), name, limits))
            except Problem as problem:
                yield name, Skipped(None, str(problem))
            except zipfile.BadZipFile:
                yield name, Skipped(None, "This file is damaged.")


def _is_hidden(path: PurePosixPath) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return hidden or bool(_LOGSEQ_COPIES.search(path.as_posix()))


def _may_hold_entries(path: PurePosixPath) -> bool:
    if _is_hidden(path) or path.name == "Labels.txt":  # Keep's list of labels
        return False
    if path.parent.name == "Resources" and path.suffix == ".json":  # about Apple Journal's attachments
        return False
    if path.suffix.lower() == ".html":  # Apple Journal's entries. Keep's pages only repeat its JSON.
        return path.parent.name == "Entries" or bool(re.match(r"\d{4}-\d\d-\d\d(?:_|\.html)", path.name))
    return path.suffix.lower() in SUFFIXES


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(f"This file holds more than {MAX_FILE_BYTES // MB} MB of text. Export it in parts.")


def _read_file(data: bytes, name: str, limits: Limits) -> Iterator[FoundEntry | Skipped]:
    text = decode(data).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    suffix = PurePosixPath(name).suffix.lower()
    if not text.strip():
        return iter([Skipped(None, "This file is empty.")])
    if text.count("\0") > 1 + len(text) / 100 or text.startswith(("%PDF", "gAAAAA")):
        raise Problem(f"This file is not plain text, or is encrypted. {FORMATS}")
    if is_apple_page(text):
        return read_apple_page(text, name)
    if suffix in (".html", ".htm"):
        raise Problem(f"This web page is no entry of Apple Journal. {FORMATS}")
    if suffix == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return read_records(read_json(text, limits))
    if suffix in (".csv", ".tsv") or re.match(r'\s*"?(?:full_date|year\W+date)', text):
        return read_table(text, limits)
    return (part if isinstance(part, Skipped) else with_links(part) for part in read_page(text, name, limits))


def _arrival(
    found: FoundEntry, page: str, finder: PhotoFinder, home: ZoneInfo, day_first: bool, limits: Limits
) -> Arrival | Skipped:
    moment = dates.read_date(found.when, day_first) if isinstance(found.when, str) else found.when
    if moment is None or moment.year not in YEARS:
        return Skipped(found.line, f"“{shorten(clean_text(str(found.when)), 40)}” is not a date that LifeOS can read.")
    whole = clean_text(found.text) or NO_TEXT
    if len(whole) > limits.text_chars:
        return Skipped(found.line, f"The entry of {moment:%Y-%m-%d} is longer than {limits.text_chars:,} characters.")
    words, photos = finder.take(found, page)
    text = clean_text(words) or ("" if photos else NO_TEXT)
    tags = [clean_text(tag) for tag in found.tags]
    entry, items = read_entry(dates.local_time(moment, found.zone, home), text, tags)
    read = Arrival(entry, items, fingerprint(moment, whole), photos=photos)
    if found.saved:
        return restored(read, found.saved)
    given = {"title": shorten(clean_text(found.title), 200), "moods": moods_named(found.moods)}
    entry = with_fields(entry, {name: value for name, value in given.items() if value}, "user")
    return replace(read, entry=entry, stand_ins=[each for each in (whole, NO_TEXT) if photos and each != text])
