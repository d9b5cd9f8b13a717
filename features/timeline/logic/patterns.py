"""Searches daily series for pairs that move together, on the same day or a day apart.

Each series is reduced to its surprises: how a day ranks against the same weekday of the weeks around it. Two series are
connected when their surprises agree more than chance allows, by Holm's correction over all the pairs that were tried.
`benchmarks/patterns.py` measures it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.query.dataset import Dataset, Floats, Ints, Mask
from core.significance import survivors
from features.timeline.logic.series import DailySeries

WEEKS = 8
"""Days are compared within blocks of this many weeks."""
BLOCK = 7 * WEEKS
MOST_BLOCKS = 20
"""About three years. Older habits say little about today's."""
NEARBY = 10
"""The days on each side that make a day's background."""
SILENCE = 28
"""A log that holds nothing for this many days was not being kept."""
FEWEST_DAYS, FEWEST_UNUSUAL = 28, 6
LONGEST_ECHO = 92
"""In days. It spans three turns of anything monthly."""
CLOCKWORK = 0.45
"""A series that repeats itself this closely after two weeks or more, as pay does, cannot be told from the calendar."""
FALSE_ALARMS = 0.0175
"""Allowed once for the pairs of whole measures, and once for the far more numerous pairs that involve a kind."""
PLAINER = 1.15
"""Of findings that are about as clear, "days with a workout" is easier to read than a bound on its minutes."""
AKIN = 0.3
"""Two series of one source that correlate this much tell one story."""


@dataclass(frozen=True, eq=False)
class Pairing:
    """`second` is taken `lag` days after `first`."""

    first: DailySeries
    second: DailySeries
    lag: int
    days: Ints
    """The days of `first` on which both are known."""
    score: float
    """In standard errors, and negative where one falls as the other rises."""

    @property
    def p(self) -> float:
        return math.erfc(abs(self.score) / math.sqrt(2))


@dataclass(frozen=True)
class PairSearch:
    tried: Sequence[Pairing] = ()
    stories: Sequence[Sequence[Pairing]] = ()
    """The pairs that stand, the clearest first, with those that say the same thing together."""

    @property
    def found(self) -> list[Pairing]:
        return [story[0] for story in self.stories]


def is_searched(dataset: Dataset) -> bool:
    """What is worked out from other records adds nothing to them."""
    return not dataset.derived and any(measure.daily for measure in dataset.measures)


def search(series: Sequence[DailySeries], today: int) -> PairSearch:
    """Today is left out, since it is not over."""
    series = [one for one in series if len(one.known_days)]
    ends = {one.dataset.source: 0 for one in series}
    for one in series:
        ends[one.dataset.source] = max(ends[one.dataset.source], int(one.known_days[-1]))
    if len(ends) < 2:
        return PairSearch()
    last = min(today - 1, sorted(ends.values())[-2] + 1)
    blocks = min(MOST_BLOCKS, max(1, math.ceil((last + 1 - min(one.start for one in series)) / BLOCK)))
    days = np.arange(last + 1 - blocks * BLOCK, last + 1)

    values = _table(series, days)
    surprises = np.nan_to_num(_surprises(values))
    values[_echoes(surprises)[:, 13:].max(axis=1) > CLOCKWORK] = np.nan
    tried = [one for lag in (0, 1) for one in _pairings(series, days, values, surprises, lag)]

    clear = []
    for of_kinds in (False, True):
        family = [one for one in tried if bool(one.first.kind or one.second.kind) == of_kinds]
        stands = survivors([one.p for one in family], FALSE_ALARMS)
        clear += [one for one, passed in zip(family, stands, strict=True) if passed]
    return PairSearch(tried, _stories(clear, series, surprises))


def compared(series: DailySeries, days: Ints) -> Floats:
    """Of a level, its change since the day before is compared, and of a count whether there was any."""
    if series.is_level:
        return series.on(days) - series.on(days - 1)
    return series.on(days) if series.measure else np.minimum(series.on(days), 1)


def fair_gap(values: Floats, days: Ints, chosen: Mask) -> float:
    """How far the chosen days lie above the others of the same weekday and block."""
    groups = (days[-1] - days) // BLOCK * 7 + days % 7
    share = (np.bincount(groups, chosen) / np.maximum(np.bincount(groups), 1))[groups]
    weights = chosen - share
    return float(weights @ values / max(weights @ weights, 1e-12))


def _table(series: Sequence[DailySeries], days: Ints) -> Floats:
    """A row for each series."""
    in_use: dict[str, Floats] = {}
    for one in series:
        in_use[one.dataset.source] = in_use.get(one.dataset.source, 0) + one.records_on(days)
    kept = {source: _kept(records > 0) for source, records in in_use.items()}
    return np.array([np.where(kept[one.dataset.source], compared(one, days), np.nan) for one in series])


def _kept(has_record: Mask) -> Mask:
    """False in each long silence."""
    stretches = np.cumsum(has_record)
    kept: Mask = has_record | (np.bincount(stretches)[stretches] <= SILENCE)
    return kept


def _surprises(values: Floats) -> Floats:
    """Ranks tame rent day. Weekly habits go with the weekday's mean, and seasons and drifts with the background."""
    ranks = np.array([_ranks(row) for row in values])
    left = ranks - _mean_of_weekday(ranks)
    left -= _background(left)
    return left - _mean_of_weekday(left)


