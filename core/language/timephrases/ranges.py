"""Rules that join two phrases into a range, or run from one until today."""

import re
from datetime import timedelta
from re import Match

from core.language.timephrases.marks import DAY, MONTH, YEAR, MarkedText, TimeRule, When, day_at, rule
from core.language.timephrases.periods import JOINED

RULES: list[TimeRule] = []
TO = r"\s*(?:-|to|till|until|through|thru|到|至)\s*"


@rule(RULES, rf"(?:从)?(<DPNM>){TO}(<DPNM>)", words=False)
@rule(RULES, rf"(?:from (<DPNM>){TO}|between (<DPNM>) and )(<DPNM>)")
def _range(reading: MarkedText, match: Match[str]) -> When | None:
    """The last day is included. An end that names no year or week follows the other end."""
    first, last = (reading.marked(match, group) for group, text in enumerate(match.groups(), 1) if text)
    # "Mondays at 7 until Easter" is no one stretch of time.
    is_of_a_series = first.has_time and not last.has_time and last.end > first.start + DAY * 8
    if is_of_a_series or reading.follows(match, r"compare\w*"):
        return None
    if first.cycle == MONTH and first.start.day <= last.start.day and last.end - last.start == timedelta(days=1):
        return When(last.start.replace(day=first.start.day), last.end, "M")  # "from the 3rd to the 9th of March"
    if cycle := last.cycle:
        while last.end > first.start:
            last = last.moved(-cycle)
        while last.end <= first.start:
            last = last.moved(cycle)
    elif cycle := first.cycle:
        while first.start < last.end:
            first = first.moved(cycle)
        while first.start >= last.end:
            first = first.moved(-cycle)
    end = last.start if last.has_time else last.end
    return When(first.start, end, "M", has_time=first.has_time) if first.start < end else None


@rule(RULES, r"(?:from |between )?(?P<first>\d\d?)<TH>?\s*(?:-|to|till|until|and)\s*(?P<day><D>)")
def _days_before_a_date(reading: MarkedText, match: Match[str]) -> When | None:
    """As in "3 to 9 March"."""
    day = reading.marked(match, "day")
    dated = reading.original[match.start("day")].isdigit() and int(match["first"]) < day.start.day
    return When(day.start.replace(day=int(match["first"])), day.end, "M") if dated else None


@rule(RULES, r"between (?P<day><D>) and <THE>(?P<last>\d\d?)<TH>?<NO_UNIT>")
@rule(RULES, rf"(?:from )?(?P<day><D>){TO}(?P<last>\d\d?)<TH>?<NO_UNIT>")
def _days_after_a_date(reading: MarkedText, match: Match[str]) -> When | None:
    """As in "March 3 to 9"."""
    day = reading.marked(match, "day")
    later = int(match["last"]) > day.start.day
    return When(day.start, day_at(day.start.replace(day=int(match["last"]))).end, "M") if later else None


@rule(RULES, rf"(?P<first><DP>)(?=(?:{JOINED}<DP>)*{JOINED}(?P<last><DP>))")
def _shared_year(reading: MarkedText, match: Match[str]) -> None:
    """In "March and April 2024" both are of that year. They stay two phrases."""
    first, last = reading.marked(match, "first"), reading.marked(match, "last")
    names_a_year = re.search(r"\D\d{4}$|year$", reading.original[slice(*match.span("last"))].lower())
    if first.cycle == YEAR and names_a_year:
        reading.remark(match, "first", first.moved(YEAR * (last.start.year - first.start.year)))


@rule(RULES, r"since (<DPNM>)")
def _since(reading: MarkedText, match: Match[str]) -> When | None:
    start = reading.marked(match, 1).start
    return When(start, reading.today + DAY, "M") if start <= reading.now else None
