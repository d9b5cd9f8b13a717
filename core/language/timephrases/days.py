"""Rules for single days: dates, holidays, weekdays, and days counted from another."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time
from re import Match

from dateutil.easter import easter
from dateutil.relativedelta import MO, SU, TH, relativedelta, weekday

from core.language.timephrases.clock import part_of
from core.language.timephrases.marks import (
    DAY,
    MONTH,
    PIECES,
    UNITS,
    WEEK,
    YEAR,
    MarkedText,
    TimeRule,
    When,
    count_of,
    day_at,
    month_of,
    period_at,
    rule,
    shift_of,
    weekday_of,
)

EARLY: list[TimeRule] = []
"""These go before the periods, whose month names and years they would otherwise lose."""
LATE: list[TimeRule] = []

OF_YEAR = r"(?:[\s,/.-]*(?:of |in )?(?:(?P<year><YEAR>)(?!:)|(?P<which><WHICH>) year|'(?P<short>\d\d)))?"
NO_SUCH_DAY = "is not a day in the calendar. Which day do you mean?"
NO_DAY_AFTER = "the|of|in|some|much|no|i|we|he|she|they|just|and|get|got|morning|evening|hot|full|winter|summer"
"""After one of these, "sun", "sat" and "wed" are ordinary words."""
ON_WEEKDAY = r"(?:<WEEKDAY>\.?<GAP>)?"


def _on(**place: object) -> Callable[[int], datetime]:
    return lambda year: datetime(year, 1, 1) + relativedelta(**place)  # type: ignore[arg-type]


def _from_easter(days: int) -> Callable[[int], datetime]:
    return lambda year: datetime.combine(easter(year), time()) + DAY * days


HOLIDAYS = {
    "new year'?s? eve": _on(month=12, day=31),
    "new year(?:'?s)? day|new year'?s|(?<!the.)(?<!happy.)(?<!chinese.)(?<!lunar.)(?<!\\ba.)new year": _on(),
    "(?:christmas|xmas) eve": _on(month=12, day=24),
    "(?:christmas|xmas)(?: day)?": _on(month=12, day=25),
    "boxing day": _on(month=12, day=26),
    "hallowe'?en": _on(month=10, day=31),
    "bonfire night|guy fawkes(?: night| day)?": _on(month=11, day=5),
    "valentine'?s(?: day)?": _on(month=2, day=14),
    r"(?:st\.?|saint) patrick'?s day": _on(month=3, day=17),
    "independence day": _on(month=7, day=4),
    "thanksgiving(?: day)?": _on(month=11, weekday=TH(4)),
    "black friday": lambda year: _on(month=11, weekday=TH(4))(year) + DAY,
    "labor day": _on(month=9, weekday=MO(1)),
    "memorial day": _on(month=5, day=31, weekday=MO(-1)),
    "mother'?s day": _on(month=5, weekday=SU(2)),
    "father'?s day": _on(month=6, weekday=SU(3)),
    "good friday": _from_easter(-2),
    "easter monday": _from_easter(1),
    "easter(?: sunday| day)?": _from_easter(0),
}


def yearly(reading: MarkedText, match: Match[str], make: Callable[[int], When]) -> When | None:
    """Something that comes once a year, in the year that the match names, or else by tense."""
    named, year = match.groupdict(), reading.now.year
    if named.get("year") or named.get("short"):
        return make(int(named["year"]) if named.get("year") else _full_year(named["short"], reading))
    if named.get("which"):
        return make(year + shift_of(named["which"]))
    if not named.get("nearest"):
        return reading.settle(lambda shift: make(year + shift), YEAR)
    this, shift = make(year), shift_of(named["nearest"])
    on_that_side = this.start > reading.today if shift > 0 else this.end <= reading.today
    return this if on_that_side else make(year + shift)


def _full_year(digits: str, reading: MarkedText) -> int:
    year = int(digits)
    return year if year > 99 else 2000 + year if 2000 + year <= reading.now.year + 20 else 1900 + year


@rule(EARLY, r"(<YEAR>)[-/.](\d\d?)[-/.](\d\d?)(?:t(\d\d):(\d\d)(?::(\d\d))?)?")
def _iso(reading: MarkedText, match: Match[str]) -> When:
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups())
    try:
        start = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return reading.doubted(NO_SUCH_DAY)
    return When(start, start + relativedelta(minutes=1), "M", has_time=True) if match[4] else day_at(start)


@rule(EARLY, r"(\d\d?)([-/.])(\d\d?)\2(<YEAR>|\d\d)|(\d\d?)/(\d\d?)<NO_UNIT>")
def _digits(reading: MarkedText, match: Match[str]) -> When | None:
    month, day = sorted(int(part) for part in (match[1] or match[5], match[3] or match[6]))
    dated = match[4] or reading.follows(match, "on|by|until|since|from|to|back|due|return|leave|arrive|before|after")
    dated = dated or (reading.lean == "future" and day > 12 and match[0] != "24/7")
    if month != day and day <= 12:  # either could be the month, so neither this nor its year is a phrase
        return reading.doubted("could be day first or month first. Write the month's name." if dated else "")
    return _real_date(reading, match, month, day, match[4]) if dated else None


def _real_date(reading: MarkedText, match: Match[str], month: int, day: int, year: str | None) -> When:
    try:
        if year:
            return day_at(datetime(_full_year(year, reading), month, day))
        found = yearly(reading, match, lambda year: day_at(datetime(year, month, day)))
    except ValueError:
        found = None
    return found or reading.doubted(NO_SUCH_DAY)


@rule(EARLY, rf"{ON_WEEKDAY}(?P<month><MONTH>)\.?[\s/-]*<THE>(?P<day>\d\d?)(?:<TH>|<NO_UNIT>(?!\s*[ap]m)){OF_YEAR}")
@rule(
    EARLY,
    rf"(?<![:.]){ON_WEEKDAY}<THE>(?P<day>\d\d?)<TH>?(?: day)?(?: of |[\s/.-]*)(?P<month><MONTH>)"
    r"(?! \d\d?\b(?![:.]\d|\s*[ap]\.?m))"
    rf"(?:(?:[-/]|\s(?=\d\d\s*$))(?P<brief>\d\d)(?!\d)|{OF_YEAR})",
)
@rule(EARLY, r"(?P<year><YEAR>)[\s,/-]+(?P<month><MONTH>)\.?[\s/-]*<THE>(?P<day>\d\d?)<TH>?<NO_UNIT>(?!\s*[ap]m)")
def _date(reading: MarkedText, match: Match[str]) -> When | None:
    month, day = month_of(match["month"]), int(match["day"])
    if not 1 <= day <= 39:  # "March 45" and "May 68" name no day at all
        return None
    return _real_date(reading, match, month, day, match.groupdict().get("brief"))


def _holiday(names: str, date_in: Callable[[int], datetime]) -> None:
    @rule(EARLY, rf"(?:(?P<nearest><WHICH>) )?(?:{names}){OF_YEAR}")
    def build(reading: MarkedText, match: Match[str]) -> When | None:
        return yearly(reading, match, lambda year: day_at(date_in(year)))


for _names, _date_in in HOLIDAYS.items():
    _holiday(_names, _date_in)


@rule(EARLY, r"(?:<WEEKDAY><GAP>)?(?:(today|tdy)|(tomorrow|tomm?orr?ow|tmrw?|tomoz)|yesterday|yday)(?:'?s)?")
def _near(reading: MarkedText, match: Match[str]) -> When:
    return period_at(reading.now, "day", 0 if match[1] else 1 if match[2] else -1)


@rule(LATE, r"<THE>(?:(\d)<TH>|last|final) (<WEEKDAY>) (?:of|in) (<P>)")
def _nth_weekday(reading: MarkedText, match: Match[str]) -> When | None:
    def within(period: When) -> When:
        edge, nth = (period.start, int(match[1])) if match[1] else (period.end - DAY, -1)
        return day_at(edge + relativedelta(weekday=weekday(weekday_of(match[2]), nth)))

    return _inside(reading, reading.marked(match, 3), within)


@rule(LATE, r"(?P<period><P>)<GAP>(?:on )?the (?P<day>\d\d?)<TH>")
@rule(LATE, r"<THE>(?:(?P<day>\d{1,3})<TH>(?: day)?(?: of| in)?|(?:last|final) day (?:of|in)) (?P<period><P>)")
def _nth_day(reading: MarkedText, match: Match[str]) -> When | None:
    def within(period: When) -> When:
        return day_at(period.start + DAY * (int(match["day"]) - 1) if match["day"] else period.end - DAY)

    return _inside(reading, reading.marked(match, "period"), within)


def _inside(reading: MarkedText, period: When, within: Callable[[When], When]) -> When | None:
    if cycle := period.cycle:
        return reading.settle(lambda shift: within(period.moved(cycle * shift)), cycle)
    day = within(period)
    return day if period.start <= day.start < period.end else None


@rule(LATE, r"(?P<week><P>)(?:'s)?<GAP>(?:on )?(?P<name><WEEKDAY>)")
@rule(LATE, r"(?P<name><WEEKDAY>)<GAP>(?:of |in )?(?P<week><P>)")
def _weekday_of_week(reading: MarkedText, match: Match[str]) -> When | None:
    week = reading.marked(match, "week")
    if (week.end - week.start).days > 7:
        return None
    return day_at(week.start + relativedelta(weekday=weekday_of(match["name"])))


_AFTER_A_DATE = re.compile(
    r",|\s+(?:from|with|between|until|by|same|instead|please|then|now|but|so|because|how|what|did|do|again)\b"
)
"""After any other word, "the 13th" may count something: "the 13th floor"."""


@rule(LATE, r"(?:(?P<name><WEEKDAY>)<GAP><THE>|(?P<the>the ))?(?P<day>\d\d?)(?P<th><TH>)?(?(th)|<NO_UNIT>)")
def _day_of_month(reading: MarkedText, match: Match[str]) -> When | None:
    after = reading.text[match.end() :].lstrip(" ,")
    ends = not after[:1].isalpha() or after.startswith(("C", "N", "at ", "to ", "and ", "for ", "i ", "we "))
    ends = ends or bool(match["th"] and _AFTER_A_DATE.match(reading.text, match.end()))
    with_time = after.startswith(("C", "at C")) or reading.follows(match, r"[CZ][\s,]*(?:on)?")
    last_words = not after.strip(".?!") and reading.follows(match, "on(?: the)?")
    led = match["the"] or reading.follows(match, "on|at|by|until|for")
    if not (match["name"] and (match["th"] or ends)) and not (
        led and ends and (match["th"] or with_time or last_words)
    ):
        return None

    def make(shift: int) -> When:
        day = period_at(reading.now, "month", shift).start.replace(day=int(match["day"]))
        if match["name"] and day.weekday() != weekday_of(match["name"]):
            raise ValueError
        return day_at(day)

    if int(match["day"]) > 31 and match["th"] and reading.follows(match, "on"):
        return reading.doubted(NO_SUCH_DAY)
    found = reading.settle(make, MONTH)
    if found and match["name"] and reading.lean == "future" and found.start > reading.today + MONTH * 2:
        return reading.doubted("does not come in the next two months. Which day do you mean?")
    return found


@rule(LATE, r"(\d\d?) ((?:mon|tues|wednes|thurs|fri|satur|sun)day)s (?:(ago)|from now)")
def _counted_weekday(reading: MarkedText, match: Match[str]) -> When:
    way = -1 if match[3] else 1
    return day_at(reading.today + DAY * way + relativedelta(weekday=weekday(weekday_of(match[2]), way * int(match[1]))))


@rule(
    LATE,
    r"(?:<THE>(?P<which><WHICH>) |the (?=\w+ after next))?"
    r"(?P<name><WEEKDAY>)(?:(?<!day)\.(?= ))?(?: (?P<beyond>after next|before last))?",
)
def _weekday(reading: MarkedText, match: Match[str]) -> When | None:
    name, which = match["name"], match["which"] or ""
    timed = reading.text[match.end() :].lstrip(" ,").startswith(("C", "N", "at C"))
    is_in_a_row = re.match(
        rf"\s*(?:,|/|\+|&|and)?\s*(?:{PIECES['WEEKDAY']}|morning|afternoon|evening|night)", reading.text[match.end() :]
    )
    is_last = reading.lean and not reading.text[match.end() :].strip(" .!") and not reading.follows(match, NO_DAY_AFTER)
    is_placed = which or timed or is_in_a_row or is_last or reading.follows(match, "on|by|until|Z")
    if name in ("sat", "sun", "wed", "mon") and not is_placed:
        return None
    number = weekday_of(name)
    this_week = day_at(period_at(reading.now, "week").start + DAY * number)
    before = day_at(reading.today - DAY + relativedelta(weekday=weekday(number, -1)))
    coming = day_at(reading.today + relativedelta(weekday=number))
    if match["beyond"]:
        return this_week.moved(WEEK * 2) if "next" in match["beyond"] else before.moved(-WEEK)
    if not which:
        return replace(before if reading.lean == "past" else coming, cycle=WEEK)
    if "coming" in which:
        return day_at(reading.today + DAY + relativedelta(weekday=number))
    if shift := shift_of(which):
        return before if shift < 0 else this_week.moved(WEEK)
    return (
        before
        if reading.lean == "past" and this_week.start > reading.today
        else coming
        if reading.lean == "future"
        else this_week
    )


@rule(
    LATE,
    r"(?:(?P<the>the) (?:1<TH> |last )?)?(?P<count><COUNT>) (?P<unit><UNIT>)s? "
    r"(?P<way>from|after|following|before|(?:leading )?up to|ending|starting|beginning)"
    r"(?: on| from| with)? (?P<day><D>)",
)
def _days_beside_a_date(reading: MarkedText, match: Match[str]) -> When | None:
    """So "the ten days from March 3" are all ten of them, while "ten days from March 3" is the day after."""
    way, day = match["way"], reading.marked(match, "day")
    if way in ("from", "after", "before") and not (match["the"] or reading.follows(match, "for|over|during|within")):
        return None
    length = UNITS[match["unit"]] * count_of(match["count"])
    if way in ("from", "starting", "beginning", "after", "following"):
        start = day.end if way in ("after", "following") else day.start
        return When(start, start + length, "M")
    end = day.end if way in ("ending", "up to") else day.start
    return When(end - length, end, "M")


@rule(LATE, r"(?:(<COUNT>|the) )?(<UNIT>)s? (after|from|before|ago|on) (<D>|now)")
def _from_day(reading: MarkedText, match: Match[str]) -> When | None:
    a_week_on = (match[1], match[2]) == ("a", "week") and not reading.follows(
        match, "once|twice|times|days?|hours?|for"
    )
    if match[3] == "on" and not a_week_on:  # "a week on Friday", but not "twice a week on Friday"
        return None
    origin = day_at(reading.now) if match[4] == "now" else reading.marked(match, 4)
    steps = count_of(match[1] or "a") * (1 if match[3] in ("after", "from", "on") else -1)
    if match[1] == "the" and match[2] == "week":
        return period_at(origin.start, "week", steps)
    return day_at(origin.start + UNITS[match[2]] * steps)


@rule(LATE, r"(?P<count><COUNT>) (?P<unit>week|fortnight)s? (?:on )?(?P<day><D>)")
def _weeks_beyond(reading: MarkedText, match: Match[str]) -> When | None:
    """As in "a week tomorrow" and "two weeks on Friday"."""
    if reading.lean == "past" or reading.follows(match, "once|twice|times|days?|hours?|for|in|every|last|next"):
        return None
    return day_at(reading.marked(match, "day").start + UNITS[match["unit"]] * count_of(match["count"]))


@rule(LATE, r"(?P<day><D>) (?P<unit>week|fortnight)(?! \d\d?(?![\d:.]|\s*[ap]m))")
def _day_week(reading: MarkedText, match: Match[str]) -> When | None:
    """In Britain, Ireland and Australia, "Friday week" is a week after the coming Friday."""
    return day_at(reading.marked(match, "day").start + UNITS[match["unit"]]) if reading.lean == "future" else None


@rule(LATE, r"(<COUNT>) nights (?:ago|back)|<THE>night before last")
def _nights_ago(reading: MarkedText, match: Match[str]) -> When:
    return part_of(day_at(reading.today - DAY * count_of(match[1] or "2")), "night")


AMOUNTS = r"(?P<count><COUNT>)\s*(?P<unit><UNIT>)s?(?:<GAP>(?:and )?(?P<more><COUNT>) (?P<smaller><UNIT>)s?)?"


@rule(LATE, rf"in {AMOUNTS}(?:'s?)?(?: time)?")
@rule(LATE, rf"{AMOUNTS} (?:(?P<back>ago|back|earlier)|later|hence)")
def _from_today(reading: MarkedText, match: Match[str]) -> When:
    distance = UNITS[match["unit"]] * count_of(match["count"])
    if match["more"]:
        distance += UNITS[match["smaller"]] * count_of(match["more"])
    return day_at(reading.today + (-distance if match.groupdict().get("back") else distance))


@rule(LATE, r"the (?:(next|following)|(previous|last)) day|the day (?:(after)|before)(?! [a-z])")
def _adjacent(reading: MarkedText, match: Match[str]) -> When:
    return period_at(reading.now, "day", 1 if match[1] or match[3] else -1)
