"""Patterns, mood trends, the calendar and On This Day."""

import calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import fmean
from typing import Any

from core.db.jobs import Job
from core.query import Span
from features.journal.logic.entry import Entry
from features.journal.logic.moods import describe
from features.journal.logic.patterns import find_patterns
from features.journal.services.moods import daily_mood, days
from features.journal.sql import entries, patterns
from features.journal.sql.entries import EntryFilter
from features.journal.subjects import JournalSubject
from features.shared.context import Context

ANALYSED_ENTRIES = 2000
TREND_WEEKS, RECENT_DAYS, LATELY_DAYS = 26, 90, 28
FEWEST_MOODS = 3


@dataclass(frozen=True)
class WrittenDay:
    date: date
    entries: int
    mood: float | None
    word: str | None


@dataclass(frozen=True)
class Lately:
    days: list[WrittenDay]
    word: str | None
    """For the mood of them all, if enough of them show one."""
    moods: list[str]
    """Those that came up most."""
    streak: int


def whole_days(first: date, last: date) -> Span:
    return Span(datetime.combine(first, time()), datetime.combine(last, time.max))


def analyse(context: Context) -> list[dict[str, Any]]:
    with context.workspace.read() as db:
        observations = entries.observations(db, ANALYSED_ENTRIES)
    found = find_patterns(observations, context.today)
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        # An entry that was deleted meanwhile has queued the next analysis.
        patterns.replace(db, [p for p in found if entries.count(db, EntryFilter(ids=p.entries)) == len(p.entries)])
        return patterns.stored(db)


def analyse_in_background(context: Context, _job: Job) -> None:
    analyse(context)


def on_this_day(context: Context) -> list[Entry]:
    """From this date in earlier years."""
    today = context.today
    same = [day for day in days(context) if (day.month, day.day) == (today.month, today.day) and day < today]
    with context.workspace.read() as db:
        return [entry for day in reversed(same) for entry in entries.find(db, EntryFilter(whole_days(day, day)), 3)]


def written_since(context: Context, first: date) -> list[tuple[date, str]]:
    """The day and text of each entry from then until today."""
    with context.workspace.read() as db:
        found = entries.find(db, EntryFilter(whole_days(first, context.today)), ANALYSED_ENTRIES)
    return [(entry.at.date(), entry.text) for entry in found]


def _streak(context: Context) -> int:
    """Days in a row with an entry. Today does not break it before it is over."""
    written = days(context)
    last = context.today if context.today in written else context.today - timedelta(1)
    return next(length for length in range(len(written) + 1) if last - timedelta(length) not in written)


def _weekly_mood(context: Context) -> list[dict[str, Any]]:
    weeks = defaultdict[date, list[float]](list)
    for day, mood in daily_mood(context).items():
        weeks[day - timedelta(day.weekday())].append(mood)
    last = max(weeks, default=context.today)
    means = [(monday, fmean(moods)) for monday, moods in weeks.items() if last - monday < timedelta(weeks=TREND_WEEKS)]
    return [{"date": monday, "mood": round(mood, 2), "word": describe(mood)} for monday, mood in means]


def _cells(context: Context, first: date, length: int) -> list[WrittenDay]:
    written, cells = days(context), []
    for day in (first + timedelta(offset) for offset in range(length)):
        count, mood = written.get(day, (0, None))
        cells.append(WrittenDay(day, count, mood, None if mood is None else describe(mood)))
    return cells


def month_days(context: Context, month: date) -> list[WrittenDay]:
    return _cells(context, month.replace(day=1), calendar.monthrange(month.year, month.month)[1])


def lately(context: Context) -> Lately:
    """The four weeks up to today, or up to the last entry if they hold none."""
    today = context.today
    last = max((day for day in days(context) if day <= today), default=today)
    last = today if (today - last).days < LATELY_DAYS else last
    cells = _cells(context, last - timedelta(LATELY_DAYS - 1), LATELY_DAYS)
    scores = [cell.mood for cell in cells if cell.mood is not None]
    with context.workspace.read() as db:
        felt = entries.tally(db, "moods", whole_days(cells[0].date, last)).most_common(3)
    word = describe(fmean(scores)) if len(scores) >= FEWEST_MOODS else None
    return Lately(cells, word, [mood for mood, times in felt if times > 1], _streak(context))


def overview(context: Context) -> dict[str, Any]:
    """Moods and topics are those of the 90 days up to the last entry."""
    written = days(context)
    last = min(max(written, default=context.today), context.today)
    recent = whole_days(last - timedelta(RECENT_DAYS - 1), last)
    with context.workspace.read() as db:
        return {
            "entries": sum(count for count, _ in written.values()),
            "days": len(written),
            "first": min(written, default=None),
            "last": last,
            "streak": _streak(context),
            "weeks": _weekly_mood(context),
            "moods": entries.tally(db, "moods", recent).most_common(6),
            "topics": entries.tally(db, "topics", recent).most_common(12),
            "patterns": patterns.stored(db),
            "on_this_day": on_this_day(context),
        }
