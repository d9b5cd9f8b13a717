"""Rules for weeks, months, quarters, seasons and years, and for parts of them."""

import re
from datetime import datetime
from re import Match

from core.language.timephrases.days import OF_YEAR, yearly
from core.language.timephrases.marks import (
    DAY,
    MONTH,
    PIECES,
    UNITS,
    WEEK,
    MarkedText,
    TimeRule,
    When,
    count_of,
    month_of,
    period_at,
    rule,
    shift_of,
)

RULES: list[TimeRule] = []
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}  # of the northern hemisphere
DECADES = ["thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties"]
LEADS = (
    "in|of|for|during|since|from|to|until|till|through|between|and|by"
    "|before|after|vs\\.?|versus|than|with|about|early|late|mid"
)
JOINED = r"(?:,|,? (?:and|or|&|vs\.?|versus|against|than|compared (?:to|with)))(?: in)? "
ANOTHER_MONTH = re.compile(JOINED + PIECES["MONTH"])
TWO_SEASONS = re.compile(rf"\b({'|'.join(SEASONS)})\b.*\b(?!\1)(?:{'|'.join(SEASONS)})\b", re.IGNORECASE)


def _months(year: int, first: int, count: int) -> When:
    start = datetime(year, first, 1)
    return When(start, start + MONTH * count, "P")


@rule(RULES, rf"(?:q|quarter )(?P<nth>[1-4]){OF_YEAR}")
@rule(RULES, rf"<THE>(?P<nth>[1-4])<TH> quarter{OF_YEAR}")
@rule(RULES, r"(?P<year><YEAR>)[\s-]*(?:q(?P<nth>[1-4])|<THE>(?P<spelled>[1-4])<TH> quarter)")
def _quarter(reading: MarkedText, match: Match[str]) -> When | None:
    return yearly(reading, match, lambda year: _months(year, int(match["nth"] or match["spelled"]) * 3 - 2, 3))


@rule(RULES, r"h(?P<nth>[12])[\s-]*(?:of )?(?P<year><YEAR>)")
@rule(RULES, r"(?P<year><YEAR>)[\s-]*h(?P<nth>[12])")
def _half_year(_: MarkedText, match: Match[str]) -> When:
    return _months(int(match["year"]), int(match["nth"]) * 6 - 5, 6)


@rule(RULES, rf"<THE>(?:(?P<nearest><WHICH>) )?(?:month of )?(?P<month><MONTH>)(?:\.(?= ?\d))?{OF_YEAR}")
@rule(RULES, r"(?:(?P<year><YEAR>)|(?P<which><WHICH>) year)[\s,/-]+(?:in )?(?P<month><MONTH>)")
def _month(reading: MarkedText, match: Match[str]) -> When | None:
    name = match["month"]
    also_a_word = name in ("may", "march", "mar", "jan", "sep", "dec")
    capital = match.start() > 0 and reading.original[match.start("month")].isupper() and name != "jan"
    led = reading.follows(match, LEADS) or ANOTHER_MONTH.match(reading.text, match.end())
    if also_a_word and match[0] == name != reading.text.strip(" ?.") and not (capital or led):
        return None
    return yearly(reading, match, lambda year: _months(year, month_of(name), 1))


@rule(RULES, r"(?P<month>0?[1-9]|1[0-2])[-/](?P<year><YEAR>)")
@rule(RULES, r"(?P<year><YEAR>)[-/](?P<month>0?[1-9]|1[0-2])")
def _month_in_digits(_: MarkedText, match: Match[str]) -> When:
    return _months(int(match["year"]), int(match["month"]), 1)


@rule(RULES, rf"<THE>(?:(?P<nearest><WHICH>) )?(?P<season>{'|'.join(SEASONS)}){OF_YEAR}")
def _season(reading: MarkedText, match: Match[str]) -> When | None:
    if (
        match[0].endswith(match["season"])
        and not match["nearest"]
        and not reading.follows(match, "in|during|over|since")
        and not TWO_SEASONS.search(reading.original)
    ):
        return None
    first = SEASONS[match["season"]]
    if reading.southern:
        first = (first + 5) % 12 + 1
    # A season that runs over New Year, and is not given a year, belongs to the one that it ends in until June.
    early = first == 12 and reading.now.month < 6 and not match["year"]
    return yearly(reading, match, lambda year: _months(year - early, first, 3))


@rule(RULES, r"<THE>(weekend|<UNIT>) (?:(after)|before) <THE>(?:next|last)(?: \1)?")
def _one_further(reading: MarkedText, match: Match[str]) -> When:
    return period_at(reading.now, match[1], 2 if match[2] else -2)


@rule(RULES, r"<THE>(last|past|previous|next|coming) (<COUNT>) (<UNIT>)s?(?! of (?:[P\d]|the|this|last|next))")
@rule(RULES, r"(?:(?:in|over|during|within) the (last|next)|(?:the |this )?(past)) (week|fortnight|month|year)(?! of)")
def _rolling(reading: MarkedText, match: Match[str]) -> When:
    counted = match[2] not in (None, "past")
    length = UNITS[match[3]] * (count_of(match[2]) if counted else 1)
    if shift_of(match[1] or match[2]) > 0:
        return When(reading.today, reading.today + length + DAY, "P")
    return When(reading.today + DAY - length, reading.today + DAY, "P")


