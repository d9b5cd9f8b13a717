"""A series over a period, against what is usual: the figures of a review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np

from core import wording
from core.cards import Chart
from core.query import engine, whole_days
from core.query.dataset import Ints
from core.query.engine import Tables, time_keys
from core.query.phrases import money, plural
from core.query.query import Query
from features.timeline.logic.review_periods import ReviewPeriod, Usual, covered, runs, usual
from features.timeline.logic.series import DailySeries
from features.timeline.logic.series_wording import SeriesWords, capital

Way = Literal["up", "down", "same", ""]
SAME_SHARE, SAME_MOOD = 0.03, 0.1
KINDS = 6
LEVEL_DAYS = 31
"""How long before a period a reading may be, and still stand for its start."""
MOST_DAILY_BARS = 62
ONE_OFF = 0.25
"""A record is named when it is this share of the total, and makes up half of the rise over the usual."""


@dataclass(frozen=True)
class ReviewFigure:
    title: str
    dataset: str
    value: float
    """In the measure's own unit, or the currency's."""
    text: str
    clause: str
    usual: float | None
    way: Way
    change: str
    """As in "12% more than usual"."""
    notes: Sequence[str]
    """What it was held against, and what it leaves out."""
    gap: str
    """That its source covers only some of the days."""
    shape: Literal["bars", "line"]
    chart: Chart
    """It lacks the days or months of which nothing is known."""
    places: Sequence[float]
    """Of the chart's values across the whole period, from 0 to 1."""
    slots: int
    query: Query


@dataclass(frozen=True)
class ReviewKind:
    """A part of a figure, such as a category of spending."""

    title: str
    value: float
    text: str
    usual: float | None = None
    usual_text: str = ""


def figure_of(series: DailySeries, period: ReviewPeriod, tables: Tables) -> ReviewFigure | None:
    """None where there is nothing to tell. A log that has gone quiet for good tells nothing."""
    say, today = SeriesWords(series, tables), tables.now.date()
    days = period.days_until(today)
    if (value := series.over(days)) is None:
        return None
    normal = None if series.is_level else usual(series, period, today)
    if not series.records_on(days).any():
        goes_on = series.records[days[-1] + 1 - series.start :].any()
        if not (goes_on and normal and normal.value and not series.measure):
            return None
    way, change = _since_the_start(say, days, value) if series.is_level else _against(say, normal)
    scale = series.measure.scale if series.measure else 1
    chart, places, slots = _chart(say, period, days)
    known, nouns = covered(series, days), capital(plural(series.dataset.noun))
    night = f" a {series.dataset.noun}" if series.dataset.overnight else ""
    return ReviewFigure(
        series.title,
        series.dataset.name,
        value / scale,
        say.figure(value) if series.measure else say.short(value),
        say.clause(value) + night,
        normal.value / scale if normal and not normal.shared else None,
        way,
        change,
        _notes(say, period, days, normal),
        f"{nouns} are known only for {_dates(runs(known))}." if len(known) < len(days) else "",
        "bars" if series.adds_up else "line",
        chart,
        places,
        slots,
        series.result.query.but(period=whole_days(period.first, min(period.last, today))),
    )


def kinds_of(kinds: Sequence[DailySeries], period: ReviewPeriod, tables: Tables) -> list[ReviewKind]:
    """The largest. What is usual is given only for kinds of a source that misses nothing."""
    today = tables.now.date()
    days = period.days_until(today)
    sizes = {one: one.over(days) or 0.0 for one in kinds}
    shown = []
    for one in sorted((one for one in kinds if sizes[one] > 0), key=lambda one: -sizes[one])[:KINDS]:
        say, scale = SeriesWords(one, tables), one.measure.scale if one.measure else 1
        normal = usual(one, period, today) if one.dataset.complete else None
        kind = ReviewKind(one.title, sizes[one] / scale, say.short(sizes[one]))
        if normal and not normal.shared:
            words = f"{'usually' if normal.name == 'usual' else 'was'} {say.short(normal.value)}"
            kind = replace(kind, usual=normal.value / scale, usual_text=words)
        shown.append(kind)
    return shown


def _against(say: SeriesWords, normal: Usual | None) -> tuple[Way, str]:
    if not normal:
        return "", ""
    series, gap = say.series, normal.own - normal.value
    if abs(gap) <= (SAME_MOOD if series.is_mood else SAME_SHARE * abs(normal.value)):
        return "same", f"about the same as {normal.name}"
    if series.is_mood:
        words = "brighter" if gap > 0 else "lower"
    elif not series.measure:
        words = f"{say.size(gap)} {'more' if gap > 0 else 'fewer'}"
    else:
        by_share = series.adds_up and 0 < normal.own < 2 * normal.value
        words = f"{f'{abs(gap) / normal.value:.0%}' if by_share else say.size(gap)} {'more' if gap > 0 else 'less'}"
    return "up" if gap > 0 else "down", f"{words} than {normal.name}"


