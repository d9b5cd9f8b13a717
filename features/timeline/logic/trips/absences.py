"""Finds the days on which someone's purchases look like those of a person away from home. It needs no town.

Each kind of purchase comes at one rate at home, learnt from the months around, and at another on a trip: strange
shops come thick and fast, and the usual ones fall silent. Every way of cutting the history into days at home, days out
and trips is weighed by how well it explains the purchases (a hidden semi-Markov model), allowing for late posting.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.query.dataset import Floats, Mask
from features.timeline.logic.trips.descriptors import TravelTrade
from features.timeline.logic.trips.pacing import paced
from features.timeline.logic.trips.posting import LONGEST_DELAY, origins, weekday
from features.timeline.logic.trips.purchases import Purchase
from features.timeline.logic.trips.signs import SEEN_THERE, AwaySign, SignKind


class Clue(IntEnum):
    FAR = 0
    """Paid in a far town, or in foreign money."""
    NEW = 1
    """At a shop that is seen at no other time."""
    RARE = 2
    PERHAPS_ONLINE = 3
    LODGING = 4
    JOURNEY = 5
    CHAIN = 6
    """At a usual shop that has branches everywhere."""
    USUAL = 7
    HOME = 8
    """Paid in the home town."""


class _Rates(NamedTuple):
    """How a trip changes the rate of a kind of purchase."""

    kept: float
    """The share of the rate at home that goes on."""
    share: float = 0
    """Its share of the purchases that are made away."""
    daily: float = 0
    """What a day of a trip adds, whatever the pace."""
    least: float = 0.02
    """A day, at home. What has never happened there still may."""


ON_A_TRIP = {
    Clue.FAR: _Rates(1, share=1),
    Clue.NEW: _Rates(0.3, share=0.45, least=0.04),
    Clue.RARE: _Rates(0.3, share=0.2, least=0.04),
    Clue.PERHAPS_ONLINE: _Rates(0.7, share=0.15, least=0.1),
    Clue.LODGING: _Rates(1, daily=0.12, least=0.005),
    Clue.JOURNEY: _Rates(1, daily=0.08),
    Clue.CHAIN: _Rates(0.6),
    Clue.USUAL: _Rates(0.25),
    Clue.HOME: _Rates(0.1),
}
PACES = (0.5, 1.2)
"""Purchases a day on a quiet trip and on a busy one, for each that the person makes at home."""
TRIPS_A_YEAR, DAYS_OUT_A_YEAR = 7, 12
LENGTHS = (16, 28, 14, 9, 6, 5, 7, 2, 2, 2, 1, 1, 1, 2, 1, *[0.4] * 7, *[0.1] * 8)
"""Of a hundred trips, how many last 2, 3, 4... days."""
LONGEST = len(LENGTHS) + 1
REACH = LONGEST + LONGEST_DELAY
TRAVEL_DAY = 0.6
"""The part of the first and of the last day that is spent away."""
CLUMPING = 0.9
"""Purchases come in clumps, so each says less than chance alone would."""
BLOCK, AROUND = 91, 180
"""The rates of so many days at once are learnt from so many more on either side."""
POSSIBLE, OF_THE_PEAK = 0.2, 0.45
"""The least chance of an absence, and the share of its likeliest day's chance that its other days need."""
GOING_BACK = 0.8
"""What a second purchase at a strange shop counts."""
LEAST_FAR = 0.35
"""Even where a bank prints no town, so much of what is paid away shows one, or shows foreign money."""
WEEKEND_LIKING = 3
"""How much likelier a short absence is for each Saturday or Sunday in it."""
_KEPT, _SHARE, _DAILY, _LEAST = np.array([ON_A_TRIP[clue] for clue in Clue]).T


class Absence(NamedTuple):
    first: int
    last: int
    chance: float
    """That it holds a night away."""


