"""Scores passages for a search: a weighted sum of signals, each on a scale that does not depend on the model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from features.recall.asking import Asked
from features.recall.catalog import Catalog, Mask, Rows, julian
from features.recall.passages import speaker_code

Scores = NDArray[np.float64]
Nearest = Callable[[int, Rows], tuple[Rows, Scores]]
"""Given a count and the rows to choose among, the nearest rows and their cosines."""

WEIGHTS = {
    "meaning": 0.44,
    "keywords": 1.64,
    "speaker": 2.13,
    "meaning before": 0.19,
    "meaning after": 0.1,
    "keywords before": 0.23,
    "answers meaning": 0.2,
    "answers keywords": 1.0,
    "window": 2.0,
    "sitting keywords": 2.44,
    "sitting meaning": 0.66,
    "period": 3.17,
    "soon after": 0.68,
    "length": 0.54,
    "asks": -0.38,
    "personal": 0.29,
    "dated": 0.39,
    "tells when": 1.23,
}
CANDIDATES, SAMPLE, SMALL = 80, 256, 1500
K1, B = 1.2, 0.4
RERANKED, RERANK_MARGIN, PAIR_WEIGHT = 20, 2.0, 1.0
FADE_DAYS = 180


@dataclass(frozen=True)
class Pool:
    """The passages worth scoring. `coverage` is the share of the search's words in each, weighed by rarity."""

    rows: Rows
    signals: Mapping[str, Scores]
    cosine: Scores
    coverage: Scores


def _top(scores: Scores, count: int) -> Rows:
    rows = np.flatnonzero(scores > 0)
    # The tiny slope breaks ties in favour of the newest.
    return rows if len(rows) <= count else rows[np.argpartition(-scores[rows] - rows * 1e-12, count)[:count]]


def _with_neighbours(catalog: Catalog, rows: Rows, allowed: Mask) -> Rows:
    wider = np.unique(np.concatenate([rows, catalog["before"][rows], catalog["after"][rows]]))
    kept: Rows = wider[allowed[wider]]
    return kept


def in_period(catalog: Catalog, asked: Asked) -> Mask:
    """Written in the period, or about a time in it that is not much longer."""
    if not asked.period:
        return np.zeros(catalog.size, np.bool_)
    start, end = julian(asked.period.start), julian(asked.period.end)
    at, first, last = catalog["at"], catalog["about_start"], catalog["about_end"]
    inside: Mask = ((start <= at) & (at < end)) | ((first < end) & (start < last) & (last - first < end - start + 31))
    return inside


def _speakers(catalog: Catalog, asked: Asked, holding: Mapping[str, Rows]) -> tuple[list[str], Scores]:
    """The people in a search who speak in the notes. The first one named counts most, as its likely subject."""
    names, named = [], np.zeros(catalog.size)
    for term in asked.terms:
        rows = holding[term]
        speaks = catalog["speaker"][rows] == speaker_code(term)
        if speaks.sum() * 5 > len(rows):
            theirs = rows[speaks | (catalog["speaker"][rows] == 0)]
            named[theirs] = np.maximum(named[theirs], 0.6 if names else 1)
            names.append(term)
    return names, named


