"""The day of a purchase, which a bank may post days later."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

import numpy as np

from core.query.dataset import Floats

LONGEST_DELAY = 7
ENOUGH_ROWS = 25
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
CALENDAR_DELAYS = (0.08, 0.36, 0.29, 0.18, 0.09)
"""The share of purchases that are posted after 0, 1, 2... days, or on the Monday after that."""
WORKING_DELAYS = (0.05, 0.55, 0.32, 0.08)
"""The same for a bank that counts working days."""
ANY_DAY = 0.15
"""The share of purchases that may be posted at a weekend all the same."""
_MONTH = "|".join(MONTHS)
_DATE = re.compile(
    rf"""(?=\d|\b[a-z]++\ \d)  # each form starts so, and most places are passed by this one test
    (?:(?<![\d.,/-])(?:20\d\d[-/.](\d\d)[-/.](\d\d)|(\d\d?)[/-](\d\d?)(?!\d)|(\d\d)\.(\d\d)(?=\.|\ \d\d[.:]\d\d))
    |(?<!\d)20\d\d(\d\d)(\d\d)(?:[0-2]\d[0-5]\d(?:[0-5]\d)?)?(?!\d)
    |(?<!\d)(\d\d?)[ -]?({_MONTH})|\b({_MONTH})\ (\d\d?)\b
    |\b(?:checkcard|chkcard|purchase|carte|cb|du|fact)\ (\d\d)(\d\d)(?:\d\d)?\b)""",
    re.X | re.I,
)


def weekday(day: int) -> int:
    return (day - 1) % 7


@lru_cache(64)
def _days_before(posted: int) -> dict[tuple[str, str], int]:
    """By the two parts that could stand for each, in either order."""
    found = {}
    for day in range(max(1, posted - LONGEST_DELAY - 3), posted + 1):
        when = date.fromordinal(day)
        for month in (str(when.month), MONTHS[when.month - 1]):
            found[str(when.day), month] = found[month, str(when.day)] = day
    return found


def purchase_day(description: str, posted: int) -> int | None:
    """The earliest date in the text that lies shortly before the posting."""
    days = []
    for parts in _DATE.findall(description):
        first, second = (part.lower().lstrip("0") for part in parts if part)
        if day := _days_before(posted).get((first, second)):
            days.append(day)
    return min(days, default=None)


def posts_late(purchases: Sequence[tuple[int, str]]) -> bool:
    """Whether weekends are empty or thin, with a heap after them. Each purchase is a day and a shop.

    Someone who merely stays in at weekends leaves no heap. A shop's many visits count for less each, since a habit
    keeps to its weekday.
    """
    visits = Counter(shop for _, shop in purchases)
    counts = [0.0] * 7
    for day, shop in purchases:
        counts[weekday(day)] += visits[shop] ** -0.5
    heap, midweek, weekend = max(counts[:2]), sum(counts[2:5]) / 3, sum(counts[5:]) / 2
    thin = 0.55 if len(purchases) >= 4 * ENOUGH_ROWS else 0.1
    return len(purchases) >= ENOUGH_ROWS and weekend < thin * midweek and heap > 1.25 * midweek


def _delays() -> Floats:
    """By weekday of purchase, the chance of each delay. Banks of both kinds are taken to be as likely."""
    chances = np.zeros((7, LONGEST_DELAY + 1))
    for bought in range(7):
        working = [delay for delay in range(LONGEST_DELAY + 1) if (bought + delay) % 7 < 5]
        for delay, share in enumerate(CALENDAR_DELAYS):
            chances[bought, next(one for one in working if one >= delay)] += share / 2
        for steps, share in enumerate(WORKING_DELAYS):
            chances[bought, working[max(0, steps - (bought > 4))]] += share / 2
    chances *= 1 - ANY_DAY
    chances[:, : len(CALENDAR_DELAYS)] += ANY_DAY * np.array(CALENDAR_DELAYS)
    return chances


DELAYS = _delays()


def origins(day: int, exact: bool, first: int, last: int) -> Floats:
    """For each day from `first` to `last`, the chance that a purchase made then shows under `day`."""
    chances = np.zeros(last - first + 1)
    for bought in range(max(first, day - (0 if exact else LONGEST_DELAY)), min(last, day) + 1):
        chances[bought - first] = 1 if exact else DELAYS[weekday(bought), day - bought]
    return chances