def find_absences(purchases: Sequence[Purchase], signs: Sequence[AwaySign]) -> list[Absence]:
    clues = list(_clues(purchases, signs))
    if not clues:
        return []
    start = clues[0][0].day
    counts = np.zeros((clues[-1][0].day - start + 1, 2, len(Clue)))
    for one, clue, weight in paced(clues):
        counts[one.day - start, int(one.exact), clue] += weight
    # Two absences that lay closer would both be credited with the same late rows.
    rest = LONGEST_DELAY - 1 if counts[:, 0].sum() > 0.2 * counts.sum() else 1
    # The trips themselves would pass for home life, so the rates are learnt once more without them.
    at_home = np.ones(len(counts))
    for _ in range(2):
        trips = _chances(_log_odds(counts, start, at_home), rest)[:, 1:]
        away = _chance_by_day(trips, len(counts))
        at_home = 1 - np.maximum(away, np.roll(away, 2))
    # A day that shows nothing but home is not counted in, though the journey may have begun on it.
    is_home = (counts[:, 1, Clue.CHAIN :].sum(axis=1) > 0) & (counts[:, :, : Clue.CHAIN].sum(axis=(1, 2)) == 0)
    return [Absence(start + first, start + last, chance) for first, last, chance in _runs(away, is_home)]


def _clues(purchases: Sequence[Purchase], signs: Sequence[AwaySign]) -> Iterator[tuple[Purchase, Clue, float]]:
    """With how much each counts."""
    far = {sign.purchase: sign.weight for sign in signs if sign.kind in (SignKind.TOWN, SignKind.FOREIGN)}
    last_seen: dict[object, int] = {}
    for one in paced(purchases):
        clue = _clue(one, far.get(one))
        if clue is None:
            continue
        is_again = clue < Clue.CHAIN and one.day - last_seen.get((one.shop, one.place), 0) <= LONGEST_DELAY
        last_seen[one.shop, one.place] = one.day
        weight = min(1, far[one] + 0.2) if clue is Clue.FAR else one.presence if clue >= Clue.CHAIN else 1
        yield one, clue, weight * (GOING_BACK if is_again else 1)


def _clue(one: Purchase, far: float | None) -> Clue | None:
    if one.payment.amount >= 0 or one.payment.scheduled:
        return None
    if one.descriptor.trade in (TravelTrade.AIRPORT, TravelTrade.FARE, TravelTrade.FLIGHT) and not far:
        return Clue.JOURNEY
    if not one.presence or far == 0:
        return None
    if one.at_home == one.presence:
        return Clue.HOME
    if one.at_home:
        return Clue.USUAL if one.at_home > one.presence / 2 else Clue.CHAIN
    if one.is_lodging:
        return Clue.LODGING
    if far:
        return Clue.FAR
    if one.presence < SEEN_THERE:
        return Clue.PERHAPS_ONLINE
    return Clue.RARE if one.other_visits else Clue.NEW


def _log_odds(counts: Floats, start: int, at_home: Floats) -> Floats:
    """By first day and length, for being away then against being at home."""
    days = len(counts)
    padded = np.pad(counts, ((0, REACH), (0, 0), (0, 0)))
    ahead = sliding_window_view(padded, REACH, axis=0)
    odds = np.zeros((days, LONGEST))
    for block in paced(range(0, days, BLOCK)):
        around = slice(max(0, block - AROUND), block + BLOCK + AROUND)
        # A month with no purchases is a gap in the statements.
        lived = at_home[around] * _is_covered(counts[around].sum(axis=(1, 2)))
        home = np.maximum(lived @ counts[around].sum(axis=1) / max(1, lived.sum()), 1e-6)
        for first in range(block, min(block + 7, days)):
            same_weekday = slice(first, min(block + BLOCK, days), 7)
            odds[same_weekday] = _weighed(ahead[same_weekday], home, weekday(start + first))
    odds[np.add.outer(np.arange(days), np.arange(LONGEST)) >= days] = -np.inf
    return odds


def _is_covered(daily: Floats) -> Floats:
    month = np.ones(min(len(daily), 29))
    return np.minimum(1, np.convolve(daily, month, "same"))


