"""A month or a year in review, gathered from the datasets, the goals and the trips."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import numpy as np

from core import wording
from core.cards import Covers
from core.errors import Problem
from core.query.dataset import Ints
from core.query.engine import Tables
from features.shared import goals, queries
from features.shared.context import Context
from features.timeline.logic import review_highlights as highlights
from features.timeline.logic.review_figures import ReviewFigure, ReviewKind, figure_of, kinds_of
from features.timeline.logic.review_highlights import BestDay, Favourite, ReviewedRecord
from features.timeline.logic.review_periods import ReviewPeriod
from features.timeline.logic.series import DailySeries
from features.timeline.services import series
from features.timeline.services.trips.listing import trips_between

EARLIEST, LONGEST_DAYS = date(1900, 1, 1), 366
YOUNG_MONTH_DAYS, YOUNG_YEAR_DAYS = 7, 31
"""So early on, "my month" and "my year" are the ones that have just ended."""


@dataclass(frozen=True)
class ReviewedArea:
    name: str
    figures: Sequence[ReviewFigure]
    kinds: Sequence[ReviewKind]
    favourites_title: str
    favourites: Sequence[Favourite]
    ring_title: str
    ring: Sequence[float | None]
    """For each day up to today: 0 for none, up to 1 for the period's highest, or None if it is not known."""


@dataclass(frozen=True)
class ReviewedGoal:
    id: int
    area: str
    title: str
    headline: str
    share: float | None


@dataclass(frozen=True)
class ReviewedTrip:
    name: str
    start: date
    end: date
    days: int
    cost: str
    link: str


@dataclass(frozen=True)
class PeriodReview:
    key: str
    title: str
    unit: str
    start: date
    end: date
    note: str
    """That the period is not over."""
    areas: Sequence[ReviewedArea]
    records: Sequence[ReviewedRecord]
    best_days: Sequence[BestDay]
    trips: Sequence[ReviewedTrip]
    goals: Sequence[ReviewedGoal]
    """Those that ran during the period, as they stand today."""
    earlier: str
    later: str
    """The keys of its neighbours, or empty before the first record and after today."""
    recorded: Covers | None
    """From the first record of any area to the last."""


def latest(context: Context, *, year: bool) -> ReviewPeriod:
    """The current one, unless it has only just begun or the records end before it."""
    tables, today = queries.tables(context), context.today
    period_of = ReviewPeriod.year_of if year else ReviewPeriod.month_of
    recorded = _recorded(series.reviewed(context, tables)) or Covers(today, today)
    period = period_of(recorded.end)
    is_young = (today - period.first).days < (YOUNG_YEAR_DAYS if year else YOUNG_MONTH_DAYS)
    return period.back(1) if is_young and recorded.start < period.first else period


def review(context: Context, period: ReviewPeriod) -> PeriodReview:
    tables, today = queries.tables(context), context.today
    if period.first > today:
        raise Problem(f"{period.title} is still to come.")
    if period.first < EARLIEST or not 0 <= (period.last - period.first).days < LONGEST_DAYS:
        raise Problem(f"A review covers up to a year, from {EARLIEST.year} on.")
    every, days, is_long = series.reviewed(context, tables), period.days_until(today), bool(period.step.years)
    areas = [_area(name, list(own), period, tables) for name, own in groupby(every, lambda one: one.dataset.area)]
    note = (
        f"This {period.unit} is not over. Its first {wording.count(len(days), 'day')} "
        f"{'is' if len(days) == 1 else 'are'} set against the same days of earlier {period.unit}s."
    )
    before, after, stepped = period.back(1), period.back(-1), period.unit != "period"
    recorded = _recorded(every)
    return PeriodReview(
        period.key,
        period.title,
        period.unit,
        period.first,
        period.last,
        note if period.last > today else "",
        [area for area in areas if area],
        highlights.records(tables, days, 8 if is_long else 4),
        highlights.best_days(every, days, 6 if is_long else 3),
        _trips(context, period),
        _goals(context, period),
        before.key if stepped and recorded and before.last >= max(EARLIEST, recorded.start) else "",
        after.key if stepped and after.first <= today else "",
        recorded,
    )


def _recorded(every: Sequence[DailySeries]) -> Covers | None:
    """The first and last day with a record of something that happened."""
    past = [one for one in every if one.dataset.time == "past" and not (one.kind or one.dataset.derived)]
    days = [one.start + int(place) for one in past if one.records.any() for place in one.records.nonzero()[0][[0, -1]]]
    return Covers(date.fromordinal(min(days)), date.fromordinal(max(days))) if days else None


def _area(name: str, every: Sequence[DailySeries], period: ReviewPeriod, tables: Tables) -> ReviewedArea | None:
    """A mood says more than the number of entries, so it leads."""
    whole = sorted((one for one in every if not one.kind), key=lambda one: not one.is_mood)
    figures = {one: figure for one in whole if (figure := figure_of(one, period, tables))}
    if not figures:
        return None
    lead, days = next(iter(figures)), period.days_until(tables.now.date())
    kinds = kinds_of([one for one in every if one.kind and one.dataset is lead.dataset], period, tables)
    return ReviewedArea(
        name, list(figures.values()), kinds, *highlights.favourites(lead, days), lead.title, _ring(lead, days)
    )


def _ring(lead: DailySeries, days: Ints) -> list[float | None]:
    """By rank, so that rent day does not flatten the rest."""
    values = lead.on(days)
    shown = np.sort(values[values > 0 if lead.adds_up else ~np.isnan(values)])
    shares = np.searchsorted(shown, values, side="right") / max(1, len(shown))
    return [None if np.isnan(value) else round(share, 2) for value, share in zip(values, shares.tolist(), strict=True)]


def _trips(context: Context, period: ReviewPeriod) -> list[ReviewedTrip]:
    return [
        ReviewedTrip(
            trip.name,
            trip.start,
            trip.end,
            trip.days,
            wording.listing([wording.round_money(-cost.amount, cost.currency) for cost in trip.costs if cost.amount]),
            trip.link,
        )
        for trip in trips_between(context, period.first, min(period.last, context.today))
    ]


def _goals(context: Context, period: ReviewPeriod) -> list[ReviewedGoal]:
    areas = {kind.name: area.name for area in context.machine.areas.listed for kind in area.goals}
    running = [one for one in goals.all_goals(context) if one.started <= period.last]
    return [
        ReviewedGoal(
            goal.id, areas[goal.kind], goal.name or f"{goal.kind.capitalize()} goal", progress.headline, progress.share
        )
        for goal in running
        if not goal.date or goal.date >= period.first
        for progress in [goals.progress_of(context, goal)]
    ]
