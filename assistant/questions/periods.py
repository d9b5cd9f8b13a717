"""The times in a question: periods, weekdays, and periods that are given by another, as "the month before" is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any, get_args

from dateutil.relativedelta import relativedelta

from core.language import timephrases
from core.language.numbers import find_numbers
from core.language.spans import blanked
from core.language.timephrases.marks import PIECES, UNITS, WEEKDAYS, Lean, period_at
from core.query import Span
from core.query.query import TimeUnit

RECENT = timedelta(days=30)
EARLIEST_BARE_HOUR = 8
_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_ANY_DAY = PIECES["WEEKDAY"]
_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_UNIT = r"(?P<unit>day|week|month|quarter|year)"
_WEEKDAY_RANGE = re.compile(rf"\b({_ANY_DAY})s? ?(?:through|to|-|until) ?({_ANY_DAY})s?(?! (?:of |this |last |next ))")
_WEEKDAYS = re.compile(
    rf"\b(?:{_DAY}s\b|(?:an?|every|each|any|typical|average|the) {_DAY}(?: (?:or|and) (?:an? )?{_DAY})*\b(?! "
    r"(?:of|before|after|the|\d))"
    rf"|{_DAY}(?: (?:and|or) {_DAY})?"
    r"(?= (?:ones|only|runs|spending|workouts|nights|dinners|mornings|afternoons|evenings)\b)"
    r"|(?<!which )(?<!what )(?<!by )(?<!per )week ?days?\b|work ?days?\b|week ?nights?\b|during the "
    r"(?:work )?week\b(?! of)|mid ?week\b|weekends\b"
    r"|(?<!easter )(?<!years )(?<!christmas )(?<!thanksgiving )(?<!this )(?<!last )(?<!next )"
    r"(?<!the )(?<!that )(?<!past )(?<!first )(?<!coming )weekend\b(?! of)"
    r"|the weekend(?= (?!of|before|after|in|and|or|did|do|i|was|is)\w))"
)
_THE_WEEKEND = re.compile(r"(?:on|at|over|during) the weekend\b(?! of)")
_RELATIVE = re.compile(
    r"\b(?:(?:the )?same (?:time|period|month|week|day|quarter|stretch|point) (?:of |in )?(?P<years>last year"
    r"|a year (?:ago|earlier|before)|the (?:year before|previous year))"
    r"|(?:(?:the|a|one) |^|(?<=and ))(?P<unit>day|week|month|quarter|year|one) "
    r"(?:(?P<back>before|earlier|prior)|after|later)(?: that| it)?(?=$| ?[,.?!]| "
    r"(?:and|or|instead|please|then)\b)"
    r"|the (?:(?P<previous>previous|prior|preceding)|following) (?P<other>day|week|month|quarter|year)\b)"
)
_THAT = re.compile(
    r"\b(?P<since>since )?(?:then|(?:that|the same) (?:same )?(?P<unit>day|night|week|month|year|period))\b"
)
_WHOLE = re.compile(
    rf"\b(?:the )?(?:last|past|previous) (?P<count>{_COUNT}) (?:full|whole|complete|calendar|completed) {_UNIT}s?\b"
    rf"|\b(?:the )?last (?:full|whole|complete) (?P<one>week|month|year)\b"
)
_AGO = re.compile(rf"(?<!since )\b(?P<count>{_COUNT}) (?P<unit>week|month|year)s? (?:ago|back)\b")
_BARE_MONTH = re.compile(r"\b(?:march|may)\b(?! (?:i|we|be|have)\b)")
_FOR_THE = re.compile(r"\bfor the (?P<unit>week|month|year)(?= so far| to date|\W*$)")
_HOLIDAY_SEASON = re.compile(
    r"(?:(?:over|during|around) (?:the )?)(?:christmas|easter|new years?)(?! (?:day|eve|sunday|monday))"
    r"|(?:christmas|easter|new years?|thanksgiving) (?:period|holidays?|break|season|weekend|week)"
)
_SEASON_DAYS = {"christmas": (1, 7), "easter": (2, 1), "new year": (1, 1), "thanksgiving": (0, 3)}
"""Days before and after the holiday itself."""
_NIGHTS = re.compile(rf"\b(?:the )?(?:past|previous) (?P<count>{_COUNT}) nights\b")
_THE_WHOLE = re.compile(
    r"^(?:and |what about |how about )(?:for |in )?the (?:whole |entire |full )?(?P<unit>week|month|year)\W*$"
)
_THIRD = re.compile(r"\b(?:the )?(?P<third>early|start of|beginning of|mid|middle of|late|end of)[ -]$")
_THIRDS = {"early": 0, "start of": 0, "beginning of": 0, "mid": 1, "middle of": 1, "late": 2, "end of": 2}
_HOURS = re.compile(
    r"\b(?P<way>before|after) (?P<hour>1[0-2]|[1-9])(?::00)?(?: ?(?P<half>am|pm|o.?clock))?\b(?![:.]\d)"
)
_LATELY = re.compile(r"\b(?:lately|(?<!most )recently|of late|these past (?:few )?weeks)\b")
_LENGTH_BEFORE = re.compile(
    rf"(?:the )?(?P<count>{_COUNT}|\w+teen|\w+ty) {_UNIT}s? (?P<way>from|starting(?: on| from)?|beginning"
    r"|after|following"
    r"|before|leading up to|up to|ending(?: on)?|between|of|in)? ?$"
)
_OPEN_END = re.compile(r"\b(?P<way>before|prior to|until|till|up to|up until|up through|by|after|as of) $")
_NO_TIME = re.compile(
    r"(?:the |my )?(?:first|second|1st|last|now|right now|may|sat|sun)|(?:at |between |from )?[\d.]+(?: "
    r"(?:and|to) [\d.]+)?"
)


@dataclass(frozen=True)
class Shift:
    """A period that lies this far from the one that was named before it."""

    by: relativedelta
    unit: str = ""

    def of(self, span: Span) -> Span:
        if self.unit == "same":  # "the one after": a weekend comes round once a week
            step = UNITS[unit_of(span) or "week"] * self.by.days
            return Span(span.start + step, span.end + step)
        if self.unit and span.end < span.start + UNITS[self.unit] and self.unit != "year":
            span = whole(span.start, self.unit)
        return Span(span.start + self.by, span.end + self.by)


@dataclass(frozen=True)
class Then:
    """Points at the time that was last spoken of."""

    since: bool
    unit: str


Found = tuple[slice, str, Any]


def find_times(text: str, now: datetime, lean: Lean, southern: bool) -> list[Found]:
    """Each as its place, the kind of its tag, and its value."""
    if re.search(r"\b(?:differen|compar)", text):  # "between March and April" then names two periods
        text = re.sub(r"\bbetween\b", " " * len("between"), text)
    text = re.sub(r"[$£€] ?[\d,.]+", lambda amount: " " * len(amount[0]), text)
    if lean == "past":  # "what do I spend in a week" names no week
        text = re.sub(r"\bin (?:a|one) (?:day|night|week|month|year)\b", lambda rate: " " * len(rate[0]), text)
    found: list[Found] = list(_hours(text, lean))
    for finder in (_weekdays, _by_pattern):
        found += finder(blanked(text, [where for where, *_ in found]), now)
    rest = blanked(text, [where for where, *_ in found])
    phrases = [
        one
        for one in timephrases.find_all(rest, now, lean, southern=southern)
        if _is_time(rest[one.where].strip(), lean)
    ]
    habit = _THE_WEEKEND.search(rest) if len(phrases) > 1 or re.search(r"\b(?:do i|usual|average)", text) else None
    for phrase in phrases:
        if habit and habit.start() <= phrase.where.start < habit.end():
            found.append((phrase.where, "weekdays", (5, 6)))
        else:
            found.append(_with_opening(rest, phrase, now))
    for month in _BARE_MONTH.finditer(blanked(text, [where for where, *_ in found])) if lean == "past" else ():
        found += [
            (slice(*month.span()), "period", one.span) for one in timephrases.find_all(f"in {month[0]}", now, lean)
        ]
    return found


def whole_days(span: Span) -> Span:
    start = datetime.combine(span.start.date(), time())
    return Span(start, start + timedelta(days=1)) if span.end - span.start < timedelta(days=1) else span


def lately(now: datetime, length: timedelta = RECENT) -> Span:
    end = whole(now, "day").end
    return Span(end - length, end)


def current_like(span: Span, now: datetime) -> Span | None:
    """This week, month or year, if the period is an earlier one."""
    unit = unit_of(span)
    return whole(now, unit) if unit and whole(now, unit) != span else None


def unit_of(span: Span) -> TimeUnit | None:
    """If it is one whole day, week, month or year."""
    if span.start == datetime.min:
        return None
    return next((unit for unit in get_args(TimeUnit) if whole(span.start, unit) == span), None)


def before(span: Span) -> Span:
    """The period of the same length that ends where this one starts."""
    months = relativedelta(span.end, span.start)
    length = months if span.start.day == span.end.day == 1 else span.end - span.start
    return Span(span.start - length, span.end - length)


def _is_time(words: str, lean: Lean) -> bool:
    bare = _NO_TIME.fullmatch(words)
    return (
        not bare
        or words == "may"
        or (words.isdigit() and len(words) == 4)
        or (lean == "future" and words[-1].isdigit())
    )


def _count(words: str) -> int:
    numbers = find_numbers(words)
    return min(int(numbers[0].value), 1000) if numbers else 1


def whole(moment: datetime, unit: str, shift: int = 0) -> Span:
    when = period_at(moment, unit, shift)
    return Span(when.start, when.end)


def _hours(text: str, lean: Lean) -> Iterator[Found]:
    """Of any day, as in "coffee before 9am". A plan's "after 5pm" is today's, and is left to the time phrases."""
    for match in _HOURS.finditer(text):
        hour, is_bare = int(match["hour"]) % 12, not match["half"]
        names_a_day = re.match(rf" (?:on |this |next )?(?:{_ANY_DAY}|today|tomorrow)", text[match.end() :])
        if (is_bare and not names_a_day) or (not is_bare and lean != "past"):
            continue
        hour += 12 if match["half"] == "pm" or (match["half"] != "am" and hour < EARLIEST_BARE_HOUR) else 0
        yield slice(*match.span()), "hours", f"0-{hour}" if match["way"] == "before" else f"{hour}-24"


def _weekdays(text: str, _: datetime) -> Iterator[Found]:
    for match in _WEEKDAY_RANGE.finditer(text):
        first, last = (WEEKDAYS.index(name[:3]) for name in match.groups())
        yield slice(*match.span()), "weekdays", tuple((first + n) % 7 for n in range((last - first) % 7 + 1))
        text = blanked(text, [slice(*match.span())])
    for match in _WEEKDAYS.finditer(text):
        named = tuple(WEEKDAYS.index(name[:3]) for name in re.findall(_DAY, match[0]))
        start = match.start() + (len("average ") if match[0].startswith(("average ", "typical ")) else 0)
        yield slice(start, match.end()), "weekdays", named or ((5, 6) if "weekend" in match[0] else (0, 1, 2, 3, 4))


def _by_pattern(text: str, now: datetime) -> Iterator[Found]:
    for match in _RELATIVE.finditer(text):
        unit = match["unit"] or match["other"] or "year"
        if unit == "one":
            yield slice(*match.span()), "shift", Shift(relativedelta(days=-1 if match["back"] else 1), "same")
            continue
        back = match["years"] or match["back"] or match["previous"]
        yield slice(*match.span()), "shift", Shift(UNITS[unit] * (-1 if back else 1), "" if match["years"] else unit)
        text = blanked(text, [slice(*match.span())])
    for match in _THAT.finditer(text):
        if match["since"] or match["unit"] or text[: match.start()].endswith("back "):
            yield slice(*match.span()), "then", Then(bool(match["since"]), match["unit"] or "")
    if widened := _THE_WHOLE.match(text):
        yield slice(text.index("the "), widened.end("unit")), "then", Then(False, widened["unit"])
        return
    for match in _WHOLE.finditer(text):
        unit, count = match["unit"] or match["one"], _count(match["count"] or "1")
        yield slice(*match.span()), "period", Span(whole(now, unit, -count).start, whole(now, unit).start)
    for match in _AGO.finditer(text):
        if not text[match.end() :].startswith((" today", " on")):
            yield slice(*match.span()), "period", whole(now, match["unit"], -_count(match["count"]))
    for match in _FOR_THE.finditer(text):
        yield slice(*match.span()), "period", whole(now, match["unit"])
    for match in _LATELY.finditer(text):
        yield slice(*match.span()), "period", lately(now)
    for match in _NIGHTS.finditer(text):
        yield slice(*match.span()), "period", lately(now, timedelta(_count(match["count"])))


def _with_opening(text: str, phrase: timephrases.Phrase, now: datetime) -> Found:
    """Takes in "before", or "the ten days from", where they lead up to the phrase."""
    span, where = phrase.span, phrase.where
    if (season := _HOLIDAY_SEASON.search(text)) and season.start() <= where.start < season.end():
        earlier, later = next(days for name, days in _SEASON_DAYS.items() if name in season[0])
        place = slice(season.start(), max(season.end(), where.stop))
        return place, "period", Span(span.start - timedelta(earlier), span.end + timedelta(later))
    if (third := _THIRD.search(text, 0, where.start)) and unit_of(span) == "month":
        cuts = [span.start, span.start + timedelta(10), span.start + timedelta(20), span.end]
        nth = _THIRDS[third["third"]]
        return slice(third.start(), where.stop), "period", Span(cuts[nth], cuts[nth + 1])
    is_day = span.end - span.start <= timedelta(days=1)
    if (length := _LENGTH_BEFORE.search(text, 0, where.start)) and length["count"] not in ("a", "an"):
        size, way, place = (
            UNITS[length["unit"]] * _count(length["count"]),
            length["way"] or "",
            slice(length.start(), where.stop),
        )
        if not is_day and way in ("", "from", "between", "of") and abs(span.start + size - span.end).days <= 1:
            return place, "period", span
        if way in ("after", "following"):
            return place, "period", Span(span.end, span.end + size)
        if way in ("before", "leading up to"):
            return place, "period", Span(span.start - size, span.start)
        if way.startswith(("ending", "up to")):
            return place, "period", Span(span.end - size, span.end)
        if way.startswith(("from", "starting", "beginning")):
            return place, "period", Span(span.start, span.start + size)
    if (
        (
            onwards := re.compile(r" (?:onwards?|on(?=$|[,.?])|forward|(?:to|until|till|through) now)\b").match(
                text, where.stop
            )
        )
        and text[: where.start].endswith("from ")
        and span.start < now
    ):
        return slice(where.start, onwards.end()), "period", Span(span.start, whole(now, "day").end)
    if not (end := _OPEN_END.search(text, 0, where.start)) or end["way"] == "as of":
        return slice(end.start(), where.stop) if end else where, "period", span
    place = slice(end.start(), where.stop)
    if end["way"] == "after":
        day_end = whole(span.start, "day").end
        return place, "period", Span(span.start, day_end) if phrase.has_time else Span(span.end, datetime.max)
    stop = span.start if end["way"] in ("before", "prior to") else span.end
    start = whole(span.start, "day").start if phrase.has_time else now if stop > now else datetime.min
    return (place, "period", Span(start, stop)) if start < stop else (where, "period", span)