def _ranks(values: Floats) -> Floats:
    """From 0 to 1. Ties share their middle rank."""
    known = ~np.isnan(values)
    _, places, counts = np.unique(values[known], return_inverse=True, return_counts=True)
    ranks = np.full(len(values), np.nan)
    ranks[known] = (np.cumsum(counts) - counts / 2)[places] / max(1, len(places))
    return ranks


def _mean_of_weekday(values: Floats) -> Floats:
    """For each day, the mean of its weekday within its block."""
    weeks = values.reshape(len(values), -1, WEEKS, 7)
    counts = (~np.isnan(weeks)).sum(axis=2, keepdims=True)
    means = np.nansum(weeks, axis=2, keepdims=True) / np.maximum(counts, 1)
    return np.broadcast_to(means, weeks.shape).reshape(values.shape)


def _background(values: Floats) -> Floats:
    def nearby(table: Floats) -> Floats:
        sums = np.cumsum(np.pad(table, ((0, 0), (NEARBY + 1, NEARBY))), axis=1)
        return sums[:, 2 * NEARBY + 1 :] - sums[:, : -2 * NEARBY - 1]

    return nearby(np.nan_to_num(values)) / np.maximum(nearby(1.0 - np.isnan(values)), 1)


def _echoes(surprises: Floats) -> Floats:
    """Each series' correlation with itself, from one day later up to `LONGEST_ECHO`."""
    spectrum = np.abs(np.fft.rfft(surprises, surprises.shape[1] + LONGEST_ECHO)) ** 2
    sums = np.fft.irfft(spectrum, surprises.shape[1] + LONGEST_ECHO)
    return sums[:, 1 : LONGEST_ECHO + 1] / np.maximum(sums[:, :1], 1e-12)


def _scores(surprises: Floats, known: Mask, lag: int) -> Floats:
    """For each series against each other one, `lag` days later."""
    early, late = slice(0, surprises.shape[1] - lag), slice(lag, None)
    squares = surprises**2
    spread = np.where(known, _mean_of_weekday(np.where(known, squares, np.nan)), 0)
    agreement = surprises[:, early] @ surprises[:, late].T
    shared = np.maximum(known[:, early].astype(float) @ known[:, late].T, 1)
    # For rare events each estimate fails on one side: the first when they never met, the second when they did.
    observed = squares[:, early] @ squares[:, late].T - agreement**2 / shared
    expected = spread[:, early] @ spread[:, late].T
    # Bartlett's formula: series that repeat themselves hold fewer independent days than they seem to.
    echoes = _echoes(surprises)
    repetition = np.maximum(1 + 2 * echoes @ echoes.T, 1)
    scores: Floats = agreement / np.sqrt(np.maximum(np.maximum(observed, expected), 1e-12) * repetition)
    return scores


def _pairings(series: Sequence[DailySeries], days: Ints, values: Floats, surprises: Floats, lag: int) -> list[Pairing]:
    """Those with enough days on which both are known, and on which each departs from its commonest value."""
    early, late = slice(0, len(days) - lag), slice(lag, None)
    known = ~np.isnan(values)
    present = known.astype(float)
    unusual = np.array([_unusual(row) for row in values], float)
    enough = present[:, early] @ present[:, late].T >= FEWEST_DAYS
    enough &= unusual[:, early] @ present[:, late].T >= FEWEST_UNUSUAL
    enough &= present[:, early] @ unusual[:, late].T >= FEWEST_UNUSUAL
    scores, shares = _scores(surprises, known, lag), unusual.sum(axis=1) / np.maximum(present.sum(axis=1), 1)
    # Of two series on one day, the earlier or the rarer reads best as the condition, and a mood as what goes with it.
    order = [
        (not one.dataset.overnight, one.is_level, one.is_mood, shares[place], place) for place, one in enumerate(series)
    ]
    return [
        Pairing(series[a], series[b], lag, days[early][known[a, early] & known[b, late]], float(scores[a, b]))
        for a, b in np.argwhere(enough).tolist()
        if series[a].dataset.source != series[b].dataset.source
        and not series[a].is_level
        and (not series[a].dataset.overnight if lag else order[a] < order[b])
    ]


def _unusual(values: Floats) -> Mask:
    known = ~np.isnan(values)
    distinct, counts = np.unique(values[known], return_counts=True)
    return known & (values != distinct[counts.argmax()]) if len(distinct) else known


def _stories(clear: Sequence[Pairing], series: Sequence[DailySeries], surprises: Floats) -> list[list[Pairing]]:
    """Better moods with workouts, with runs and with distance are one finding."""
    rows = dict(zip(series, surprises, strict=True))

    def akin(one: DailySeries, other: DailySeries) -> bool:
        sizes = np.linalg.norm(rows[one]) * np.linalg.norm(rows[other])
        return one.dataset.source == other.dataset.source and bool(abs(rows[one] @ rows[other]) >= AKIN * sizes)

    def repeats(one: Pairing, other: Pairing) -> bool:
        same_way = akin(one.first, other.first) and akin(one.second, other.second)
        return same_way or (akin(one.first, other.second) and akin(one.second, other.first))

    stories: list[list[Pairing]] = []
    for one in sorted(clear, key=lambda one: -abs(one.score) * (1 if one.first.measure else PLAINER)):
        if told := next((story for story in stories if any(repeats(one, other) for other in story)), None):
            told.append(one)
        else:
            stories.append([one])
    return stories
