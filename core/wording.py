"""How cards write amounts, days, periods and lists."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from babel import Locale
from babel.numbers import format_currency

from core.query import Span, days_of

_ENGLISH = Locale("en", "US")


def money(amount: Decimal, currency: str) -> str:
    return format_currency(amount, currency, locale=_ENGLISH)


def round_money(amount: Decimal, currency: str) -> str:
    """To the nearest whole unit from 5 up, for the model, which reads each digit as a token."""
    return money(amount, currency) if abs(amount) < 5 else money(Decimal(round(amount)), currency).split(".")[0]


def number(value: float, places: int = 1) -> str:
    """With thousands marked and no trailing zeros."""
    text = f"{value:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def day(when: date) -> str:
    return f"{when:%b} {when.day}, {when.year}"


def near_day(when: date, today: date) -> str:
    """With its preposition: "today", "tomorrow", "on Friday" within a week, and else "on Mar 19"."""
    ahead = (when - today).days
    if ahead in (0, 1):
        return ("today", "tomorrow")[ahead]
    return f"on {when:%A}" if 1 < ahead < 7 else f"on {when:%b} {when.day}"


def short_clock(when: datetime | time) -> str:
    return clock(when).replace(":00", "")


def clock(when: datetime | time) -> str:
    return f"{when.hour % 12 or 12}:{when:%M} {'am' if when.hour < 12 else 'pm'}"


def period(span: Span | None) -> str:
    """With its preposition: "in March 2026", "on Mar 3, 2026" or "from ... to ..."."""
    if span is None:
        return "in all"
    first, last = days_of(span)
    if first == last:
        return f"on {day(first)}"
    if first.day == 1 and (last + timedelta(days=1)).day == 1 and first.year == last.year:
        if first.month == last.month:
            return f"in {first:%B %Y}"
        if (first.month, last.month) == (1, 12):
            return f"in {first.year}"
    return f"from {day(first)} to {day(last)}"


def shorten(text: str, width: int) -> str:
    """On one line, cut at a word where there is one."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1].rsplit(" ", 1)[0].rstrip(",.;:") + "…"
