"""Runs a `Query` over the columns of its dataset."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property

import numpy as np

from core.cards import Covers
from core.errors import Problem
from core.query import Span, days_of
from core.query.dataset import UNDATED, UNTIMED, Dataset, Floats, Ints, Mask, Measure, Rows
from core.query.query import TEXT, Bound, Join, Match, Query

DAYS_IN = {"day": 1.0, "week": 7.0, "month": 365.25 / 12, "quarter": 365.25 / 4, "year": 365.25}
TIME_GROUPS = (*DAYS_IN, "weekday")
NUMPY_UNITS = {"month": "M", "quarter": "3M", "year": "Y"}
EPOCH = date(1970, 1, 1).toordinal()
DAY_MINUTES, EVENING = 24 * 60, 17
ABOUT = (0.98, 1.1)
"""A "5k" may be logged a little short, and is often logged a little long."""
MOST_QUERIES = 24


@dataclass(frozen=True)
class Tables:
    """The datasets of one workspace, at one moment."""

    datasets: Mapping[str, Dataset]
    load: Callable[[Dataset], Rows]
    now: datetime
    currency: str = "USD"
    imperial: bool = False
    southern: bool = False


@dataclass(frozen=True)
class Group:
    key: int
    """The ordinal of a stretch's first day, a weekday, or the code of a field's value."""
    value: float


@dataclass
class Result:
    query: Query
    dataset: Dataset
    rows: Rows
    today: date
    found: Ints
    """The rows that pass the filters and are picked, oldest first or in the order asked for."""
    covers: Sequence[Covers]
    """The days that were asked about and that the data reaches."""
    currency: str = ""
    foreign: Mapping[str, float] = field(default_factory=dict)
    """The totals in other currencies, which are never added to `currency`."""
    joined: Sequence["Result"] = ()
    others: Sequence["Result"] = ()

    @property
    def measure(self) -> Measure | None:
        return self.dataset.measure(self.query.measure)

    @cached_property
    def records(self) -> Ints:
        return self._whole_records(self.found)[0]

    @cached_property
    def value(self) -> float | None:
        """None where there is nothing to take it from."""
        if self.query.aggregate == "days without":
            return float(len(np.setdiff1d(self.covered_days, self.rows.days[self.found])))
        value = self.value_of(self.found)
        return value / self.turns if value is not None and self.query.per else value

    @cached_property
    def covered_days(self) -> Ints:
        days = self._days_in_reach
        return days[_on_the_days(days, self.query, self.joined)]

    @cached_property
    def _days_in_reach(self) -> Ints:
        """The covered days less whole stretches that are left out. A week with only its Sundays is still a week."""
        spans = [np.arange(one.start.toordinal(), one.end.toordinal() + 1) for one in self.covers]
        days = np.concatenate(spans or [np.empty(0, np.int64)])
        days = days[_on_the_days(days, self.query.but(weekdays=(), joins=()), ())]
        for join, other in zip(self.query.joins, self.joined, strict=True):
            if join.relation in ("since", "before"):
                days = days[_joins(days, join, other)]
        return days

    @cached_property
    def turns(self) -> float:
        """How many of `query.per` the covered days make. Whole calendar months count as one each."""
        if self.query.per in (None, "day"):
            return max(1, len(self.covered_days))
        turns = len(self._days_in_reach) / DAYS_IN[str(self.query.per)]
        nearly_whole = self.query.per != "week" and abs(turns - round(turns)) < 0.11
        return max(1, round(turns) if nearly_whole else turns)

    @cached_property
    def groups(self) -> list[Group]:
        """By `query.by`: stretches of time in their order, unless they are ranked."""
        groups = self.grouped(self.query.by)
        if self.query.per and self.query.by not in TIME_GROUPS:
            groups = [Group(group.key, group.value / self.turns) for group in groups]
        if self.query.order in ("largest", "smallest") or self.query.by not in TIME_GROUPS:
            groups.sort(key=lambda group: group.value, reverse=self.query.order != "smallest")
        return groups

    def grouped(self, by: str) -> list[Group]:
        keys = keys_of(self.rows, by, self.found)
        measure = self.measure
        if self.query.aggregate == "total" and measure:  # the usual case, and there may be thousands of groups
            distinct, places = np.unique(keys, return_inverse=True)
            sums = np.bincount(places, np.nan_to_num(self.rows.measures[measure.name][self.found]))
            return list(map(Group, distinct.tolist(), sums.tolist()))
        order = np.argsort(keys, kind="stable")
        distinct, starts = np.unique(keys[order], return_index=True)
        values = map(self.value_of, np.split(self.found[order], starts[1:]))
        return [Group(key, value) for key, value in zip(distinct.tolist(), values, strict=False) if value is not None]

    def value_of(self, found: Ints) -> float | None:
        aggregate, measure = self.query.aggregate, self.measure
        if aggregate == "count" or not measure:
            kept = self._without_refunds(found)
            keys = keys_of(self.rows, self.query.distinct, kept) if self.query.distinct else self.rows.ids[kept]
            return float(len(np.unique(keys) if self.query.distinct or self.rows.has_parts else keys))
        how = aggregate if aggregate in ("total", "average", "median") else measure.usual
        if how == "total":
            return float(np.nansum(self.rows.measures[measure.name][found]))
        records, values = self._whole_records(found)
        records, values = records[~np.isnan(values)], values[~np.isnan(values)]
        if not len(values):
            return None
        if how == "average":
            weights = self.rows.measures[measure.weighted_by][records] if measure.weighted_by else None
            return float(np.average(values, weights=weights))
        return float(np.median(values) if how == "median" else values.max() if how == "largest" else values[-1])

    def _without_refunds(self, found: Ints) -> Ints:
        """Money that came back lessens a total, but is no payment to count, average or pick."""
        if (measure := self.measure) and measure.unit == "money" and measure.usual == "total":
            return found[self.rows.measures[measure.name][found] > 0]
        return found

    def _whole_records(self, found: Ints) -> tuple[Ints, Floats]:
        """The first row of each record, and the record's value."""
        found, measure = self._without_refunds(found), self.measure
        values = self.rows.measures[measure.name][found] if measure else np.ones(len(found))
        if len(found) < 2 or not self.rows.has_parts:
            return found, values
        _, firsts, places = np.unique(self.rows.ids[found], return_index=True, return_inverse=True)
        if len(firsts) == len(found):
            return found, values
        order = np.argsort(firsts)
        if measure and measure.usual == "total":
            known = np.bincount(places, ~np.isnan(values)) > 0
            return found[firsts[order]], np.where(known, np.bincount(places, np.nan_to_num(values)), np.nan)[order]
        return found[firsts[order]], values[firsts[order]]

    def picked(self) -> Ints:
        """The rows of the records that `order` and `limit` choose."""
        query = self.query
        records, values = self._whole_records(self.found)
        if query.order in ("largest", "smallest"):
            records, values = records[~np.isnan(values)][::-1], values[~np.isnan(values)][::-1]
            records = records[np.argsort(-values if query.order == "largest" else values, kind="stable")]
        elif query.order == "latest":
            records = records[::-1]
        ids = self.rows.ids[self.found]
        return np.concatenate(
            [self.found[:0], *(self.found[ids == one] for one in self.rows.ids[records[: query.limit]])]
        )

    @property
    def days(self) -> Ints:
        """The days that it finds, for a join."""
        found = self._without_refunds(self.found)
        if self.query.by and self.query.order:
            best = [group.key for group in self.groups[: self.query.limit]]
            found = found[np.isin(keys_of(self.rows, self.query.by, found), best)]
        return np.unique(self.rows.days[found])


