"""Patterns, mood trends, the calendar and On This Day."""

import calendar
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from statistics import fmean
from typing import Any

from features.journal.entry import Entry
from features.journal.moods import describe
from features.journal.patterns import find_patterns
from features.query import Span
from panels import hooks
from panels.journal.entries import PATTERNS_JOB
from panels.journal.moods import daily_mood, days
from panels.life import Life
from store.jobs import Job
from store.journal import entries, patterns
from store.journal.entries import Filter

ANALYSED_ENTRIES = 2000
TREND_WEEKS, RECENT_DAYS = 26, 90


def whole_days(first: date, last: date) -> Span:
    return Span(datetime.combine(first, time()), datetime.combine(last, time.max))


def analyse(life: Life) -> list[dict[str, Any]]:
    with life.workspace.read() as db:
        observations = entries.observations(db, ANALYSED_ENTRIES)
    found = find_patterns(observations, life.today)
    with life.workspace.write("journal") as db:
        # An entry that was deleted meanwhile has queued the next analysis.
        patterns.replace(db, [p for p in found if entries.count(db, Filter(ids=p.entries)) == len(p.entries)])
        return patterns.stored(db)


@hooks.job(PATTERNS_JOB)
def analyse_in_background(life: Life, _job: Job) -> None:
    analyse(life)


def on_this_day(life: Life) -> list[Entry]:
    """From this date in earlier years."""
    today = life.today
    same = [day for day in days(life) if (day.month, day.day) == (today.month, today.day) and day < today]
    with life.workspace.read() as db:
        return [entry for day in reversed(same) for entry in entries.find(db, Filter(whole_days(day, day)), 3)]


def _streak(life: Life) -> int:
    """Days in a row with an entry. Today does not break it before it is over."""
    written = days(life)
    last = life.today if life.today in written else life.today - timedelta(1)
    return next(length for length in range(len(written) + 1) if last - timedelta(length) not in written)


def _weekly_mood(life: Life) -> list[dict[str, Any]]:
    weeks = defaultdict[date, list[float]](list)
    for day, mood in daily_mood(life).items():
        weeks[day - timedelta(day.weekday())].append(mood)
    last = max(weeks, default=life.today)
    means = [(monday, fmean(moods)) for monday, moods in weeks.items() if last - monday < timedelta(weeks=TREND_WEEKS)]
    return [{"date": monday, "mood": round(mood, 2), "word": describe(mood)} for monday, mood in means]


def month_days(life: Life, month: date) -> list[dict[str, Any]]:
    written, cells = days(life), []
    for number in range(1, calendar.monthrange(month.year, month.month)[1] + 1):
        count, mood = written.get(day := month.replace(day=number), (0, None))
        cells.append({"date": day, "entries": count, "mood": mood, "word": None if mood is None else describe(mood)})
    return cells


def overview(life: Life) -> dict[str, Any]:
    """Moods and topics are those of the 90 days up to the last entry."""
    written = days(life)
    last = min(max(written, default=life.today), life.today)
    recent = whole_days(last - timedelta(RECENT_DAYS - 1), last)
    with life.workspace.read() as db:
        return {
            "entries": sum(count for count, _ in written.values()),
            "days": len(written),
            "first": min(written, default=None),
            "last": last,
            "streak": _streak(life),
            "weeks": _weekly_mood(life),
            "moods": entries.tally(db, "moods", recent).most_common(6),
            "topics": entries.tally(db, "topics", recent).most_common(12),
            "patterns": patterns.stored(db),
            "on_this_day": on_this_day(life),
        }
