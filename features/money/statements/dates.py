"""Dates as banks write them, with one order of day, month and year for a column."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import pairwise

from babel.dates import get_month_names

from common.errors import Ambiguous, Option, Problem
from features import wording
from features.money.categories import words_of

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "sv", "da", "nb", "pl", "tr", "ro", "cs", "ru")
_TIME = r"(?:(?:,?\s+(?:at |um |- )?|T|-)\d{1,2}[:.h]\d\d[\w\s:.,+/()\[\]-]{0,32})?"
_WEEKDAY = r"(?:[^\W\d]{2,10}\.?,?\s+)??"
_GAP = r"\s?[-/.'年月\s]\s?"
_NUMERIC = re.compile(
    rf"'?{_WEEKDAY}(\d{{1,4}}){_GAP}(\d{{1,2}}){_GAP}(\d{{4}}|\d{{1,2}})[.日Z]?(?:[+-]\d\d:\d\d)?{_TIME}"
)
_COMPACT = re.compile(rf"(\d{{8}})(?:\d{{4}}|\d{{6}})?{_TIME}")
_MONTH, _DAY, _YEAR = r"(?P<m>[^\W\d_]{3,12})\.?", r"(?P<d>\d{1,2})(?:st|nd|rd|th|er|\.)?", r"'?(?P<y>\d{4}|\d\d)"
_BETWEEN = r"(?:\sde\s|[-/,.\s]{0,2})"
_NAMED = [
    re.compile(_WEEKDAY + _BETWEEN.join(parts) + _TIME)
    for parts in ((_DAY, _MONTH, _YEAR), (_MONTH, _DAY + r"(?!\d)", _YEAR), (r"(?P<y>\d{4})", _MONTH, _DAY))
]
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d)/(\d\d)(?:/\d{2,4})?(?![\d/])")
Readings = dict[str, int]
"""The ordinal that a cell has under each order that can read it."""


@cache
def _months(language: str) -> dict[str, int]:
    forms = [get_month_names(w, c, language) for w in ("wide", "abbreviated") for c in ("format", "stand-alone")]
    months = {"".join(words_of(name)): month for names in forms for month, name in names.items()}
    return months | {"en": {"sept": 9}, "de": {"mrz": 3, "mar": 3}}.get(language, {})


def _ordinal(year: str, month: str | int, day: str) -> int | None:
    if len(year) == 3 or len(day) > 2:
        return None
    full = int(year) if len(year) == 4 else int(year) + (2000 if int(year) < 70 else 1900)
    try:
        return date(full, int(month), int(day)).toordinal() if 1950 <= full < 2100 else None
    except ValueError:
        return None


def readings(cell: str) -> Readings:
    if not 5 < len(cell) < 60:
        return {}
    options: dict[str, int | None] = {}
    cell = unicodedata.normalize("NFKC", cell)
    if match := _NUMERIC.fullmatch(cell):
        a, b, c = match.groups()
        if len(a) == 4:
            options = dict.fromkeys(ORDERS, _ordinal(a, b, c))
        elif len(c) > 1 or "'" in cell:
            options = {"dmy": _ordinal(c, b, a), "mdy": _ordinal(c, a, b)}
            options["ymd"] = _ordinal(a, b, c) if len(a) == len(b) == 2 else None
    elif match := _COMPACT.fullmatch(cell):
        text = match[1]
        options = {"dmy": _ordinal(text[4:], text[2:4], text[:2]), "mdy": _ordinal(text[4:], text[:2], text[2:4])}
        options["ymd"] = _ordinal(text[:4], text[4:6], text[6:])
    elif match := next(filter(None, (form.fullmatch(cell) for form in _NAMED)), None):
        name = "".join(words_of(match["m"]))
        month = next((_months(language)[name] for language in LANGUAGES if name in _months(language)), None)
        options = dict.fromkeys(ORDERS, month and _ordinal(match["y"], month, match["d"]))
    return {order: day for order, day in options.items() if day}


def from_serial(days: int) -> str:
    return date.fromordinal(date(1899, 12, 30).toordinal() + days).isoformat()


def read_column(cells: Iterable[str]) -> list[Readings]:
    """A file has few different days, so each is read once, whatever the time after it."""
    seen: dict[str, Readings] = {}
    found = []
    for cell in cells:
        key = cell[:10] if cell[13:14] == ":" and cell[10] in " T" else cell
        if key not in seen:
            seen[key] = readings(cell)
        found.append(seen[key])
    return found


@dataclass(frozen=True)
class Clues:
    """What else the file holds that bears on the order."""

    today: date
    other_dates: Sequence[Sequence[Readings]]
    """Further date columns, row for row."""
    title_dates: Sequence[Readings]
    descriptions: Sequence[str]
    custom: str
    """The order used where the file seems to come from, if that shows."""


def choose_order(
    cells: Sequence[str], column: Sequence[Readings], clues: Clues, answer: str | None, remembered: str | None
) -> str:
    """Empty if every order reads the same. Raises `Ambiguous` where the evidence leaves two."""
    dated = [one for one in column if one]
    counts = {order: sum(order in one for one in dated) for order in ORDERS}
    orders = [order for order in ORDERS if counts[order] == len(dated)]
    if not orders or (orders == ["ymd"] and _stale(dated, clues.today) and max(counts["dmy"], counts["mdy"])):
        return _despite_faults(cells, column, counts)
    days = {order: [one[order] for one in dated] for order in orders}
    if len(orders) == len(ORDERS) and days["dmy"] == days["mdy"] == days["ymd"]:
        return ""
    if answer in orders:
        return str(answer)
    orders = _narrowed(orders, days, column, clues)
    if remembered in orders and len(orders) > 1:
        return str(remembered)
    if all(days[order] == days[orders[0]] for order in orders):
        return orders[0]
    if chosen := _by_custom(orders, days, clues):
        return chosen
    place = next(i for i, one in enumerate(column) if one and len({one[order] for order in orders}) > 1)
    labels = {order: f"{wording.day(date.fromordinal(column[place][order]))} ({ORDERS[order]})" for order in orders}
    raise Ambiguous(
        f"Which day is {cells[place]} in this file?", "date_order", [Option(*pair) for pair in labels.items()]
    )


def _stale(dated: Sequence[Readings], today: date) -> bool:
    """Whether year first would scatter the rows over decades, as when it is really a day that comes first."""
    days = [one["ymd"] for one in dated]
    return max(days) > today.toordinal() + 366 or max(days) - min(days) > 5 * 366


def _despite_faults(cells: Sequence[str], column: Sequence[Readings], counts: dict[str, int]) -> str:
    """A date that no order can read costs its line. Dates in two orders make every date doubtful."""
    best = max(("dmy", "mdy"), key=counts.__getitem__)
    rival = "mdy" if best == "dmy" else "dmy"
    pairs = list(zip(cells, column, strict=True))
    if odd := next((cell for cell, one in pairs if rival in one and best not in one), None):
        usual = next(cell for cell, one in pairs if best in one and rival not in one)
        raise Problem(f"This file mixes two date orders, as in {usual} and {odd}. Export it from your bank again.")
    return best if counts[best] * 2 > counts["ymd"] else "ymd"


def _span(days: Sequence[int]) -> int:
    return max(days) - min(days)


def _in_order(days: Sequence[int]) -> bool:
    steps = [b - a for a, b in pairwise(days)]
    # Rows in order of posting run a few days out of the order of purchase.
    return all(step >= -5 for step in steps) or all(step <= 5 for step in steps)


def _sorted(days: Sequence[int]) -> bool:
    return sorted(days) in (list(days), list(days)[::-1])


def _narrowed(orders: list[str], days: dict[str, list[int]], column: Sequence[Readings], clues: Clues) -> list[str]:
    """Each test, from the strongest down, removes the orders that fail it, unless all do."""
    others = [one for cells in (*clues.other_dates, clues.title_dates) for one in cells if one]
    mentioned = [(int(a), int(b)) for text in clues.descriptions[:500] for a, b in _DAY_AND_MONTH.findall(text)]

    def posts_soon(order: str) -> bool:
        pairs = [pair for other in clues.other_dates for pair in zip(column, other, strict=True) if all(pair)]
        return all(abs(a[order] - b.get(order, a[order])) <= 14 for a, b in pairs)

    def agrees_with_text(order: str) -> bool:
        months = {date.fromordinal(day - back).month for day in set(days[order]) for back in (0, 7)}
        return any(
            max(pair) > 12 and pair[order == "dmy"] in months and pair[order != "dmy"] <= 31 for pair in mentioned
        )

    def rare(order: str) -> bool:
        """Two-digit years seldom come first, so that reading must make the rows much closer, or no older."""
        rivals = [days[other] for other in orders if other != order]
        closer = all(_span(days[order]) * 2 < _span(rival) for rival in rivals)
        newer = all(min(rival) <= min(days[order]) for rival in rivals)
        return order == "ymd" and not (closer or newer)

    tests = [
        lambda order: all(order in one for one in others),
        lambda order: max(days[order]) <= clues.today.toordinal() + 35,
        lambda order: not rare(order),
        lambda order: "ymd" not in orders or order == "ymd" or _span(days[order]) < 366 + 10 * _span(days["ymd"]),
        posts_soon,
        agrees_with_text,
        lambda order: _sorted(days[order]) and len(set(days[order])) > 2,
        lambda order: _in_order(days[order]) and len(set(days[order])) > 7,
    ]
    for test in tests:
        orders = list(filter(test, orders)) or orders
    return orders


def _by_custom(orders: list[str], days: dict[str, list[int]], clues: Clues) -> str | None:
    """The custom of the file's country, unless it spreads the rows further. Many rows can speak for themselves."""
    tightest = min(orders, key=lambda order: _span(days[order]))
    if clues.custom in orders:
        return clues.custom if _span(days[clues.custom]) == _span(days[tightest]) else None
    busy = (
        len(set(days[tightest])) >= 5 and len({"".join(filter(str.isalpha, text)) for text in clues.descriptions}) >= 10
    )
    return tightest if busy and _span(days[tightest]) <= 12 else None