def gather(
    catalog: Catalog, allowed: Mask, asked: Asked, holding: Mapping[str, Rows], nearest: Nearest | None, count: int
) -> Pool:
    """`holding` gives the allowed rows that hold each term. Rarity is counted among allowed rows alone."""
    everything = np.flatnonzero(allowed)
    names, named = _speakers(catalog, asked, holding)
    wanted = [term for term in asked.terms if term not in names] or names
    rarity = {t: np.log(1 + (len(everything) - len(holding[t]) + 0.5) / (len(holding[t]) + 0.5)) for t in wanted}
    whole = sum(rarity.values()) or 1
    coverage, in_window, in_sitting = np.zeros((3, catalog.size))
    for term, weight in rarity.items():
        rows = holding[term]
        coverage[rows] += weight / whole
        in_window[np.concatenate([rows, catalog["before"][rows], catalog["after"][rows]])] += weight / whole
        in_sitting[catalog["sitting"][rows]] += weight / whole
    size = catalog["size"]
    bm25 = coverage * (K1 + 1) / (1 + K1 * (1 - B + B * size / max(1, size[everything].mean())))
    bm25 /= bm25.max() or 1
    dated = in_period(catalog, asked) & allowed

    pool = everything
    if len(everything) > max(SMALL, count):
        count = max(count, CANDIDATES)
        seeds = [_top(bm25 + 0.3 * named, count), _top(dated * (bm25 + 0.01), count)]
        if nearest:
            seeds.append(nearest(count, everything)[0])
            seeds.append(nearest(count, np.flatnonzero(dated))[0])
        pool = _with_neighbours(catalog, np.concatenate(seeds), allowed)

    cosine, meaning = np.zeros((2, catalog.size))
    if nearest:
        sample = everything[:: 1 + len(everything) // SAMPLE]
        needed = np.union1d(_with_neighbours(catalog, pool, allowed), sample)
        rows, cosine[rows] = nearest(len(needed), needed)
        if len(usual := cosine[np.intersect1d(rows, sample)]):
            meaning[rows] = (cosine[rows] - usual.mean()) / max(usual.std(), 0.08)

    before, after, sitting = (catalog[link][pool] for link in ("before", "after", "sitting"))
    # A passage with no neighbour stands in for one, so that a lone note is not put behind a line of a talk.
    before, after = (np.where(allowed[rows], rows, pool) for rows in (before, after))
    answers = catalog["asks"][before] & (before != pool)
    best_in_sitting = np.zeros(catalog.size)
    np.maximum.at(best_in_sitting, sitting, meaning[pool])
    days_after = catalog["at"][pool] - julian(asked.period.end) if asked.period else np.full(len(pool), -1.0)
    signals = {
        "meaning": meaning[pool],
        "keywords": bm25[pool],
        "coverage": coverage[pool],
        "speaker": named[pool],
        "meaning before": meaning[before],
        "meaning after": meaning[after],
        "keywords before": bm25[before],
        "keywords after": bm25[after],
        "answers meaning": answers * meaning[before],
        "answers keywords": answers * bm25[before],
        "answers": answers * 1.0,
        "window": in_window[pool],
        "sitting keywords": in_sitting[sitting],
        "sitting meaning": best_in_sitting[sitting],
        "period": dated[pool] * 1.0,
        "soon after": np.where(days_after >= 0, np.exp(-np.abs(days_after) / 7), 0),
        "length": np.log1p(np.minimum(size[pool], 30)),
        "asks": catalog["asks"][pool] * 1.0,
        "personal": np.log1p(np.minimum(catalog["personal"][pool], 4)),
        "dated": (catalog["about_end"][pool] > 0) * 1.0,
        "tells when": (catalog["about_end"][pool] > 0) * float(asked.wants_time),
        "opens": (catalog["before"][catalog["before"][pool]] == 0) * 1.0,
    }
    return Pool(pool, signals, cosine[pool], coverage[pool])


def score(pool: Pool) -> Scores:
    return sum((weight * pool.signals[name] for name, weight in WEIGHTS.items()), np.zeros(len(pool.rows)))


def standing(catalog: Catalog, rows: Rows, fades: Mask, now: datetime) -> Scores:
    """What a note brings to any search: its importance and rating, less for long disuse or being out of date."""
    idle_days = np.maximum(0, julian(now) - catalog["used"][rows])
    faded = fades * (1 - 0.5 ** (idle_days / FADE_DAYS))
    worth = 0.1 * (catalog["importance"][rows] - 5) + 0.5 * catalog["rating"][rows]
    total: Scores = worth - faded - 5.0 * catalog["replaced"][rows]
    return total


def worth_reranking(asked: Asked, best_first: Scores) -> bool:
    return len(asked.terms) > 1 and len(best_first) > 1 and best_first[0] - best_first[1] < RERANK_MARGIN


def word_order_bonus(asked: Asked, passage_terms: Sequence[str]) -> float:
    """For words that stand side by side in the passage as they do in the search."""
    pairs = set(pairwise(asked.terms))
    return PAIR_WEIGHT * len(pairs.intersection(pairwise(passage_terms))) / len(pairs)
