"""What a table's running balance, or a line above it, says that each account held at the end."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from core import dates
from features.money.logic.readers import amounts
from features.money.logic.readers.columns import NumberedCells, roles_of
from features.money.logic.readers.statement import ClosingBalance, Row

MinorUnits = list[int | None]
_NOT_CLOSING = re.compile(r"open|begin|start|previous|brought|anfang|alte|inicial|inizial|anterior|ancien|limit", re.I)


def agreement(values: MinorUnits, balances: MinorUnits) -> float:
    """The share of steps in a running balance that the amounts explain, read up or down the file."""
    rows = [
        (value, balance)
        for value, balance in zip(values[:2000], balances, strict=False)
        if value and balance is not None
    ]
    down = sum(b[1] - a[1] == b[0] for a, b in pairwise(rows))
    up = sum(a[1] - b[1] == a[0] for a, b in pairwise(rows))
    return max(down, up) / max(1, len(rows) - 1)


def negated(values: MinorUnits) -> MinorUnits:
    return [value and -value for value in values]


def from_column(rows: Sequence[Row], balances: MinorUnits) -> list[ClosingBalance]:
    """`balances` go row for row. One that rises with spending is a card's debt, and so negative."""
    by_account = defaultdict(list)
    for row, balance in zip(rows, balances, strict=True):
        if balance is not None:
            by_account[row.account, row.currency].append((row.day, row.amount, balance))
    found = []
    for (account, currency), steps in by_account.items():
        days, values, held = (list(column) for column in zip(*steps, strict=True))
        way = -1 if agreement(negated(values), held) > agreement(values, held) else 1
        newest_first = steps if days[0] > days[-1] else steps[::-1]
        last_day = max(days)
        final = [(value, way * balance) for day, value, balance in newest_first if day == last_day]
        # Within a day the order may be either, so the last is the balance that no other row started from.
        starts = {balance - value for value, balance in final if value}
        closing = next((balance for _, balance in final if balance not in starts), final[0][1])
        found.append(ClosingBalance(last_day, closing, currency, account))
    return found


def from_titles(titles: Sequence[NumberedCells], rows: Sequence[Row], order: str, today: date) -> list[ClosingBalance]:
    """A line such as "Closing balance, 1,204.50" above the table of one account.

    It holds for the day that it names, or else for that of the last row that has posted.
    """
    if len({(row.account, row.currency) for row in rows}) != 1:
        return []
    for _, (label, *cells) in titles:
        if "balance" in dict(roles_of(label)) and not _NOT_CLOSING.search(label):
            for written in filter(None, map(amounts.written, cells)):
                mark = "," if written.number[-3:-2] == "," else "."
                if (value := amounts.minor_units(written, mark, rows[0].currency)) is not None:
                    value = written.direction * abs(value) or value
                    day = _day_in(label, order, today) or max(rows, key=lambda row: (not row.pending, row.day)).day
                    return [ClosingBalance(day, value, rows[0].currency, rows[0].account)]
    return []


def _day_in(label: str, order: str, today: date) -> int | None:
    readings = (dates.readings(word.strip(":()")) for word in label.split())
    days = [one[order] for one in readings if one and order in one]
    return max(days) if days and max(days) <= today.toordinal() else None


def awaiting_balance(rows: Sequence[Row], balances: MinorUnits) -> range:
    """The places of the newest rows, if they alone have no balance. The bank has not posted those yet."""
    filled = [place for place, balance in enumerate(balances) if balance is not None]
    if 2 * len(filled) < len(balances) or not filled or filled[-1] - filled[0] + 1 != len(filled):
        return range(0)
    return range(filled[0]) if rows[0].day >= rows[-1].day else range(filled[-1] + 1, len(rows))
