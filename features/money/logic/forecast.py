"""Projects the balance of some accounts from their scheduled payments and their usual spending."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from statistics import pstdev
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from features.money.logic.recurring.series import Series, makes_a_payday

HISTORY_DAYS, BLOCK_DAYS = 364, 28
BAND = 1.7
"""In standard deviations of the past. Four outcomes in five would be 1.28, if schedules never changed."""
DailyAmounts = NDArray[np.float64]


class Flow(NamedTuple):
    id: int
    account: int
    day: int
    amount: int
    other_account: int | None
    """Where its other half is, if it is a transfer."""


class Standing(NamedTuple):
    """An account's balance at the end of `day`. Its rows reach from `first_day` to `last_day`."""

    balance: int
    day: int
    first_day: int
    last_day: int


class Expected(NamedTuple):
    day: int
    amount: int
    series: Series


@dataclass(frozen=True)
class Projection:
    """`balances` and `spread` have a value for each day from `first_day`. The band is `spread` either side."""

    first_day: int
    balances: DailyAmounts
    spread: DailyAmounts
    expected: Sequence[Expected]
    usual_daily: float
    """What else comes and goes in a day, with spending negative."""

    def lowest(self, first: int, last: int) -> int:
        """The day of the lowest balance, between these two."""
        start = first - self.first_day
        return first + int(self.balances[start : last - self.first_day + 1].argmin())

    def on(self, day: int) -> tuple[int, int, int]:
        """The low end of the band, the balance and the high end."""
        balance, spread = self.balances[day - self.first_day], self.spread[day - self.first_day]
        return round(balance - spread), round(balance), round(balance + spread)

    def next_pay(self, after: int) -> Expected | None:
        pay = [one for one in self.expected if one.series.kind == "income"]
        largest = max((one.amount for one in pay), default=0)
        return next((one for one in pay if one.day > after and makes_a_payday(one.amount, largest)), None)


def project(
    accounts: Mapping[int, Standing], flows: Sequence[Flow], payments: Sequence[Series], first_day: int, last_day: int
) -> Projection:
    """Each account runs on from its own last known day. Transfers between these accounts change nothing."""
    internal = {flow.id for flow in flows if flow.other_account in accounts}
    main = max(accounts, key=lambda account: accounts[account].last_day - accounts[account].first_day)
    own = [
        series
        for series in payments
        if (series.account in accounts or not series.charges)
        and not (series.mark and series.mark.dismissed)
        and internal.isdisjoint(charge.id for charge in series.charges[-3:])
    ]
    scheduled = internal | {charge.id for series in own for charge in series.charges or series.strays}
    days = np.arange(first_day, last_day + 1)
    balances, variance, usual = np.zeros(len(days)), np.zeros(len(days)), 0.0
    for account, standing in accounts.items():
        drift, daily_variance = _usual([f for f in flows if f.account == account and f.id not in scheduled], standing)
        ahead = (days - standing.day).clip(0)
        balances += standing.balance + drift * ahead
        # The usual rate is itself an estimate, and its error grows with the square of the time.
        variance += daily_variance * ahead * (1 + ahead / max(BLOCK_DAYS, len(_history(standing))))
        usual += drift
    expected = sorted(
        (
            one
            for series in own
            if series.running
            for one in _due(series, accounts.get(series.account, accounts[main]), last_day)
        ),
        key=lambda one: one[:2],
    )
    for one in expected:
        place = max(0, one.day - first_day)
        balances[place:] += one.amount
        if one.series.variable:
            variance[place:] += pstdev(charge.amount for charge in one.series.charges[-12:]) ** 2
    return Projection(first_day, balances, BAND * np.sqrt(variance), expected, usual)


def _history(standing: Standing) -> range:
    return range(max(standing.first_day, standing.last_day - HISTORY_DAYS + 1), standing.last_day + 1)


def _usual(flows: Sequence[Flow], standing: Standing) -> tuple[float, float]:
    """The mean and variance of a day. Extreme four-week stretches are clipped, so one car or bonus sets neither."""
    history = _history(standing)
    daily = np.zeros(len(history))
    for flow in flows:
        if flow.day in history:
            daily[flow.day - history.start] += flow.amount
    if len(daily) < 3 * BLOCK_DAYS:
        days = max(len(daily), BLOCK_DAYS // 2)
        return float(daily.sum() / days), float(np.square(daily).sum() / days)
    blocks = np.convolve(daily, np.ones(BLOCK_DAYS), "valid")
    low, high = np.percentile(blocks, [10, 90])
    middle = blocks.clip(low, high).mean()
    deviation = (high - low) / (2 * 1.28)
    return float(middle / BLOCK_DAYS), float(deviation**2 / BLOCK_DAYS)


def _due(series: Series, standing: Standing, last_day: int) -> Iterator[Expected]:
    """A charge that is a few days late at the end of the statement is still to come."""
    sign = 1 if series.incoming else -1
    since = series.charges[-1].day + series.cadence.days / 2 if series.charges else standing.day + 1
    for due in takewhile(lambda day: day.toordinal() <= last_day, series.due_dates(date.fromordinal(int(since)))):
        day = due.toordinal()
        late = standing.day == standing.last_day and standing.day - day < series.cadence.slack
        if day > standing.day or late:
            yield Expected(max(day, standing.day + 1), sign * series.amount_on(due), series)