def run(query: Query, tables: Tables) -> Result:
    if _size(query) > MOST_QUERIES:
        raise Problem(f"A query can hold {MOST_QUERIES} others.")
    dataset = checked(query, tables.datasets)
    rows, joined = tables.load(dataset), [run(join.query, tables) for join in query.joins]
    query = _of_the_usual_kind(query, dataset, rows)
    span = span_of(query, dataset, tables.now)
    mask = _on_the_days(rows.days, query, joined) & _within(rows, span, dataset)
    for match in query.matches:
        mask &= matching(rows, match) != match.exclude
    if query.hours:
        hours = (rows.minutes if rows.minutes is not None else np.full(len(rows), UNTIMED)) // 60
        mask &= (hours >= query.hours[0]) & (hours < query.hours[1])
    mask &= np.logical_and.reduce([mask, *(_holds(bound, dataset, rows, mask) for bound in query.bounds)])

    covers = _covered(rows.covers, span)
    result = Result(query, dataset, rows, tables.now.date(), np.flatnonzero(mask), covers, tables.currency)
    result.joined, result.others = joined, [run(other, tables) for other in query.others]
    if rows.series is not None and _asks_what_there_is(query):
        firsts = np.unique(rows.series[result.found], return_index=True)[1]
        result.found = result.found[np.sort(firsts)]
    if query.order and not query.by and query.order not in ("largest", "smallest"):
        result.found = result.picked()
    if query.aggregate != "count" and (query.aggregate != "list" or query.order):
        _keep_one_currency(result)
    if query.order in ("largest", "smallest") and not query.by:
        result.found = result.picked()
    return result


