"""The CSV exports: Daylio's, and Day One's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from core.errors import Problem
from core.files import Skipped, read_rows
from core.limits import Limits
from features.journal.logic.feelings import moods_named
from features.journal.logic.readers.found import FoundEntry
from features.journal.logic.readers.markup import from_html
from features.journal.logic.readers.records import read_day_one

_LAYOUTS = ({"fulldate", "mood"}, {"year", "date", "mood"}, {"uuid", "date", "text"})
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_HTML = re.compile(r"<(?:br ?/?|/?(?:b|i|u|s|p|ul|ol|li|strike))>")


def _columns(cells: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]


def read_table(text: str, limits: Limits) -> Iterator[FoundEntry | Skipped]:
    header: list[str] = []
    for line, cells in read_rows(text, limits):
        if any(map(set(_columns(cells)).issuperset, _LAYOUTS)):
            header = _columns(cells)
        elif any(cells[len(header) :]) and header:
            yield Skipped(line, "It has more cells than the header has columns.")
        elif header:
            row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
            yield _daylio(row, line) if "mood" in row else _day_one(row, line)
    if not header:
        raise Problem(
            "This table is not a Daylio export, which has the columns full_date and mood, "
            "or one of Day One, which has uuid, date and text."
        )


def _daylio(row: dict[str, str], line: int) -> FoundEntry:
    activities = [name.strip() for name in row.get("activities", "").split("|") if name.strip()]
    title, note, mood = row.get("notetitle", ""), row.get("note", ""), row["mood"]
    parts = [title, from_html(note) if _HTML.search(note) else note]
    # A mood that the user named themselves would otherwise be lost.
    if not any(parts) or not moods_named([mood]):
        parts.append(" ".join(filter(None, [mood and f"Feeling {mood}.", ", ".join(activities).capitalize()])))
    day = row["fulldate"] if "fulldate" in row else f"{row['date']} {row['year']}"
    when = f"{_plain_day(day)} {_plain_clock(row.get('time', ''))}" if day else ""
    return FoundEntry(when, "\n\n".join(filter(None, parts)), line, title=title, tags=activities, moods=[mood])


def _plain_day(day: str) -> str:
    """A spreadsheet saves a date with a time of midnight, or as its number of days."""
    if re.fullmatch(r"\d{5}(?:[.,]0+)?", day := day.strip()):
        return (_SPREADSHEET_EPOCH + timedelta(int(day[:5]))).isoformat()
    return re.sub(r"(?i)[ T](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)?\s?AM)$", "", day)


def _plain_clock(clock: str) -> str:
    """A spreadsheet saves a time as a share of the day, or on a day of its own."""
    if re.fullmatch(r"0(?:[.,](?:\d|\d{3,}|[6-9]\d))?", clock := clock.strip()):
        minutes = min(round(float(clock.replace(",", ".")) * 24 * 60), 24 * 60 - 1)
        return f"{minutes // 60}:{minutes % 60:02}"
    return re.sub(r"^(?:1899|1900|1970)-\d\d-\d\d[ T]", "", clock)


def _day_one(row: dict[str, str], line: int) -> FoundEntry:
    zone, tags = row.get("timezoneidentifier", ""), row.get("tags", "").split(",")
    record = {"creationDate": row["date"], "text": row["text"], "timeZone": zone, "tags": tags}
    return replace(read_day_one(record), line=line)
