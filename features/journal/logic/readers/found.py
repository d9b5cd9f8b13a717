"""What a format's reader yields, and how its dates become local times."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, tzinfo
from typing import Any, Literal
from zoneinfo import ZoneInfo

from dateutil import parser

from core.dates import day_and_clock
from core.errors import Ambiguous, Option

AttachmentKind = Literal["photo", "video", "recording", "other file"]
_NUMERIC = re.compile(r"(?<![\d./-])(\d{1,2})[./-](\d{1,2})[./-](?:\d{4}|\d\d)(?!\d)")


@dataclass(frozen=True)
class Attachment:
    kind: AttachmentKind
    names: Sequence[str]
    """The paths that its file may have, the likeliest first."""
    link: str = ""
    """What stands for it in the text, and stays there unless the file is found."""
    caption: str = ""


@dataclass(frozen=True)
class FoundEntry:
    """One entry as its file has it. `when` is a moment, or a date as written."""

    when: datetime | str
    text: str
    line: int | None = None
    zone: str = ""
    """Where it was written, if the file says."""
    title: str = ""
    tags: Sequence[str] = ()
    moods: Sequence[str] = ()
    saved: dict[str, Any] = field(default_factory=dict)
    """The front matter of LifeOS's own export."""
    attachments: Sequence[Attachment] = ()
    words: str | None = None
    """What to store, where `text` has placeholders such as [Photo]. Those stay part of the entry's identity."""


def is_day_first(written: Sequence[str], answer: str) -> bool:
    """How an upload's dates such as 03/04/2024 are meant. Raises `Ambiguous` if none of them shows it."""
    numeric = [match for text in written if (match := _NUMERIC.search(text))]
    if answer in ("day", "month"):
        return answer == "day"
    days_first = any(int(match[1]) > 12 or "." in match[0] for match in numeric)
    months_first = any(int(match[2]) > 12 for match in numeric)
    unclear = next((m[0] for m in numeric if int(m[1]) != int(m[2]) and max(int(m[1]), int(m[2])) <= 12), None)
    if unclear and days_first == months_first:
        options = [Option("day", "The day comes first"), Option("month", "The month comes first")]
        raise Ambiguous(f"Does the day or the month come first in the date {unclear}?", "date_order", options)
    return days_first


def read_date(written: str, day_first: bool = False) -> datetime | None:
    """None unless it names a year, a month and a day."""
    if len(written := written.strip()) > 80:
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    written = re.sub(r"(?<=\s)(\d{1,2})\.(\d\d)$", r"\1:\2", written)  # Finnish and Danish clocks
    day_first = day_first and bool(_NUMERIC.search(written))
    with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        one, other = (parser.parse(written, default=datetime(2000 + n, n, n), dayfirst=day_first) for n in (1, 3))
        return one if one.date() == other.date() else None
    days, clock = day_and_clock(written)  # in other languages
    day = days.get("dmy" if day_first else "mdy")
    return datetime.combine(date.fromordinal(day), clock or time()) if day and not written.isdigit() else None


def local_time(moment: datetime, written_in: str, home: ZoneInfo) -> datetime:
    """The writer's wall-clock time. A moment in UTC with no place is taken to be at `home`."""
    if moment.tzinfo:
        moment = moment.astimezone(_zone(written_in) or (moment.tzinfo if moment.utcoffset() else home))
    return moment.replace(tzinfo=None, microsecond=0)


def _zone(name: str) -> tzinfo | None:
    if offset := re.fullmatch(r"(?:GMT|UTC)([+-](?:0\d|1[0-4]):?[0-5]\d)", name):
        return datetime.strptime(offset[1], "%z").tzinfo
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    return None
