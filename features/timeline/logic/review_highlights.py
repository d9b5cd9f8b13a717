"""What stood out in a period: personal records, favourites and the best days."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, zip_longest

import numpy as np

from core import wording
from core.query import engine
from core.query.dataset import Dataset, Ints, Mask, Measure, Rows
from core.query.engine import Result, Tables
from core.query.phrases import Phrases, plural
from core.query.query import Query
from features.timeline.logic.series import DailySeries
from features.timeline.logic.series_wording import capital

FEWEST_TRIES = 5
"""The best of fewer days than this is no record."""
FAVOURITES = 3
GOOD_MOOD = 0.15
LINES_OF_A_DAY = 3


@dataclass(frozen=True)
class ReviewedRecord:
    area: str
    title: str
    text: str
    date: date
    before: str
    """The best from before the period, if there was any."""
    link: str
    source: str


@dataclass(frozen=True)
class Favourite:
    title: str
    text: str


@dataclass(frozen=True)
class BestDayLine:
    area: str
    title: str
    source: str


@dataclass(frozen=True)
class BestDay:
    date: date
    lines: Sequence[BestDayLine]
    """The entry that made it so, then what else happened."""


def records(tables: Tables, days: Ints, most: int) -> list[ReviewedRecord]:
    """The measures take turns, so that twenty lifts do not crowd out the longest run."""
    by_measure = [
        list(_records_of(dataset, measure, tables, days))
        for dataset in tables.datasets.values()
        for measure in dataset.measures
        if measure.record
    ]
    titled: dict[str, ReviewedRecord] = {}
    for found in chain.from_iterable(by_measure):
        titled.setdefault(found.title, found)
    in_turn = chain.from_iterable(zip_longest(*by_measure))
    return [one for one in in_turn if one and titled[one.title] is one][:most]


def _records_of(dataset: Dataset, measure: Measure, tables: Tables, days: Ints) -> Iterator[ReviewedRecord]:
    """The commonest kinds first."""
    rows, field = tables.load(dataset), dataset.fields[0] if dataset.fields else None
    values = rows.measures[measure.name]
    merit = values if measure.record == "largest" else -values
    codes = rows.fields[field.name].codes if field else np.zeros(len(rows), np.int64)
    usable = np.flatnonzero((values > 0) & (rows.days <= days[-1]))
    counts = np.bincount(codes[usable[rows.days[usable] >= days[0]]])
    query = Query(dataset=dataset.name, measure=measure.name)
    say = Phrases(Result(query, dataset, rows, tables.now.date(), usable, (), tables.currency), tables)

    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        own = usable[codes[usable] == code]
        if measure.weighted_by:  # a sprint to the bus is not the fastest run
            weights = rows.measures[measure.weighted_by][own]
            own = own[weights >= np.median(weights) / 2]
        best, earlier = int(own[merit[own].argmax()]), own[rows.days[own] < days[0]]
        if rows.days[best] < days[0] or len(np.unique(rows.days[own])) < FEWEST_TRIES or not np.ptp(merit[own]):
            continue
        text = say.figure(values[best])
        before = say.figure(values[earlier[merit[earlier].argmax()]]) if len(earlier) else ""
        if text == before:
            continue
        name = rows.fields[field.name].at(best) if field else dataset.noun
        name = field.nouns.get(name, name) if field else name
        title = capital(f"{measure.most if measure.record == 'largest' else measure.least} {name}")
        row, day = rows.describe(best), date.fromordinal(rows.days[best])
        yield ReviewedRecord(dataset.area, title, text, day, before, row.link, row.record)


def favourites(series: DailySeries, days: Ints) -> tuple[str, list[Favourite]]:
    """A title, and the names that came up on the most days, such as shops or dishes."""
    dataset, rows = series.dataset, series.result.rows
    field = next((one for one in dataset.fields if one.preposition and not one.daily), None)
    if not field or dataset.time != "past":
        return "", []
    found, labels = np.flatnonzero(_unplanned(dataset, rows, days[0], days[-1])), rows.fields[field.name]
    visits = np.unique(labels.codes[found] * len(days) + rows.days[found] - days[0])
    counts = np.bincount(visits // len(days))
    best = [code for code in np.argsort(-counts, kind="stable")[:FAVOURITES].tolist() if counts[code] > 1]
    listed = [Favourite(capital(labels.names[code]), wording.count(int(counts[code]), "day")) for code in best]
    return f"Top {plural(field.name)}", listed


def best_days(series: Sequence[DailySeries], days: Ints, most: int) -> list[BestDay]:
    """By mood. Of equally good days, those on which more kinds of thing happened."""
    if not (mood := next((one for one in series if one.is_mood), None)):
        return []
    sources: dict[str, DailySeries] = {mood.dataset.source: mood}
    for one in series:
        if one.adds_up and not one.dataset.derived:
            sources.setdefault(one.dataset.source, one)
    moods = np.nan_to_num(mood.on(days)).round(1)
    fullness = np.sum([one.records_on(days) > 0 for one in sources.values()], axis=0)
    ranked = np.lexsort((-fullness, -moods))[:most]
    chosen = sorted(days[ranked[moods[ranked] >= GOOD_MOOD]].tolist())
    return [
        BestDay(date.fromordinal(day), [line for one in sources.values() for line in _line(one, day)][:LINES_OF_A_DAY])
        for day in chosen
    ]


def _line(series: DailySeries, day: int) -> list[BestDayLine]:
    """The day's largest record, if it has any."""
    rows = series.result.rows
    if not len(found := np.flatnonzero(_unplanned(series.dataset, rows, day, day))):
        return []
    sizes = np.nan_to_num(rows.measures[series.measure.name][found]) if series.measure else np.zeros(len(found))
    row = rows.describe(int(found[sizes.argmax()]))
    title = ", ".join(filter(None, [row.name, row.figure])) if row.name and not series.is_mood else row.title
    return [BestDayLine(series.dataset.area, capital(title), row.record)]


def _unplanned(dataset: Dataset, rows: Rows, first: int, last: int) -> Mask:
    within: Mask = (rows.days >= first) & (rows.days <= last)
    return within & ~engine.matching(rows, dataset.routine) if dataset.routine else within
