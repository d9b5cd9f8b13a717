"""Reads a question about free time for its days, its hours and the length that is needed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

from core.language import timephrases
from core.language.conditions import find_conditions
from core.language.lexicon import Lexicon
from core.language.quantities import find_quantities
from core.language.spans import blanked
from core.language.timephrases.marks import PIECES, weekday_of
from core.query import Span, days_of
from features.schedule.logic.plans import DAY, SHORTEST_SLOT, WAKING_HOURS

FREE_WORDS = Lexicon(Path(__file__).parent / "data" / "free.toml")
PARTS = {
    "morning": (time(8), time(12)),
    "lunchtime": (time(12), time(14)),
    "afternoon": (time(12), time(17)),
    "evening": (time(17), time(22)),
}
EARLIEST, LATEST = time(6), time(22)
SEARCHED_DAYS, SEARCHED_FOR_WHOLE_DAYS, MOST_DAYS = 7, 56, 366
_BOUND = re.compile(r"\b(after|before|until|till) (\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?|noon|midday)\b(?! ?(?:days|weeks))")
_BESIDE = re.compile(r"\b(after|before) (?:my |the )?([a-z]{3,})")
_DAY_NAME = PIECES["WEEKDAY"].removesuffix(r"\b")
_EVERY = re.compile(rf"\b({_DAY_NAME})s\b")
_WEEKDAY = re.compile(rf"\b({_DAY_NAME})s?\b")
_SHARED_WEEK = re.compile(
    rf"\b(?P<first>{PIECES['WEEKDAY']}) (?:or|and) (?P<second>{PIECES['WEEKDAY']}) (?P<week>next week)"
)
_NOT_BEFORE = re.compile(r"\b(?:but )?(?:not|nothing) (before|after)\b")
_TIMES_OF_WEEK = ("days.weekend", "days.weekday", *(f"parts.{name}" for name in PARTS))
_WHO = re.compile(rf"\b(?:is|are|will) (?:my (?=\w+ ))?([a-z]+) (?:be )?{FREE_WORDS.source('asks.free')}")


@dataclass(frozen=True)
class FreeTimeQuestion:
    windows: Sequence[Span]
    """In order, each within a day."""
    length: timedelta = SHORTEST_SLOT
    whole: bool = False
    """Only a window with nothing in it will do."""
    beside: tuple[str, str] | None = None
    """ "before" or "after", and a word for an event."""
    unread: str = ""
    """Something that was ruled out, and is no day or part of one."""


def is_of_another(text: str, now: datetime) -> bool:
    """As in "is Sam free?" and "is parking free?"."""
    times = [phrase.where for phrase in timephrases.find_all(text, now)]
    who = _WHO.search(blanked(text, times))
    return bool(who and not FREE_WORDS.has(who[1], "asks.own", *_TIMES_OF_WEEK))


def read(text: str, now: datetime) -> FreeTimeQuestion:
    """`text` is in plain spelling."""
    text = _NOT_BEFORE.sub(lambda match: "after" if match[1] == "before" else "before", text)
    text = _SHARED_WEEK.sub(r"\g<first> \g<week>, \g<second> \g<week>", text)
    ruled_out = [one.where for one in find_conditions(text) if one.kind == "exclusion"]
    ruled_out = [where for where in ruled_out if not FREE_WORDS.has(text[where], "days.whole")]
    asked = _read_wanted(blanked(text, ruled_out), now)
    for where in ruled_out:
        asked = _without(asked, text[where], now)
    return asked


def _without(asked: FreeTimeQuestion, said: str, now: datetime) -> FreeTimeQuestion:
    """Takes out the weekdays and the parts of a day that are `said`. "Monday morning" is only that morning."""
    parts = [PARTS[name] for name in PARTS if FREE_WORDS.has(said, f"parts.{name}")]
    named = list(_WEEKDAY.finditer(said))
    weekdays = {weekday_of(one[1]) for one in named} | _kind_of_day(said)
    rest = blanked(said, [*(slice(*one.span()) for one in named), *FREE_WORDS.find(said, *_TIMES_OF_WEEK)])
    phrases = timephrases.find_all(rest, now, "future")
    days = {day for phrase in phrases for day in _days_in(phrase.span)}
    if any(phrase.has_time for phrase in phrases) or not (parts or weekdays or days):
        return replace(asked, unread=said)
    windows = []
    for window in asked.windows:
        day, pieces = window.start.date(), [window]
        if day in days or day.weekday() in weekdays or not (days or weekdays):
            for first, last in parts or [(time.min, time.max)]:
                cut = Span(datetime.combine(day, first), datetime.combine(day, last))
                pieces = [side for piece in pieces for side in _outside(piece, cut)]
        windows += pieces
    return replace(asked, windows=windows)


def _outside(window: Span, cut: Span) -> list[Span]:
    sides = ((window.start, min(window.end, cut.start)), (max(window.start, cut.end), window.end))
    return [Span(start, end) for start, end in sides if start < end]


def _read_wanted(text: str, now: datetime) -> FreeTimeQuestion:
    bounds, every = list(_BOUND.finditer(text)), list(_EVERY.finditer(text))
    lengths = [one for one in find_quantities(text, ["duration"]) if one.unit in ("h", "min")]
    lengths = [one for one in lengths if not text[: one.where.start].endswith(" in ") or "fit in" in text]
    rest = blanked(text, [*(slice(*one.span()) for one in [*bounds, *every]), *(one.where for one in lengths)])
    lean: timephrases.marks.Lean = "past" if text.startswith(("was ", "were ")) else "future"
    phrases = timephrases.find_all(rest, now, lean)
    length = timedelta(minutes=lengths[0].standard) if lengths else SHORTEST_SLOT
    if any(phrase.has_time for phrase in phrases):
        return FreeTimeQuestion(_at_clock_times(phrases, length), length)

    parts = [name for name in PARTS if FREE_WORDS.has(text, f"parts.{name}")]
    whole = FREE_WORDS.has(text, "days.whole") or bool(re.search(r"\bfree (?:even|morn|aftern|night)|s are free", text))
    weekdays = {weekday_of(one[1]) for one in every} or _kind_of_day(text)
    if phrases:
        days = sorted({day for phrase in phrases for day in _days_of(rest, phrase, now.date())})
    elif weekdays or FREE_WORDS.has(text, "asks.searching", "asks.quietest", "asks.busiest"):
        days = [now.date() + DAY * n for n in range(SEARCHED_FOR_WHOLE_DAYS if whole else SEARCHED_DAYS)]
    else:
        days = [now.date()]
    first, last = _hours(parts, bounds, now)
    windows = [
        Span(datetime.combine(day, first), datetime.combine(day, last))
        for day in days
        if first < last and (not weekdays or day.weekday() in weekdays)
    ]
    used = [*(phrase.where for phrase in phrases), *FREE_WORDS.find(rest, *(f"parts.{name}" for name in PARTS))]
    beside = _BESIDE.search(blanked(rest, used))
    return FreeTimeQuestion(windows, length, whole, (beside[1], beside[2]) if beside else None)


def _at_clock_times(phrases: Sequence[timephrases.Phrase], length: timedelta) -> list[Span]:
    """In "Tuesday or Friday at 4", Tuesday has that time too."""
    timed = [Span(one.span.start, max(one.span.end, one.span.start + length)) for one in phrases if one.has_time]
    shared = timed[-1]
    bare_days = [one.span.start for one in phrases if not one.has_time and one.span.end - one.span.start == DAY]
    starts = [datetime.combine(day, shared.start.time()) for day in bare_days]
    windows = {*timed, *(Span(start, start + (shared.end - shared.start)) for start in starts)}
    return sorted(windows, key=lambda window: window.start)


def _kind_of_day(text: str) -> set[int]:
    if FREE_WORDS.has(text, "days.weekend"):
        return {5, 6}
    return set(range(5)) if FREE_WORDS.has(text, "days.weekday") else set()


def _days_of(text: str, phrase: timephrases.Phrase, today: date) -> list[date]:
    """With the word before it, as in "before Friday"."""
    days, before = _days_in(phrase.span), text[: phrase.where.start].split()[-1:]
    if before in (["before"], ["by"]):
        last = days[-1] if before == ["by"] else days[0] - DAY
        return [today + DAY * n for n in range(min((last - today).days + 1, MOST_DAYS))]
    return [days[-1] + DAY * (n + 1) for n in range(SEARCHED_DAYS)] if before == ["after"] else days


def _days_in(span: Span) -> list[date]:
    """A night that runs past midnight is of one day."""
    first, last = days_of(span)
    count = 1 if span.end - span.start < DAY else (last - first).days + 1
    return [first + DAY * n for n in range(min(count, MOST_DAYS))]


def _hours(parts: Sequence[str], bounds: Sequence[re.Match[str]], now: datetime) -> tuple[time, time]:
    first, last = (PARTS[parts[0]][0], PARTS[parts[-1]][1]) if parts else WAKING_HOURS
    for bound in bounds:
        if not (clock := timephrases.find(f"tomorrow at {bound[2]}", now)):
            continue
        at = clock.span.start.time()
        if bound[1] == "after":
            at = at.replace(hour=at.hour + 12) if clock.either_half and at.hour < 9 and "morning" not in parts else at
            first, last = at, last if parts and at < last else LATEST
        else:
            first, last = first if first < at else EARLIEST, at
    return first, last