def checked(query: Query, datasets: Mapping[str, Dataset]) -> Dataset:
    if (dataset := datasets.get(query.dataset)) is None:
        raise Problem(f"There is no such dataset. Use one of {', '.join(datasets)}.")
    measures, fields = [one.name for one in dataset.measures], [one.name for one in dataset.fields]
    if not {query.measure, *(bound.measure for bound in query.bounds)} <= {"", *measures}:
        raise Problem(f"The measures of {dataset.name} are: {', '.join(measures) or 'none'}.")
    groups = {"", *fields, *(() if dataset.time == "none" else TIME_GROUPS)}
    named = {term.field for match in query.matches for term in match.terms}
    if not {query.by, query.distinct} <= groups or not named <= {TEXT, *fields}:
        raise Problem(f"The fields of {dataset.name} are: {', '.join([*fields, TEXT])}.")
    dated = query.period or query.weekdays or query.joins or query.skipped or query.per
    if dataset.time == "none" and (dated or query.aggregate in ("change", "streak", "days without", "elapsed")):
        raise Problem(f"The records of {dataset.name} have no dates.")
    if not measures and (query.bounds or query.aggregate in ("average", "median")):
        raise Problem(f"The records of {dataset.name} have nothing to measure.")
    return dataset


def span_of(query: Query, dataset: Dataset, now: datetime) -> Span | None:
    """The period, or what is meant when none is given."""
    if query.period and dataset.overnight and query.period.start.hour >= EVENING:
        morning = datetime.combine(query.period.start.date(), datetime.min.time()) + timedelta(days=1)
        return Span(morning, max(query.period.end, morning + timedelta(days=1)))
    looks_back = any(join.relation != "before" for join in query.joins)
    if query.period or dataset.time != "both" or looks_back:
        return query.period
    return Span(datetime.min, now) if query.order == "latest" else Span(now, datetime.max)


def matching(rows: Rows, match: Match) -> Mask:
    mask = np.zeros(len(rows), bool)
    for name in {term.field for term in match.terms}:
        values = [term.value for term in match.terms if term.field == name]
        if name != TEXT:
            mask |= rows.fields[name].among(values)
        elif rows.search:
            mask |= np.logical_or.reduce([rows.search(value) for value in values])
    return mask


def keys_of(rows: Rows, by: str, found: Ints) -> Ints:
    return time_keys(rows.days[found], by) if by in TIME_GROUPS else rows.fields[by].codes[found]


def time_keys(days: Ints, by: str) -> Ints:
    if by in NUMPY_UNITS:
        firsts = (days - EPOCH).astype("datetime64[D]").astype(f"datetime64[{NUMPY_UNITS[by]}]")
        return firsts.astype("datetime64[D]").astype(np.int64) + EPOCH
    weekdays = (days - 1) % 7
    return weekdays if by == "weekday" else days - weekdays if by == "week" else days


def _of_the_usual_kind(query: Query, dataset: Dataset, rows: Rows) -> Query:
    """A pace over runs and hikes together means nothing, so with no activity named it is that of runs."""
    usual = measure.usually_of if (measure := dataset.measure(query.measure)) else None
    if not usual or query.wanted or query.by == usual.field:
        return query
    narrowed = query.but(matches=(*query.matches, Match(terms=(usual,))))
    return narrowed if (measure and measure.usual == "latest") or matching(rows, narrowed.matches[-1]).any() else query


def _asks_what_there_is(query: Query) -> bool:
    """With no time and no name given, a daily reminder is one reminder, and only its next turn is meant."""
    timed = query.period or query.weekdays or query.joins or query.per or query.by or query.order
    return not timed and not any(term.field == TEXT for term in query.wanted)


def _size(query: Query) -> int:
    return 1 + sum(map(_size, [*query.others, *(join.query for join in query.joins)]))