def _weighed(ahead: Floats, home: Floats, first_weekday: int) -> Floats:
    """`ahead` holds the counts from each first day on, and `home` the rate of each kind at home."""
    placed = home[Clue.HOME] / (home[[Clue.HOME, Clue.NEW, Clue.RARE, Clue.CHAIN, Clue.USUAL]].sum())
    shares = _SHARE * max(0.05, 1 - placed)
    shares[Clue.FAR] = max(LEAST_FAR, placed)
    pace = max(1.5, home.sum())
    home = np.maximum(home, _LEAST * (np.arange(len(Clue)) < Clue.CHAIN))
    made_away, days_away = _exposure(first_weekday)
    fits = []
    for busy in PACES:
        away = np.tile(home * _KEPT + busy * pace * shares + _DAILY, (LONGEST, 1))
        away[0] = home * _KEPT + busy * pace * shares
        each = np.log1p((away / home - 1)[:, None, :, None] * made_away[:, :, None, :])
        fits.append(np.tensordot(ahead, each, axes=((1, 2, 3), (1, 2, 3))) - (away - home).sum(axis=1) * days_away)
    odds: Floats = np.logaddexp(*(CLUMPING * fit for fit in fits)) - np.log(2) + _prior(first_weekday)
    return odds


@cache
def _exposure(first_weekday: int) -> tuple[Floats, Floats]:
    """By length, exactness and day of the statement, the share of its rows that were paid away. And the days away."""
    first = 15 + first_weekday
    away = np.tri(LONGEST, REACH)
    away[:, 0] = away[range(LONGEST), range(LONGEST)] = TRAVEL_DAY
    late = np.array([origins(first + day, False, first - LONGEST_DELAY, first + REACH - 1) for day in range(REACH)])
    late = (late / late.sum(axis=1, keepdims=True))[:, LONGEST_DELAY:]
    return np.stack([away @ late.T, away], axis=1), away.sum(axis=1)


@cache
def _prior(first_weekday: int) -> Floats:
    """By length, the log of the chance that an absence starts on such a day. Short ones favour the weekend."""
    chances = np.array([DAYS_OUT_A_YEAR, *(TRIPS_A_YEAR * share / 100 for share in LENGTHS)]) / 365
    for length in (1, 2, 3, 4):
        liking = [WEEKEND_LIKING ** sum((first + day) % 7 >= 5 for day in range(length)) for first in range(7)]
        chances[length - 1] *= 7 * liking[first_weekday] / sum(liking)
    logs: Floats = np.log(chances)
    return logs


def _chances(odds: Floats, rest: int) -> Floats:
    """By first day and length, the chance of just that absence. `rest` days at home follow each."""
    days, step = len(odds), rest + 1
    before, after = np.full(days + LONGEST + step, -np.inf), np.zeros(days + LONGEST + step)
    before[0] = 0
    for day in paced(range(days)):
        before[day + 1] = np.logaddexp(before[day + 1], before[day])
        back = slice(day + step, day + step + LONGEST)
        before[back] = np.logaddexp(before[back], before[day] + odds[day])
    for day in paced(reversed(range(days))):
        after[day] = np.logaddexp.reduce(odds[day] + after[day + step : day + step + LONGEST], initial=after[day + 1])
    chances: Floats = np.exp(before[:days, None] + odds + sliding_window_view(after[step:], LONGEST)[:days] - after[0])
    return chances


def _chance_by_day(trips: Floats, days: int) -> Floats:
    away = np.zeros(days + LONGEST)
    for length, starting in enumerate(trips.T, 2):
        away[: days + length - 1] += np.convolve(starting, np.ones(length))
    return away[:days].clip(0, 1)


def _runs(away: Floats, is_home: Mask) -> Iterator[tuple[int, int, float]]:
    edges = np.flatnonzero(np.diff(away >= POSSIBLE, prepend=False, append=False))
    for first, stop in edges.reshape(-1, 2).tolist():
        peak = float(away[first:stop].max())
        days = first + np.flatnonzero((away[first:stop] >= OF_THE_PEAK * peak) & ~is_home[first:stop])
        if len(days):
            yield int(days[0]), int(days[-1]), peak
