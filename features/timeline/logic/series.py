"""A dataset as series with a value for each day, which is what reviews and connections are made of."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np

from core.query import engine, whole_days
from core.query.dataset import Dataset, Field, Floats, Ints, Mask, Measure
from core.query.engine import Result, Tables
from core.query.phrases import Phrases, plural
from core.query.query import FieldValue, Match, Query

MOST_KINDS = 30
"""Of a field's values, the commonest get a series each."""


@dataclass(frozen=True, eq=False)
class DailySeries:
    title: str
    result: Result
    """The records behind it. Its query finds them again."""
    start: int
    """The ordinal of the first day."""
    values: Floats
    """NaN on a day of which the source says nothing."""
    records: Floats
    """How many records each day has."""
    kind: FieldValue | None = None
    """The one kind of record that it follows, such as a category."""

    @property
    def dataset(self) -> Dataset:
        return self.result.dataset

    @property
    def measure(self) -> Measure | None:
        """None where it counts records."""
        return None if self.result.query.aggregate == "count" else self.result.measure

    @property
    def adds_up(self) -> bool:
        return not self.measure or self.measure.usual == "total"

    @property
    def is_level(self) -> bool:
        """Each value replaces the one before, as with a balance."""
        return bool(self.measure and self.measure.usual == "latest")

    @property
    def is_mood(self) -> bool:
        return bool(self.measure and self.measure.unit == "mood")

    @cached_property
    def known_days(self) -> Ints:
        return self.start + np.flatnonzero(~np.isnan(self.values))

    def on(self, days: Ints) -> Floats:
        return self._pick(self.values, days)

    def records_on(self, days: Ints) -> Floats:
        return np.nan_to_num(self._pick(self.records, days))

    def over(self, days: Ints) -> float | None:
        """The figure that a question about these days would get."""
        values = self.on(days)
        known = ~np.isnan(values)
        if not known.any():
            return None
        if not self.measure or self.adds_up:
            return float(values[known].sum())
        if self.measure.usual == "average":
            return float(np.average(values[known], weights=self.records_on(days)[known]))
        return float(values[known][-1] if self.is_level else values[known].max())

    def _pick(self, column: Floats, days: Ints) -> Floats:
        places = days - self.start
        inside = (places >= 0) & (places < len(column))
        return np.where(inside, column[np.where(inside, places, 0)], np.nan)


def ordinals(first: date, last: date) -> Ints:
    """Both ends included."""
    return np.arange(first.toordinal(), last.toordinal() + 1)


def has_series(dataset: Dataset) -> bool:
    is_log = dataset.time == "past" and not dataset.measures
    return is_log or any(measure.daily for measure in dataset.measures)


def series_of(
    dataset: Dataset, tables: Tables, *, with_routine: bool = True, with_kinds: bool = True
) -> list[DailySeries]:
    """The dataset's main series, then its other measures, then its kinds."""
    left_out = () if with_routine or not dataset.routine else (dataset.routine.but(exclude=True),)
    everything = Query(dataset=dataset.name, matches=left_out)
    queries = {
        measure.daily: everything.but(
            measure=measure.name, aggregate="average" if measure.usual == "average" else "total"
        )
        for measure in dataset.measures
        if measure.daily
    }
    if dataset.usual == "count" or not dataset.measures:
        queries = {plural(dataset.noun).capitalize(): everything.but(aggregate="count"), **queries}
    results = {title: _run(query, tables) for title, query in queries.items()}
    whole = [_by_day(title, result) for title, result in results.items() if len(result.found) and result.rows.covers]
    fields = [field for field in dataset.fields if field.daily and with_kinds]
    return [*whole, *(one for field in fields if whole for one in _kinds(whole[0], field, tables))]


def _run(query: Query, tables: Tables) -> Result:
    """Up to today, and in one currency."""
    result = engine.run(query.but(period=whole_days(date.min, tables.now.date())), tables)
    query = result.query.but(period=None)
    if result.foreign:
        query = _narrowed(query, FieldValue(field="currency", value=result.currency))
    return replace(result, query=query)


def _narrowed(query: Query, kind: FieldValue) -> Query:
    return query.but(matches=(*query.matches, Match(terms=(kind,))))


def _kinds(whole: DailySeries, field: Field, tables: Tables) -> list[DailySeries]:
    """A kind has its part of a total. Of anything else, such as a mood, it has its number of records."""
    result, labels = whole.result, whole.result.rows.fields[field.name]
    codes = labels.codes[result.found]
    counts = np.bincount(codes)
    query = result.query if whole.adds_up else result.query.but(aggregate="count")
    kinds = []
    for code in np.argsort(-counts, kind="stable")[: min(MOST_KINDS, np.count_nonzero(counts))].tolist():
        kind = FieldValue(field=field.name, value=labels.names[code])
        part = replace(result, query=_narrowed(query, kind), found=result.found[codes == code])
        name = kind.value if field.preposition else plural(Phrases(part, tables).name(kind))
        values, records = _gathered(part, whole.start, ~np.isnan(whole.values))
        kinds.append(DailySeries(name[:1].upper() + name[1:], part, whole.start, values, records, kind))
    return kinds


def _by_day(title: str, result: Result) -> DailySeries:
    days = result.rows.days[result.found]
    covered = result.covered_days
    if result.dataset.time == "both":  # a calendar says nothing of the time before it was kept
        covered = covered[covered >= days[0]]
    if not result.dataset.complete and result.query.aggregate != "count":
        covered = days
    start = int(covered[0]) if len(covered) else int(days[0])
    known = np.zeros(int(covered[-1]) - start + 1 if len(covered) else 1, bool)
    known[covered - start] = True
    return DailySeries(title, result, start, *_gathered(result, start, known))


def _gathered(result: Result, start: int, known: Mask) -> tuple[Floats, Floats]:
    """Each day's value, and its number of records."""
    rows, measure, size = result.rows, result.measure, len(known)
    found = result.found[(rows.days[result.found] >= start) & (rows.days[result.found] < start + size)]
    firsts = found[np.sort(np.unique(rows.ids[found], return_index=True)[1])] if rows.has_parts else found
    if not measure or result.query.aggregate == "count":
        records = np.bincount(rows.days[firsts] - start, minlength=size).astype(float)
        return np.where(known, records, np.nan), records

    amounts = rows.measures[measure.name]
    found = found if measure.usual == "total" else firsts
    found = found[~np.isnan(amounts[found])]
    places = rows.days[found] - start
    records = np.bincount(places, minlength=size).astype(float)
    values = np.full(size, np.nan)
    if measure.usual == "total":
        values = np.bincount(places, amounts[found], size)
    elif measure.usual == "average":
        np.divide(np.bincount(places, amounts[found], size), records, out=values, where=records > 0)
    elif measure.usual == "largest":
        np.fmax.at(values, places, amounts[found])
    else:
        values[places] = amounts[found]
    return np.where(known, values, np.nan), records
