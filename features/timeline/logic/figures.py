"""Words and colours for daily series: a day's figures, a period's totals, and the shades of a calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from core.query.dataset import Floats, Ints
from core.query.engine import Tables, time_keys
from core.query.phrases import MOODS, Phrases, money
from features.timeline.logic.diary import DiaryFigure
from features.timeline.logic.series import DailySeries

SHADES = 5
MOST_BARS = 62
"""A longer period has a bar for each month."""
HOW = {"average": "on average", "latest": "at the end", "largest": "at most"}


@dataclass(frozen=True)
class PeriodTotal:
    measure: str
    title: str
    area: str
    text: str
    note: str
    phrase: str
    """For a sentence, as in "12 workouts". Only a count and a sum of money have one."""
    bars: Sequence[float | None]
    """Each day or month as a share of the largest. None where the source says nothing."""


@dataclass(frozen=True)
class ShadedDay:
    date: date
    shade: int
    """From 1 to `SHADES`, or 0 where the source shows that there was nothing."""
    text: str


def key_of(series: DailySeries) -> str:
    """As in `workouts.distance`, or `transactions.category.coffee` for a kind."""
    name = f"{series.kind.field}.{series.kind.value}" if series.kind else series.title
    return f"{series.dataset.name}.{name.lower()}"


def in_words(series: DailySeries, value: float, tables: Tables) -> str:
    if series.is_mood:
        return next(word for least, word in MOODS if value >= least).capitalize()
    if series.measure and series.measure.unit in ("hours", "km"):
        value = round(value, 1) if series.measure.unit == "km" or value % 0.25 else value
    return Phrases(series.result, tables).amount(value)


def _with_other_currencies(series: DailySeries, value: float, days: Ints, tables: Tables) -> str:
    """A series is in one currency. What was paid in others is named beside it, and never added."""
    text, result = in_words(series, value, tables), series.result
    if not result.foreign or not series.measure or not series.adds_up or series.kind:
        return text
    rows = result.rows
    within = slice(*np.searchsorted(rows.days, [days[0], days[-1] + 1]))
    currencies = rows.fields["currency"]
    sums = np.bincount(currencies.codes[within], rows.measures[series.measure.name][within])
    pairs = zip(sums.tolist(), currencies.names, strict=False)
    others = [money(amount, name) for amount, name in pairs if amount and name != result.currency]
    return " + ".join([text, *others] if value or not others else others)


def day_figures(series: DailySeries, days: Ints, tables: Tables) -> dict[int, DiaryFigure]:
    """By ordinal, for those of the days that have one. A count or a level would only repeat the lines."""
    if not series.measure or series.is_level:
        return {}
    values = series.on(days)
    has_records = np.isin(days, series.result.rows.days) if series.result.foreign else series.records_on(days) > 0
    heading = (key_of(series), series.title, series.dataset.area, series.measure.unit)
    return {
        int(days[n]): DiaryFigure(*heading, _with_other_currencies(series, values[n], days[n : n + 1], tables))
        for n in np.flatnonzero(has_records & ~np.isnan(values))
    }


def period_total(series: DailySeries, days: Ints, tables: Tables) -> PeriodTotal | None:
    """None where the period holds none of its records."""
    value = series.over(days)
    has_records = series.records_on(days).any() or (
        series.result.foreign and np.isin(days, series.result.rows.days).any()
    )
    if value is None or not has_records:
        return None
    note = HOW.get(series.measure.usual, "") if series.measure and len(days) > 1 else ""
    text = _with_other_currencies(series, value, days, tables) if series.measure else f"{value:,.0f}"
    phrase = ""
    if not series.measure:
        phrase = in_words(series, value, tables)
    elif series.measure.unit == "money":
        phrase = f"{text} {series.title.lower()}"
    return PeriodTotal(key_of(series), series.title, series.dataset.area, text, note, phrase, _bars(series, days))


def _bars(series: DailySeries, days: Ints) -> list[float | None]:
    if len(days) <= MOST_BARS:
        values = series.on(days)
    else:
        starts = np.unique(time_keys(days, "month"), return_index=True)[1]
        values = np.array([series.over(month) for month in np.split(days, starts[1:])], float)
    low, high = np.nanmin(values), np.nanmax(values)
    # A mood runs from -1, and a weight hardly moves, so neither is drawn up from zero.
    floor = -1 if series.is_mood else low - (high - low) / 2 if series.is_level else 0
    shares = np.clip((values - floor) / (high - floor), 0, 1) if high > floor else values * 0 + series.is_level
    return [None if np.isnan(share) else round(share, 2) for share in shares.tolist()]


def shaded_days(series: DailySeries, days: Ints, tables: Tables) -> list[ShadedDay]:
    """For the days that its source covers."""
    days = days[~np.isnan(series.on(days))]
    values = series.on(days)
    shades = _mood_shades(values) if series.is_mood else _shades(values, series.adds_up)
    texts = [_with_other_currencies(series, value, days[n : n + 1], tables) for n, value in enumerate(values.tolist())]
    return list(map(ShadedDay, map(date.fromordinal, days.tolist()), shades.tolist(), texts))


def _mood_shades(values: Floats) -> Ints:
    """A shade for each word, so that a colour means the same in every year."""
    return np.searchsorted(sorted(least for least, _ in MOODS), values, side="right")


def _shades(values: Floats, zero_is_nothing: bool) -> Ints:
    """By rank, so that one month's rent does not turn all other days pale."""
    something = values != 0 if zero_is_nothing else np.ones(len(values), bool)
    distinct = np.unique(values[something])
    scale = distinct if len(distinct) <= SHADES else np.sort(values[something])
    ranks = np.searchsorted(scale, values, side="right") / max(1, len(scale))
    return np.where(something, np.ceil(ranks * SHADES), 0).astype(np.int64)
