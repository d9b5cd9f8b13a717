"""Questions about records: the `Query`, the datasets that it reads, the engine, and the wording of its results."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta


@dataclass(frozen=True)
class Span:
    """Local time from `start` up to, but not including, `end`."""

    start: datetime
    end: datetime


def days_of(span: Span) -> tuple[date, date]:
    """The first and the last day that it touches."""
    return span.start.date(), (span.end - timedelta(microseconds=1)).date()


def whole_days(first: date, last: date) -> Span:
    """Both days are included."""
    return Span(datetime.combine(first, time()), datetime.combine(last + timedelta(days=1), time()))
