"""The JSON exports: Day One, Journey, Google Keep and jrnl."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from core.files import Skipped
from features.journal.logic.readers.attachments import CUT, kind_of
from features.journal.logic.readers.found import Attachment, AttachmentKind, FoundEntry
from features.journal.logic.readers.markup import from_html

JsonRecord = dict[str, Any]
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LIKELY_SECONDS = range(10**8, 2**32)
_ATTACHMENT = re.compile(r"!\[[^\]\n]{0,200}\]\(dayone-moment:/(\w*)/([^)\n]{0,200})\)")
_DAY_ONE_KINDS: dict[str, AttachmentKind] = {
    "photo": "photo",
    "video": "video",
    "audio": "recording",
    "pdfAttachment": "other file",
}
_JOURNEY_MOODS = {0.25: "miserable", 0.75: "sad", 1: "neutral", 1.25: "happy", 1.75: "excited"}


def read_records(document: object) -> Iterator[FoundEntry | Skipped]:
    records = document.get("entries", [document]) if isinstance(document, dict) else document
    if not isinstance(records, list):
        records = [records]
    for number, record in enumerate(records, 1):
        which = f"Entry {number}" if len(records) > 1 else "This"
        keys = record.keys() if isinstance(record, dict) else set()
        try:
            if "creationDate" in keys:
                yield read_day_one(record)
            elif keys & {"date_journal", "dateOfJournal"}:
                yield _journey(record)
            elif keys & {"createdTimestampUsec", "userEditedTimestampUsec"}:
                yield Skipped(None, "This note is in the trash.") if record.get("isTrashed") else _keep(record)
            elif "date" in keys and keys & {"title", "body"}:
                yield _jrnl(record)
            else:
                yield Skipped(None, f"{which} is not an entry of Day One, Journey, Google Keep or jrnl.")
        except (TypeError, ValueError, KeyError, AttributeError, OverflowError, RecursionError):
            yield Skipped(None, f"{which} has a damaged field.")


def _placeholder(photos: object) -> str:
    return "[Photo]" if photos else ""


def _text(record: JsonRecord, key: str) -> str:
    return str(record.get(key) or "").strip()


def _number(record: JsonRecord, key: str) -> float:
    try:
        return float(_text(record, key))
    except ValueError:
        return 0


def _from_milliseconds(stamp: int) -> datetime:
    """Scripts that write this format may count seconds, which would all fall in early 1970."""
    return _EPOCH + timedelta(milliseconds=stamp * 1000 if stamp in _LIKELY_SECONDS else stamp)


def _tags(record: JsonRecord) -> list[str]:
    return [str(tag) for tag in record.get("tags") or []]


def _listed(record: JsonRecord, key: str) -> list[Any]:
    return record[key] if isinstance(record.get(key), list) else []


def _files(names: Iterable[object]) -> list[Attachment]:
    return [Attachment(kind_of(name) or "other file", [name]) for name in names if isinstance(name, str) and name]


def _unescaped(text: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text).replace("\u200b", "").replace("\u2028", "\n")


def _rich_text(record: JsonRecord) -> str:
    runs = json.loads(record.get("richText") or "{}").get("contents") or []
    return "".join(run.get("text", "") for run in runs).strip()


def _day_one_files(record: JsonRecord) -> list[Attachment]:
    """In the order of the text. An entry lists its files by identifier, and the zip names them by checksum."""
    links = _ATTACHMENT.findall(_text(record, "text"))
    found = {key: Attachment(_DAY_ONE_KINDS.get(word or "photo", "other file"), [f"{key}.jpeg"]) for word, key in links}
    for word, kind in _DAY_ONE_KINDS.items():
        for number, file in enumerate(_listed(record, f"{word}s")):
            if isinstance(file, dict):
                stems = filter(None, [_text(file, "md5"), _text(file, "identifier")])
                names = [f"{stem}.{_text(file, 'type') or 'jpeg'}" for stem in stems]
                found[_text(file, "identifier") or f"{word} {number}"] = Attachment(kind, names or [word])
    return list(found.values())


def read_day_one(record: JsonRecord) -> FoundEntry:
    def placeholder(link: re.Match[str]) -> str:
        return f"[{(link[1] or 'photo').removesuffix('Attachment').capitalize()}]"

    written = _text(record, "text")
    return FoundEntry(
        _text(record, "creationDate"),
        _unescaped(_ATTACHMENT.sub(placeholder, written)) or _rich_text(record) or _placeholder(record.get("photos")),
        zone=_text(record, "timeZone"),
        tags=_tags(record),
        attachments=_day_one_files(record),
        words=_unescaped(_ATTACHMENT.sub(CUT, written)) or _rich_text(record),
    )


def _journey(record: JsonRecord) -> FoundEntry:
    text = _text(record, "text")
    written_as = _text(record, "type").lower()
    if written_as == "html" or (written_as != "markdown" and text.startswith("<p")):
        text = from_html(text)
    mood = _JOURNEY_MOODS.get(_number(record, "sentiment"))
    return FoundEntry(
        _text(record, "dateOfJournal") or _from_milliseconds(int(record["date_journal"])),
        text or _placeholder(record.get("photos")),
        zone=_text(record, "timezone"),
        tags=_tags(record),
        moods=[mood] if mood else [],
        attachments=_files([*_listed(record, "photos"), *_listed(record, "attachments")]),
        words=text,
    )


def _keep(record: JsonRecord) -> FoundEntry:
    boxes = [item for item in record.get("listContent") or [] if _text(item, "text")]
    checklist = "\n".join(f"- [{'x' if item.get('isChecked') else ' '}] {_text(item, 'text')}" for item in boxes)
    text = "\n\n".join(filter(None, [_text(record, "title"), _text(record, "textContent"), checklist]))
    links = [_text(link, "url") for link in record.get("annotations") or []]
    text = "\n\n".join(filter(None, [text, *(link for link in links if link not in text)]))
    stamp = int(record.get("createdTimestampUsec") or record["userEditedTimestampUsec"])
    return FoundEntry(
        _EPOCH + timedelta(microseconds=stamp),
        text or _placeholder(record.get("attachments")),
        title=_text(record, "title"),
        tags=[_text(label, "name") for label in record.get("labels") or []],
        attachments=_files(file.get("filePath") for file in _listed(record, "attachments") if isinstance(file, dict)),
        words=text,
    )


def _jrnl(record: JsonRecord) -> FoundEntry:
    when = f"{_text(record, 'date')} {_text(record, 'time')}"
    return FoundEntry(when, f"{_text(record, 'title')}\n\n{_text(record, 'body')}", tags=_tags(record))