def _since_the_start(say: SeriesWords, days: Ints, value: float) -> tuple[Way, str]:
    known = say.series.known_days
    just_before = known[(known < days[0]) & (known >= days[0] - LEVEL_DAYS)]
    within = known[(known >= days[0]) & (known <= days[-1])]
    start = just_before[-1:] if len(just_before) else within[:1]
    if start[0] == within[-1]:
        return "", ""
    gap, since = value - float(say.series.on(start)[0]), wording.day(date.fromordinal(start[0]))
    if say.size(gap) == say.size(0):
        return "same", f"the same as on {since}"
    way: Way = "up" if gap > 0 else "down"
    return way, f"{way} {say.size(gap)} since {since}"


def _notes(say: SeriesWords, period: ReviewPeriod, days: Ints, normal: Usual | None) -> list[str]:
    series, notes = say.series, []
    known = covered(series, days)
    if normal and normal.shared:
        both = f"{say.short(normal.own)} against {say.short(normal.value)}"
        notes.append(f"Compared over {_dates(normal.shared)}, which both {period.unit}s cover: {both}.")
    elif normal:
        opening = "Usually" if normal.name == "usual" else f"{capital(normal.name)} it was"
        is_part = series.adds_up and len(known) <= (period.last - period.first).days
        notes.append(f"{opening} {say.short(normal.value)}{' over the same days' if is_part else ''}.")
    if normal and not normal.shared and series.adds_up:
        notes += _one_off(say, days, normal)
    if not series.adds_up and not series.is_level:
        unit = series.dataset.noun if series.dataset.overnight else "day"
        notes.append(f"From {wording.count(int((~np.isnan(series.on(days))).sum()), unit)}.")
    if series.result.foreign and series.adds_up and (others := _other_currencies(series, days)):
        notes.append(f"Also {wording.listing(others)}.")
    return notes


def _one_off(say: SeriesWords, days: Ints, normal: Usual) -> list[str]:
    """A deposit on a house would otherwise read as a month of wild spending."""
    series, rise = say.series, normal.own - normal.value
    if not series.measure or not series.dataset.complete or rise < ONE_OFF * abs(normal.own):
        return []
    rows, found = series.result.rows, series.result.found
    found = found[(rows.days[found] >= days[0]) & (rows.days[found] <= days[-1])]
    if series.dataset.routine:
        found = found[~engine.matching(rows, series.dataset.routine)[found]]
    sizes = np.nan_to_num(rows.measures[series.measure.name][found])
    if len(found) < 2 or sizes.max() < max(rise / 2, ONE_OFF * normal.own):
        return []
    day = date.fromordinal(rows.days[found[sizes.argmax()]])
    return [f"One {series.dataset.noun} on {day:%b} {day.day} came to {say.short(float(sizes.max()))}."]


def _other_currencies(series: DailySeries, days: Ints) -> list[str]:
    rows, currencies = series.result.rows, series.result.rows.fields["currency"]
    within = (rows.days >= days[0]) & (rows.days <= days[-1])
    amounts = rows.measures[series.result.query.measure]
    totals = {name: amounts[within & currencies.among([name])].sum() for name in series.result.foreign}
    return [money(float(total), name) for name, total in totals.items() if total]


def _dates(stretches: Sequence[ReviewPeriod]) -> str:
    def short(day: date) -> str:
        return f"{day:%b} {day.day}"

    ranges = [" to ".join(dict.fromkeys([short(one.first), short(one.last)])) for one in stretches]
    return wording.listing(ranges if len(ranges) < 4 else [*ranges[:2], f"{len(ranges) - 2} more stretches"])


def _chart(say: SeriesWords, period: ReviewPeriod, days: Ints) -> tuple[Chart, list[float], int]:
    series, whole = say.series, period.days_until(date.max)
    by = "day" if len(whole) <= MOST_DAILY_BARS else "month"
    slots, keys = np.unique(time_keys(whole, by)).tolist(), time_keys(days, by)
    figures = {place: series.over(days[keys == key]) for place, key in enumerate(slots)}
    known = {place: value for place, value in figures.items() if value is not None}
    starts = [date.fromordinal(slots[place]) for place in known]
    labels = [f"{day:%b} {day.day}" if by == "day" else f"{day:%b}" for day in starts]
    scale = series.measure.scale if series.measure else 1
    values, texts = [value / scale for value in known.values()], list(map(say.short, known.values()))
    places = [round((place + 0.5) / len(slots), 4) for place in known]
    return Chart(f"{series.title} by {by}", labels, values, texts), places, len(slots)
