"""The period of a review, and what is usual for it: the same days of the periods before."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from typing import Literal

import numpy as np
from dateutil.relativedelta import relativedelta

from core import wording
from core.query import whole_days
from core.query.dataset import Ints, Mask
from features.timeline.logic.series import DailySeries, ordinals

DAY = timedelta(days=1)
EARLIER, EARLIER_YEARS = 6, 3
FEWEST_READINGS = 3
"""An average of fewer is compared with nothing."""
LAPSE_DAYS = 90
LEAST_OVERLAP = 0.25
"""The share of its days that a period must have in common with a partly covered one before it."""


@dataclass(frozen=True)
class ReviewPeriod:
    first: date
    last: date

    @classmethod
    def month_of(cls, day: date) -> "ReviewPeriod":
        return cls(day.replace(day=1), day + relativedelta(day=31))

    @classmethod
    def year_of(cls, day: date) -> "ReviewPeriod":
        return cls(date(day.year, 1, 1), date(day.year, 12, 31))

    @property
    def unit(self) -> Literal["month", "year", "period"]:
        if self == self.month_of(self.first):
            return "month"
        return "year" if self == self.year_of(self.first) else "period"

    @property
    def title(self) -> str:
        return wording.period(whole_days(self.first, self.last)).split(" ", 1)[1]

    @property
    def key(self) -> str:
        """Its part of the page's address."""
        keys = {"month": self.first.isoformat()[:7], "year": self.first.isoformat()[:4]}
        return keys.get(self.unit, f"{self.first}/{self.last}")

    @property
    def step(self) -> relativedelta:
        """Back to the one before. A season goes back a year, and other days go back whole weeks."""
        length = (self.last - self.first).days + 1
        if self.unit == "month":
            return relativedelta(months=1)
        if length > 80:
            return relativedelta(years=max(1, round(length / 365)))
        return relativedelta(weeks=-(-length // 7))

    def days_until(self, today: date) -> Ints:
        return ordinals(self.first, min(self.last, today))

    def back(self, turns: int) -> "ReviewPeriod":
        return self.moved(self.step * turns)

    def moved(self, back: relativedelta) -> "ReviewPeriod":
        """If it ends with a month, it still does."""
        after = self.last + DAY
        return ReviewPeriod(self.first - back, after - back - DAY if after.day == 1 else self.last - back)


@dataclass(frozen=True)
class Usual:
    value: float
    own: float
    """The period's own figure over the days that were compared."""
    name: str
    """What follows "than": "usual", or the one earlier period that there is."""
    shared: Sequence[ReviewPeriod] = ()
    """The days that were compared, if the earlier period lacks some of this one's."""


def runs(days: Ints) -> list[ReviewPeriod]:
    """The unbroken stretches among these days."""
    pieces = np.split(days, np.flatnonzero(np.diff(days) > 1) + 1) if len(days) else []
    return [ReviewPeriod(date.fromordinal(piece[0]), date.fromordinal(piece[-1])) for piece in pieces]


def covered(series: DailySeries, days: Ints) -> Ints:
    """The days that its figure stands for. An average needs no reading on each."""
    return days[~np.isnan(series.on(days))] if series.adds_up else days


def usual(series: DailySeries, period: ReviewPeriod, today: date) -> Usual | None:
    """The median over the earlier periods, of the days that match those that the source covers in this one."""
    days = covered(series, period.days_until(today))
    if (own := series.over(days)) is None:
        return None
    if not series.adds_up and (~np.isnan(series.on(days))).sum() < FEWEST_READINGS:
        return None
    stretches, earlier = runs(days), {}
    for turn in range(1, 1 + (EARLIER_YEARS if period.step.years else EARLIER)):
        then = _moved(stretches, period.step * turn)
        known = int(_comparable(series, then).sum())
        if known >= (len(then) if series.adds_up else FEWEST_READINGS):
            earlier[turn] = series.over(then) or 0.0
    if earlier:
        name = "usual" if len(earlier) > 1 else _name(period, min(earlier))
        middle = median(earlier.values())
        return Usual(middle if series.measure else round(middle), own, name)
    return _on_shared_days(series, period, days) if series.adds_up and period.step.years else None


def _comparable(series: DailySeries, days: Ints) -> Mask:
    """Known, and in no gap so long that the log was plainly not being kept."""
    recorded = series.result.rows.days
    after = np.searchsorted(recorded, days).clip(1, max(1, len(recorded) - 1))
    gaps = recorded[after.clip(max=len(recorded) - 1)] - recorded[after - 1]
    lapsed = (gaps > LAPSE_DAYS) & ~series.records_on(days).astype(bool)
    comparable: Mask = ~np.isnan(series.on(days)) & ~lapsed
    return comparable


def _on_shared_days(series: DailySeries, period: ReviewPeriod, days: Ints) -> Usual | None:
    """As for the second year of statements that start in May."""
    then = _moved(runs(days), period.step)
    then = then[_comparable(series, then)]
    shared = np.intersect1d(_moved(runs(then), -period.step), days)
    if len(shared) < LEAST_OVERLAP * len(days):
        return None
    return Usual(series.over(then) or 0.0, series.over(shared) or 0.0, _name(period, 1), runs(shared))


def _name(period: ReviewPeriod, turns: int) -> str:
    before = period.back(turns)
    return wording.period(whole_days(before.first, before.last))


def _moved(stretches: Sequence[ReviewPeriod], back: relativedelta) -> Ints:
    moved = [one.moved(back).days_until(date.max) for one in stretches]
    return np.unique(np.concatenate(moved)) if moved else np.empty(0, np.int64)
