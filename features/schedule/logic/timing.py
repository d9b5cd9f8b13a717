"""The times in a typed plan: its days and clock times, how long it lasts, and when its repeats end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from core.errors import BLANK, Unclear
from core.language import timephrases
from core.language.quantities import Quantity, find_quantities
from core.language.repeats import Repeat, find_repeat
from core.language.spans import blanked
from core.language.timephrases import Phrase
from core.language.timephrases.marks import PIECES
from features.schedule.logic.plans import DAY, Plan
from features.schedule.logic.words import WORDS

LONGEST_HOURS = 72
CALENDAR_UNITS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_LEADS = (
    r"(?:(?:starting|starts|start|beginning|as of|due|on|at|in|for|by|from|during|throughout|over|around|about|@)\s+)*"
)
_LEAD = re.compile(rf"(?:\b|(?=@)){_LEADS}$|@$", re.IGNORECASE)
_UNTIL = re.compile(r"\b(until|till?|through|thru|up to|ending(?: on)?)\s+", re.IGNORECASE)
_OPENS = re.compile(r"\b(?:(?:start|begin|resum|commenc)\w*|from|as of|after)\s+(?:(?:in|on|from|the)\s+)*$", re.I)
_TO = re.compile(r"\b(?:to|till?|until|through|thru)\b|\w\s*[-–]\s*\w+\s", re.IGNORECASE)
_FOR = re.compile(
    r"\b(?:for|lasting|(?:(?:it|that)(?:['’]ll)? )?(?:(?:should|will) )?(?:lasts?|takes?)"
    r"|(?:it|that)(?: should| will|['’]ll) be"
    r"|should be|duration:?)\s+(?:about\s+|around\s+|roughly\s+|the next\s+)?$",
    re.IGNORECASE,
)
_TIMES_OVER = re.compile(r"(?<!\w)[x×] ?(\d\d?)\b(?![.:]\d| ?\w)", re.IGNORECASE)
_ENDS = re.compile(r"(?: long| in (?:all|total))?\s*(?:$|[,.)]|start|from)", re.IGNORECASE)
_FOR_ONE = re.compile(r"\bfor (?:an?|the next) (day|week|fortnight|month|year)\b", re.IGNORECASE)
_TURNS = re.compile(
    r"\s*(?:sessions|classes|lessons|occurrences|appointments|visits)\b(?: in (?:all|total))?", re.IGNORECASE
)
_AHEAD = re.compile(r"\s+(?:before(?:hand)?|ahead of|prior to|early|in advance(?: of)?)\b", re.IGNORECASE)
_A_DAY_AHEAD = re.compile(r"\b(?:a|the)(?= (?:day|week) (?:before|ahead|in advance)\b)", re.IGNORECASE)
_AND = re.compile(r"\s*(?:[,/+]|,?\s*(?:and|&)(?:\s+(?:again|then))?)?\s*(?:(?:at|on)\s+)?", re.IGNORECASE)
_BARE_HOUR = re.compile(
    r"(?<![\d:.])(?:at )?(\d\d?)(?=(?:,\s*\d\d?)*,? (?:and|&) \d\d?(?::\d\d)?\s?[ap]m)"
    r"|(?<=\d and )(\d\d?)(?=\s*$|\s+(?:on|every|daily)\b)",
    re.IGNORECASE,
)


@dataclass
class Timing:
    phrases: list[Phrase] = field(default_factory=list)
    repeat: Repeat | None = None
    until: date | None = None
    """The last day of a repeat."""
    length: Quantity | None = None
    """As in "for two hours"."""
    goes_on: relativedelta | None = None
    """As in "for six weeks"."""
    turns: int | None = None
    notice: timedelta = timedelta()
    """As in "an hour before"."""
    used: list[slice] = field(default_factory=list)
    """The places of all but `phrases` and `length`, which may belong to the title."""


def read_timing(text: str, now: datetime) -> Timing:
    timephrases.check(text, now, "future")
    without_days = re.sub(PIECES["WEEKDAY"], lambda day: " " * len(day[0]), text, flags=re.IGNORECASE)
    has_time = any(phrase.has_time for phrase in timephrases.find_all(without_days, now, "future"))
    timing = Timing(repeat=find_repeat(text, has_time))
    timing.used += timing.repeat.places if timing.repeat else []
    if timing.repeat and timing.repeat.turns:
        timing.turns = timing.repeat.turns * len(timing.repeat.weekdays)
    elif timing.repeat and (times := _TIMES_OVER.search(text)):
        timing.turns = int(times[1])
        timing.used.append(slice(*times.span()))
    _read_lengths(text, timing, now)
    if has_time and not timing.repeat and timing.length and timing.length.unit in ("day", "week"):
        # "At 9 for five days" is once on each of them.
        timing.repeat = Repeat("day", places=[timing.length.where])
        timing.used.append(timing.length.where)
        timing.length = None
    for until in _UNTIL.finditer(text) if timing.repeat else ():
        after = blanked(text, [slice(0, until.end()), *timing.used])
        last = timephrases.find(after, now, "future")
        if last and not last.has_time and not after[: last.where.start].strip():
            is_month = last.span.end - last.span.start > 7 * DAY and not until[1].lower().startswith("thr")
            timing.until = (last.span.start if is_month else last.span.end).date() - DAY
            timing.used.append(slice(until.start(), last.where.stop))
    timing.phrases = _phrases(blanked(text, timing.used), now)
    return timing


def within_period(timing: Timing, day: Phrase, text: str) -> Timing:
    """A repeat "in May" or "next week" ends with that. One "starting in May" goes on, as does "every year in May"."""
    has_end = timing.until or timing.goes_on or timing.turns
    if has_end or not timing.repeat or timing.repeat.step == "year" or day.span.end - day.span.start <= DAY:
        return timing
    if _OPENS.search(text, 0, day.where.start) and not _TO.search(text[day.where]):
        return timing
    return replace(timing, until=day.span.end.date() - DAY)


def with_lead(text: str, where: slice) -> slice:
    """With the preposition before it."""
    lead = _LEAD.search(text, max(0, where.start - 30), where.start)
    return slice(lead.start() if lead else where.start, where.stop)


def are_listed(text: str, first: Phrase, second: Phrase) -> bool:
    """As in "at 10am and 8pm"."""
    return bool(_AND.fullmatch(text, first.where.stop, second.where.start))


def clock_of(phrase: Phrase, plan: Plan, parts: Sequence[str] = ()) -> time | None:
    """Where nothing says am or pm, the title may: dinner at 7 is in the evening. None if it could well be either."""
    clock = phrase.span.start.time()
    if not phrase.either_half:
        return clock
    hour, is_event = clock.hour % 12, plan.kind == "event"
    if parts:
        is_late = parts[0] != "morning"
    elif WORDS.has(plan.title, "titles.morning"):
        is_late = hour < 4
    elif WORDS.has(plan.title, "titles.evening" if is_event else "titles.bedtime"):
        is_late = hour < 11
    elif is_event and hour in (7, 8) and not WORDS.has(plan.title, "titles.daytime"):
        return None
    else:
        is_late = hour < 7
    return clock.replace(hour=hour + 12 * is_late)


def _phrases(text: str, now: datetime) -> list[Phrase]:
    """The 9 of "9 and 11am" is a clock time too."""
    found = timephrases.find_all(text, now, "future")
    for match in _BARE_HOUR.finditer(text):
        where = slice(*match.span(match.lastindex or 0))
        is_beside = any(phrase.has_time and abs(phrase.where.start - where.start) < 20 for phrase in found)
        is_new = all(not phrase.where.start <= where.start < phrase.where.stop for phrase in found)
        if is_beside and is_new and (hour := timephrases.find(f"at {text[where]}", now, "future")):
            found.append(Phrase(hour.span, True, where, has_day=False, either_half=hour.either_half))
    return sorted(found, key=lambda phrase: phrase.where.start)


def _as_one(article: re.Match[str]) -> str:
    return "1".ljust(len(article[0]))


def _read_lengths(text: str, timing: Timing, now: datetime) -> None:
    rest = blanked(text, timing.used)
    if one := _FOR_ONE.search(rest):
        timing.goes_on = CALENDAR_UNITS[one[1].lower()]
        if timing.repeat:
            timing.used.append(slice(*one.span()))
    clocks = [phrase.where for phrase in timephrases.find_all(rest, now, "future") if phrase.has_time]
    for quantity in find_quantities(_A_DAY_AHEAD.sub(_as_one, blanked(rest, clocks)), ["duration"]):
        led = _FOR.search(rest, 0, quantity.where.start)
        start, stop = led.start() if led else quantity.where.start, quantity.where.stop
        turns = _TURNS.match(rest, stop)
        if timing.repeat and (quantity.unit == "times" or turns):
            timing.turns = int(quantity.value)
            timing.used.append(slice(start, turns.end() if turns else stop))
        elif quantity.dimension != "duration":
            continue
        elif ahead := _AHEAD.match(rest, stop):
            timing.notice = timedelta(minutes=min(quantity.standard, 10**6))
            timing.used.append(slice(quantity.where.start, ahead.end()))
        elif quantity.unit in CALENDAR_UNITS and (led or (timing.repeat and _ENDS.match(rest, stop))):
            if not 1 <= quantity.value <= 1000:
                raise Unclear("For how long?", f"{text[: quantity.where.start]}{BLANK}{text[stop:]}")
            timing.goes_on = CALENDAR_UNITS[quantity.unit] * int(quantity.value)
            if timing.repeat:
                timing.used.append(slice(start, stop))
            else:
                timing.length = Quantity(quantity.value, quantity.unit, "duration", slice(start, stop))
        elif quantity.unit in ("min", "h") and quantity.standard <= LONGEST_HOURS * 60:
            follows_the_clock = any(0 <= start - clock.stop <= len(", (") for clock in clocks) and quantity.value < 100
            if text[quantity.where].endswith("m") and not (led or follows_the_clock):
                continue  # "400m"
            timing.length = Quantity(quantity.value, quantity.unit, "duration", slice(start, stop))
    if one and not timing.repeat:
        [unit] = find_quantities(f"1 {one[1]}")
        timing.length = Quantity(unit.value, unit.unit, "duration", slice(*one.span()))
