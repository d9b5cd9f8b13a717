"""A month beside the months before it: what is usual, and which payments made the difference."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

import numpy as np
from dateutil.relativedelta import relativedelta

from features.money.logic import totals
from features.money.logic.categories import OTHER
from features.money.logic.coverage import Coverage
from features.money.logic.totals import Transactions

EARLIER_MONTHS, FEWEST_MONTHS = 6, 2
EDGE_DAYS = 4
"""A file does not say when it starts or ends, so a month counts as whole with this many days missing."""
DIFFERENCES = 5


class Difference(NamedTuple):
    """What one merchant was paid in the month, and its largest payment."""

    merchant: int
    category: str
    spent: int
    usual: int
    payments: int
    transaction: int
    day: int


@dataclass(frozen=True)
class MonthExplained:
    """Where statements end inside the month, `until` is their last day, and what is usual is for as many days."""

    month: date
    until: date | None
    spent: int
    income: int
    by_category: Mapping[str, int]
    usual: int | None
    """None with too little history."""
    usual_by: Mapping[str, int]
    differences: Sequence[Difference]
    budgets: Mapping[str, int]
    """For whole months, and high enough for three in four of the earlier ones."""

    @property
    def savings_rate(self) -> float | None:
        """The share of income that was not spent."""
        return round(1 - self.spent / self.income, 3) if self.income > 0 and not self.until else None


def month_end(month: date) -> date:
    return month + relativedelta(months=1) - timedelta(days=1)


def _is_whole(coverage: Coverage, month: date) -> bool:
    return coverage.within(month, month_end(month)).days >= month_end(month).day - EDGE_DAYS


def explain(table: Transactions, coverage: Coverage, month: date) -> MonthExplained:
    """`table` is in one currency."""
    end, reach = month_end(month), coverage.within(month, month_end(month)).whole
    until = reach.end if reach and (end - reach.end).days > EDGE_DAYS else None
    before = [month - relativedelta(months=back) for back in range(1, 2 * EARLIER_MONTHS + 1)]
    earlier = [one for one in before if _is_whole(coverage, one)][:EARLIER_MONTHS]
    spent = totals.spending(totals.between(table, before[-1], end))
    rows = totals.between(spent, month, end)
    income = totals.total(totals.income(totals.between(table, month, end)))
    figures = (month, until, totals.total(rows), income, totals.by(rows, "category"))
    if len(earlier) < FEWEST_MONTHS or not reach or (reach.start - month).days > EDGE_DAYS:
        return MonthExplained(*figures, None, {}, [], {})
    whole = [totals.between(spent, one, month_end(one)) for one in earlier]
    alike = whole
    if until:
        alike = [totals.between(part, one, one + (until - month)) for part, one in zip(whole, earlier, strict=True)]
    usual = round(median(map(totals.total, alike)))
    by_category = [totals.by(part, "category") for part in alike]
    usual_by = {name: round(median(sums.get(name, 0) for sums in by_category)) for name in set().union(*by_category)}
    ranked = dict(sorted(usual_by.items(), key=lambda pair: (-pair[1], pair[0])))
    return MonthExplained(*figures, usual, ranked, _differences(rows, alike, whole, usual), _budgets(whole))


def _differences(
    rows: Transactions, alike: Sequence[Transactions], whole: Sequence[Transactions], usual: int
) -> list[Difference]:
    """The merchants that took most beyond their usual. A bill that only came a few days early is not one."""
    earlier, ever = ([totals.by(part, "merchant") for part in parts] for parts in (alike, whole))
    found = []
    for merchant, amount in totals.by(rows, "merchant").items():
        if amount < 0.02 * usual:
            break
        expected, in_a_month = (round(median(sums.get(merchant, 0) for sums in past)) for past in (earlier, ever))
        if amount - expected >= 0.02 * usual and amount > 1.1 * in_a_month:
            found.append((amount - expected, merchant, amount, expected))
    differences = []
    for _, merchant, amount, expected in sorted(found, reverse=True)[:DIFFERENCES]:
        own = rows[rows["merchant"] == merchant]
        top = own.iloc[int(own["amount"].to_numpy().argmax())]
        payments = int(own["id"].nunique())
        differences.append(
            Difference(merchant, str(top["category"]), amount, expected, payments, int(top["id"]), int(top["day"]))
        )
    return differences


def _budgets(months: Sequence[Transactions]) -> dict[str, int]:
    """For the categories that most months have."""
    sums = [totals.by(part, "category") for part in months]
    budgets = {}
    for name in set().union(*sums) - {OTHER}:
        amounts = [month.get(name, 0) for month in sums]
        if median(amounts) > 0:
            budgets[name] = enough_for(amounts)
    return budgets


def enough_for(amounts: Sequence[int]) -> int:
    """A budget that three in four of these months keep to, rounded up to two figures."""
    enough = float(np.percentile(amounts, 75))
    step = max(5_00, 10 ** (len(str(int(enough))) - 2))
    return math.ceil(enough / step) * step
