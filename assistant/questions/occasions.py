"""A day that is named by what happened on it: "the day the boiler broke", "since the office party"."""

from datetime import date, datetime, timedelta

import numpy as np

from core.language import stance
from core.language.lexicon import ENGLISH
from core.language.spans import left_over
from core.query import Span
from core.query.dataset import UNDATED, Dataset
from core.query.engine import Tables
from core.query.query import TEXT, FieldValue, Match, Query

MOST_WORDS = 6


def find(text: str, tables: Tables) -> Query | None:
    """The record of the one past day that holds all of the words. With two such days, there is no telling."""
    words = left_over(text, ENGLISH.find(text, "occasions.plain", "filler.grammar"))
    if not 0 < len(words) <= MOST_WORDS:
        return None
    # An event is on its day, while an entry may only look back on it.
    diaries = sorted((one for one in tables.datasets.values() if one.tells_of_days), key=lambda one: one.time != "both")
    for dataset in diaries:
        if days := _days_with(" ".join(words), dataset, tables):
            return _query(" ".join(words), dataset, days.pop()) if len(days) == 1 else None
    return None


def _days_with(words: str, dataset: Dataset, tables: Tables) -> set[date]:
    rows = tables.load(dataset)
    if not rows.search:
        return set()
    found = np.flatnonzero(rows.search(words) & (rows.days != UNDATED) & (rows.days <= tables.now.toordinal()))
    if len(found) == 1 and rows.quote and _is_of_another_day(rows.quote(int(found[0]), words)):
        return set()
    return set(map(date.fromordinal, np.unique(rows.days[found])[:2].tolist()))


def _is_of_another_day(words: str) -> bool:
    tests = (stance.plan, stance.wish, stance.long_past)
    return any(test(words) for test in tests) or ENGLISH.has(words, "occasions.another_day")


def _query(words: str, dataset: Dataset, day: date) -> Query:
    start = datetime.fromordinal(day.toordinal())
    match = Match(terms=(FieldValue(field=TEXT, value=words),))
    period = Span(start, start + timedelta(days=1))
    return Query(dataset=dataset.name, matches=(match,), period=period, aggregate="list")