def _within(rows: Rows, span: Span | None, dataset: Dataset) -> Mask:
    """A row with no time of day counts for its whole day."""
    if span is None:
        return np.ones(len(rows), bool)
    first, last = days_of(span)
    mask = (rows.days >= first.toordinal()) & (rows.days <= last.toordinal())
    if rows.minutes is not None:
        start, end = (at.toordinal() * DAY_MINUTES + at.hour * 60 + at.minute for at in (span.start, span.end))
        starts = rows.days * DAY_MINUTES + rows.minutes
        lasts = (
            np.nan_to_num(rows.measures["duration"]) if dataset.time == "both" and dataset.measure("duration") else 0
        )
        ends = starts + np.maximum(lasts, 1)
        mask = (mask & (rows.minutes == UNTIMED)) | ((rows.minutes != UNTIMED) & (ends > start) & (starts < end))
    return mask | (rows.days == UNDATED) if span.end == datetime.max else mask


def _on_the_days(days: Ints, query: Query, joined: Sequence[Result]) -> Mask:
    mask = np.isin(time_keys(days, "weekday"), query.weekdays) if query.weekdays else np.ones(len(days), bool)
    for first, last in map(days_of, query.skipped):
        mask &= (days < first.toordinal()) | (days > last.toordinal())
    for join, result in zip(query.joins, joined, strict=True):
        mask &= _joins(days, join, result)
    return mask


def _joins(days: Ints, join: Join, other: Result) -> Mask:
    theirs = other.days + join.shift
    if join.relation == "not on":
        return np.isin(days, other.covered_days + join.shift) & ~np.isin(days, theirs)
    if join.relation == "on" or not len(theirs):
        return np.isin(days, theirs)
    mask: Mask = days >= theirs[-1] if join.relation == "since" else days < theirs[-1]
    return mask


def _holds(bound: Bound, dataset: Dataset, rows: Rows, mask: Mask) -> Mask:
    measure = dataset.measure(bound.measure)
    assert measure
    sizes = rows.measures[measure.name]
    if measure.usual == "total":  # the parts of a record, or the records of a stretch, count together
        places = np.unique(time_keys(rows.days[mask], bound.per) if bound.per else rows.ids[mask], return_inverse=True)[
            1
        ]
        totals = sizes.copy()
        totals[mask] = np.bincount(places, np.nan_to_num(sizes[mask]))[places]
        sizes = np.where(np.isnan(sizes), np.nan, totals)
    elif measure.usual == "average" and bound.per == "day" and not measure.weighted_by:
        sizes = _means_of_days(rows, sizes, np.flatnonzero(mask & ~np.isnan(sizes)))
    return within_bound(sizes, bound, measure)


def _means_of_days(rows: Rows, sizes: Floats, found: Ints) -> Floats:
    """For each row that was found, the mean over the records of its day."""
    places = np.unique(rows.days[found], return_inverse=True)[1]
    records = np.unique(rows.ids[found], return_index=True)[1]
    means = np.full(len(rows), np.nan)
    means[found] = (np.bincount(places[records], sizes[found][records]) / np.bincount(places[records]))[places]
    return means


def within_bound(sizes: Floats, bound: Bound, measure: Measure) -> Mask:
    amount = bound.amount * measure.scale
    if bound.relation == "about" and measure.unit == "km":
        return (sizes >= amount * ABOUT[0]) & (sizes <= amount * ABOUT[1])
    if bound.relation == "about" and measure.unit == "money" and bound.amount.is_integer():  # said without its cents
        return (sizes >= amount - measure.scale / 2) & (sizes < amount + measure.scale)
    # Pounds and miles are stored in other units, so equality has to allow for rounding.
    gap = np.where(np.abs(sizes - amount) < (0.03 if measure.unit == "kg" else 1e-3), 0, sizes - amount)
    tests = {"over": gap > 0, "under": gap < 0, "at least": gap >= 0, "at most": gap <= 0, "about": gap == 0}
    mask: Mask = tests[bound.relation]
    return mask


def _covered(covers: Sequence[Covers], span: Span | None) -> list[Covers]:
    first, last = days_of(span) if span else (date.min, date.max)
    touching = (one for one in covers if one.start <= last and one.end >= first)
    return [Covers(max(first, one.start), min(last, one.end)) for one in touching]


def _keep_one_currency(result: Result) -> None:
    """The one that most of the rows are in."""
    measure, currencies = result.measure, result.rows.fields.get("currency")
    if not (measure and currencies and len(result.found)):
        return
    codes = currencies.codes[result.found]
    counts = np.bincount(codes)
    main, amounts = int(counts.argmax()), result.rows.measures[measure.name][result.found]
    result.currency = currencies.names[main]
    others = [code for code in np.flatnonzero(counts).tolist() if code != main]
    result.foreign = {currencies.names[code]: float(amounts[codes == code].sum()) for code in others}
    result.found = result.found[codes == main]