@rule(
    RULES,
    r"<THE>(<WHICH>) (?:calendar )?(weekend|week|wk|month|quarter|year|yr)"
    r"(?! (?:of|in) (?:[P\d]|the (?:month|year)|(?:this|last|next) ))",
)
def _calendar(reading: MarkedText, match: Match[str]) -> When:
    return period_at(reading.now, match[2], shift_of(match[1]))


@rule(RULES, r"(?P<which>last|next|this)(?=\s*(?:[?.!,]|$))")
def _same_unit_again(reading: MarkedText, match: Match[str]) -> When | None:
    """As in "this month and last"."""
    before = re.search(rf"PZ*(?={JOINED}$)", reading.text[: match.start()])
    unit = before and re.search("weekend|week|month|quarter|year", reading.original[slice(*before.span())].lower())
    return period_at(reading.now, unit[0], shift_of(match["which"])) if unit else None


@rule(RULES, r"the weekend(?! of)")
def _weekend(reading: MarkedText, _: Match[str]) -> When | None:
    return reading.settle(lambda shift: period_at(reading.now, "weekend", shift), WEEK, reading.lean or "future")


@rule(RULES, r"(?:(year)|month)[\s-]to[\s-]date|(ytd)|mtd")
def _to_date(reading: MarkedText, match: Match[str]) -> When:
    return When(period_at(reading.now, "year" if match[1] or match[2] else "month").start, reading.today + DAY, "P")


@rule(RULES, r"(?<![\d.,:/-])(<THE>(?:calendar )?year (?:of )?|cy\s*)?(<YEAR>)<NO_UNIT>")
def _year(reading: MarkedText, match: Match[str]) -> When | None:
    year = int(match[2])
    recent = -30 <= year - reading.now.year <= 10 and not reading.follows(
        match, "is|was|code|pin|number|at|spent|paid|cost|:"
    )
    led = year >= 1900 and reading.follows(match, "in|during|since|until|before|after|between")
    return _months(year, 1, 12) if match[1] or recent or led else None


@rule(RULES, r"<THE>((?:19|20)\d0)'?s")
def _decade(_: MarkedText, match: Match[str]) -> When:
    return _months(int(match[1]), 1, 120)


@rule(RULES, rf"the ({'|'.join(DECADES)})|the '?([3-9])0'?s")
def _short_decade(_: MarkedText, match: Match[str]) -> When:
    return _months(1900 + 10 * (DECADES.index(match[1]) + 3 if match[1] else int(match[2])), 1, 120)


PART_OF = r" (?:of|in) (?:(?P<whole><P>)|the (?P<this>year|month|week))"


def _whole(reading: MarkedText, match: Match[str]) -> When:
    return reading.marked(match, "whole") if match["whole"] else period_at(reading.now, match["this"])


@rule(
    RULES,
    rf"<THE>(?:(?P<nth>\d\d?)<TH>|last|final) (?:(?P<count>\d{{1,3}}) )?"
    rf"(?P<unit>weekend|week|month|quarter|days)s?{PART_OF}",
)
def _part(reading: MarkedText, match: Match[str]) -> When | None:
    whole, unit = _whole(reading, match), match["unit"].removesuffix("s")
    if unit == "weekend" or (unit == "week" and not match["count"]):
        # A week belongs to the month that holds its Thursday, and a weekend to the one that holds its Saturday.
        anchor = 5 if unit == "weekend" else 3
        days = [
            day for n in range((whole.end - whole.start).days) if (day := whole.start + DAY * n).weekday() == anchor
        ]
        chosen = days[int(match["nth"]) - 1 :][:1] if match["nth"] else days[-1:]
        return period_at(chosen[0], unit) if chosen else None
    length = UNITS[unit] * int(match["count"] or 1)
    start = whole.start + length * (int(match["nth"]) - 1) if match["nth"] else whole.end - length
    return When(start, start + length, "P") if whole.start <= start < whole.end else None


@rule(RULES, rf"<THE>(?:(?P<first>1<TH>)|2<TH>|last|latter) half{PART_OF}")
def _half(reading: MarkedText, match: Match[str]) -> When:
    whole = _whole(reading, match)
    days = (whole.end - whole.start).days
    middle = whole.start + (MONTH * 6 if days > 360 else DAY * (days // 2))
    return When(whole.start, middle, "P") if match["first"] else When(middle, whole.end, "P")


@rule(RULES, rf"<THE>(?:(?P<end>end)|(?P<rest>rest|remainder)|start|beginning){PART_OF}")
def _edge(reading: MarkedText, match: Match[str]) -> When:
    whole = _whole(reading, match)
    if match["rest"]:
        return When(min(max(reading.today, whole.start), whole.end - DAY), whole.end, "P")
    return period_at(whole.end - DAY if match["end"] else whole.start, "day")


@rule(RULES, r"<THE>(week|weekend|month) (?:of|commencing|starting|beginning) (<D>)")
def _week_of(reading: MarkedText, match: Match[str]) -> When:
    return period_at(reading.marked(match, 2).start, match[1])
