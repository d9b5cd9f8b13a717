"""Fits a first and last day to a run of signs.

Signs of being away come at a steady rate during a trip, and payments at home thin out. Every pair of days is
weighed by how well it explains both, allowing for the days that a bank takes to post.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from core.query.dataset import Floats
from features.timeline.logic.trips.posting import LONGEST_DELAY, origins
from features.timeline.logic.trips.purchases import Purchase
from features.timeline.logic.trips.signs import AwaySign, SignKind

MARGIN, WIDE_MARGIN, AROUND = 3, 8, 60
STRAY_SURE, STRAY_WEAK = 0.01, 0.12
"""How many signs a day turn up with no trip: of the sure kind, and of the weak."""
LEFT_AT_HOME = (0.1, 0.7)
"""The share of home payments that go on during a trip: when everyone goes, and when a partner stays behind."""
CLUMPING = 0.7
"""Payments come in clumps, so a quiet day says less than chance alone would."""


class Silence(NamedTuple):
    """How many payments at home these days would usually hold, and how many they do."""

    expected: float
    seen: float


class HomeLife:
    def __init__(self, purchases: Sequence[Purchase]) -> None:
        self._at_home = [one for one in purchases if one.at_home]
        self._days = [one.day for one in self._at_home]

    def between(self, first: int, last: int) -> Sequence[Purchase]:
        return self._at_home[bisect_left(self._days, first) : bisect_right(self._days, last)]

    def rate(self, first: int, last: int) -> float:
        """A day, on whichever side of these days has fewer. Beyond the statements' reach it is zero."""
        sides = []
        for start, end in ((first - AROUND, first - 1), (last + 1, last + AROUND)):
            paid = self.between(start, end)
            days = min(end, self._days[-1]) - max(start, self._days[0]) + 1 if paid else 1
            sides.append(sum(one.at_home for one in paid) / max(days, 7))
        return sum(sides) / 2 if min(sides) > max(sides) / 2 else min(sides)

    def resumes(self, first: int, last: int) -> bool:
        """Whether the local shops of the weeks before see the person again. After a move they do not."""
        paid = self.between(first - AROUND, first - 1)
        before = [one for one in paid if one.at_home > one.presence / 2] or paid  # a chain is everywhere
        after = {(one.shop, one.branch, one.place) for one in self.between(last + 1, last + AROUND)}
        is_too_soon = not self.between(last + AROUND // 3, last + AROUND)
        return is_too_soon or 2 * sum((one.shop, one.branch, one.place) in after for one in before) >= len(before)

    def silence(self, first: int, last: int) -> Silence:
        seen = 0.0
        for one in self.between(first, last + LONGEST_DELAY):
            chances = origins(one.day, one.exact, first - LONGEST_DELAY, last + LONGEST_DELAY)
            # People shop at home on the morning that they leave, and on the evening that they are back.
            inside = chances[LONGEST_DELAY + 1 : -LONGEST_DELAY - 1].sum() / max(chances.sum(), 1e-9)
            seen += one.at_home * inside if inside > 0.6 else 0
        return Silence(self.rate(first, last) * max(0, last - first - 0.5), seen)


def fit_days(signs: Sequence[AwaySign], home: HomeLife) -> tuple[int, int]:
    is_sparse = len(signs) <= 3 and any(sign.is_lodging for sign in signs)
    margin = WIDE_MARGIN if is_sparse else MARGIN
    first = min(sign.day - (0 if sign.exact else 4) for sign in signs) - margin
    last = max(sign.day for sign in signs) + margin
    days = np.arange(last - first + 1)
    length = days[None, :] - days[:, None] + 1.0
    possible, length = length > 0, np.maximum(length, 1)

    counts = _totals(((sign.day, sign.exact, _stray(sign)), min(1, 0.4 + sign.weight)) for sign in signs)
    rate = sum(counts.values()) / length
    away = sum(
        count * np.log(stray + rate * _covered(origins(day, exact, first, last)))
        for (day, exact, stray), count in counts.items()
    )
    paid = home.between(first, last + LONGEST_DELAY)
    fits = [np.zeros_like(length) for _ in LEFT_AT_HOME]
    for (day, exact, _), count in _totals(((one.day, one.exact, 0), one.at_home) for one in paid).items():
        share = _covered(origins(day, exact, first, last), ends=0.6)
        share /= max(origins(day, exact, day - LONGEST_DELAY, day).sum(), 1e-9)
        for fit, left in zip(fits, LEFT_AT_HOME, strict=True):
            fit += count * np.log(1 - (1 - left) * share)
    usual = home.rate(first, last) * (length - 0.8)
    at_home = [CLUMPING * (fit + (1 - left) * usual) for fit, left in zip(fits, LEFT_AT_HOME, strict=True)]

    merit = np.where(possible, away + np.logaddexp(at_home[0], at_home[1] - 1), -np.inf)
    chances = np.exp(merit - merit.max())
    chances /= chances.sum()
    start = int(np.searchsorted(chances.sum(axis=1).cumsum(), 0.45))
    end = int(np.searchsorted(chances.sum(axis=0).cumsum(), 0.55))
    return first + start, first + max(start, end)


def _stray(sign: AwaySign) -> float:
    is_sure = sign.weight >= 0.75 or (sign.kind is SignKind.FOREIGN and sign.place)
    return STRAY_SURE if is_sure else STRAY_WEAK


def _totals(pairs: Iterable[tuple[tuple[int, bool, float], float]]) -> dict[tuple[int, bool, float], float]:
    totals = defaultdict[tuple[int, bool, float], float](float)
    for key, count in pairs:
        totals[key] += count
    return totals


def _covered(chances: Floats, ends: float = 1) -> Floats:
    """By first and last day, the sum of the chances between them. Those two days count by `ends`."""
    sums = chances.cumsum()
    between: Floats = sums[None, :] - (sums - chances)[:, None] - (1 - ends) * (chances[None, :] + chances[:, None])
    return between.clip(0)
