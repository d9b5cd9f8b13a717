"""Answers about the date and the time, and sums with days."""

import calendar
import re
from datetime import date, datetime, timedelta

import numpy as np
from dateutil.relativedelta import relativedelta

from core import wording
from core.cards import Answer, Card
from core.language import timephrases
from core.language.lexicon import any_of, split
from core.language.plain import plain
from core.language.spans import left_over
from core.language.timephrases import Phrase
from core.language.timephrases.marks import Lean
from core.query import days_of
from features.shared.context import Context

ELSEWHERE = re.compile(r"\btime\b.*\bin (?!(?:the|\d+|an?|one|two|three|half|my)\b)\w+")
COUNTS_DAYS = re.compile(r"\bhow (?:many|long|far)\b")
NOT_A_DATE = re.compile(
    any_of(
        split("a holiday, public holiday, bank holiday, sunset, sunrise, moon, weather, clocks, open, close, closes")
    )
    + r"|\b(?:working|business|school) days\b"
)
NEWS = re.compile(r"\b(?:changed|moved) to\b|\bis now\b")
WEEK = 7


def needs_more_than_a_calendar(context: Context, text: str) -> bool:
    """Also news of a day, and a day that no calendar has, such as "market day"."""
    text = plain(text)
    asks_for_no_date = text.startswith("when ") and not timephrases.find(text, context.now)
    return bool(NOT_A_DATE.search(text) or NEWS.search(text) or asks_for_no_date)


def _named(day: date) -> str:
    return f"{day:%A}, {wording.day(day)}"


def _length(start: date, end: date, text: str) -> str:
    """From `start` up to `end`, in the unit that was asked for."""
    start, end = sorted((start, end))
    days, gap = (end - start).days, relativedelta(end, start)
    if counted := re.search(r"\bmany (weekday|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s\b", text):
        mask = {"weekday": "1111100", "weekend": "Sat"}.get(counted[1], counted[1][:3].capitalize())
        noun = counted[1] if counted[1].startswith("week") else counted[1].capitalize()
        return wording.count(int(np.busday_count(start, end, mask)), noun)
    units = {
        "year": (gap.years, (end - (start + relativedelta(years=gap.years))).days),
        "month": (gap.years * 12 + gap.months, gap.days),
        "week": divmod(days, WEEK),
    }
    for unit, (whole, rest) in units.items():
        if whole and f"many {unit}s" in text:
            return wording.count(whole, unit) + (f" and {wording.count(rest, 'day')}" if rest else "")
    return wording.count(days, "day")


def date_and_time(context: Context, text: str) -> Answer:
    now, text = context.now, plain(text)
    if ELSEWHERE.search(text):
        return Answer(Card("unknown", f"I know only your own time, which is {wording.clock(now)}."))
    lean: Lean = "past" if re.search(r"\b(?:was|since|ago|last)\b", text) else "future"
    # "Between" would make one period of two days.
    apart = re.sub(r"\b(?:between|from) (?!now|today)(.+) (?:and|to) ", r"on \1; on ", text)
    phrases = timephrases.find_all(apart, now, lean, southern=context.profile.is_southern)
    if headline := _of_the_calendar(context, text, phrases) or _of_another_time(context, text, phrases):
        return Answer(Card("clock", headline))
    if COUNTS_DAYS.search(text) and "time" not in left_over(text):
        return Answer(Card("unknown", f"I do not know that date. Today is {_named(now)}."))
    return Answer(Card("clock", f"Today is {_named(now)}, and the time is {wording.clock(now)}."))


def _of_the_calendar(context: Context, text: str, phrases: list[Phrase]) -> str:
    first, last = days_of(phrases[0].span) if phrases else (context.today, context.today)
    if "leap year" in text:
        coming = next(year for year in range(first.year + 1, first.year + 9) if calendar.isleap(year))
        return f"{first.year} is {'a' if calendar.isleap(first.year) else 'no'} leap year. The next one is {coming}."
    if re.search(r"\bweek (?:number|of the year)|\b(?:what|which) (?:calendar )?week\b", text):
        return f"{_named(first)} is in week {first.isocalendar().week}."
    if "day of the year" in text:
        day = first if first == last else context.today
        return f"{_named(day)} is day {day.timetuple().tm_yday} of the year."
    if not COUNTS_DAYS.search(text):
        return ""
    if len(phrases) == 2:
        start, end = sorted(phrase.span.start.date() for phrase in phrases)
        return f"From {wording.day(start)} to {wording.day(end)} is {_length(start, end, text)}."
    if first < last and not re.search(r"\b(?:left|until|till|to|since|ago|before|remain\w*|away)\b", text):
        return f"There are {_length(first, last + timedelta(days=1), text)} {wording.period(phrases[0].span)}."
    return ""


def _in_hours(context: Context, moment: datetime) -> str:
    hours, minutes = divmod(round(abs(moment - context.now).total_seconds() / 60), 60)
    return f"That is {hours:,} h {minutes} min {'from now' if moment > context.now else 'ago'}."


def _of_another_time(context: Context, text: str, phrases: list[Phrase]) -> str:
    today = context.today
    if text.startswith(("is today", "is it")):
        return ""
    if moment := next((one.span.start for one in phrases if one.has_time), None):
        if not COUNTS_DAYS.search(text):
            return f"That is {wording.clock(moment)} on {_named(moment)}."
        return _in_hours(context, moment)
    other = next((one.span for one in phrases if days_of(one.span) != (today, today)), None)
    if not other:
        return ""
    first, last = days_of(other)
    if first <= today <= last:
        return f"Today is {_named(today)}, with {_length(today, last, text)} to go until {wording.day(last)}."
    days = (first - today).days
    if "many hours" in text:
        return _in_hours(context, other.start)
    gap = f"{_length(today, first, text)} {'from today' if days > 0 else 'ago'}"
    return f"That {'is' if days > 0 else 'was'} {_named(first)}, {gap}."
