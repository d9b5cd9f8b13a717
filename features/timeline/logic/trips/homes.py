"""Learns where someone lived and worked in each week, and settles which town of a name each payment means."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from features.timeline.logic.trips import gazetteer
from features.timeline.logic.trips.gazetteer import Place, km_between, lies_in
from features.timeline.logic.trips.pacing import paced
from features.timeline.logic.trips.purchases import Purchase
from features.timeline.logic.trips.towns import Certainty

NEIGHBOURHOOD_KM, AWAY_KM = 30, 60
SEASON = 17
"""In weeks. Home is where most weeks of the season before, or of the season after, have payments."""
USUAL_SHARE, FEWEST_WEEKS, FEWEST_SHOPS = 0.55, 7, 3
PRINTS_TOWNS = 0.35
"""An account prints towns if this share of its purchases end in one. Otherwise a shop's name merely does."""


class Homes:
    """Making it gives each purchase its `place`."""

    def __init__(self, purchases: Sequence[Purchase], country: str | None) -> None:
        present = [one for one in purchases if one.presence]
        self._printing = _accounts_with(present, Certainty.CODE)
        self.country = self._country(present, country)
        self._settle([one for one in purchases if one.descriptor.where.candidates])
        self._by_week = _usual_towns([one for one in present if one.place and one.place.kind == "town"])
        self.is_away = cache(self._is_away)

    def certainty(self, one: Purchase) -> Certainty:
        """What a name is worth in this account. A foreign town needs foreign money, or its country's code."""
        certainty = one.descriptor.where.certainty
        if certainty in (Certainty.LIKELY, Certainty.CODE):
            abroad = certainty is Certainty.LIKELY and one.place and one.place.country != self.country
            if (abroad and not one.foreign) or one.payment.account not in self._printing:
                return Certainty.HINT
        return certainty

    def prints_towns(self, one: Purchase) -> bool:
        return one.payment.account in self._printing

    def towns(self, day: int) -> Sequence[Place]:
        return self._by_week.get(day // 7) or self._nearest_towns(day // 7)

    def choose(self, candidates: Sequence[Place], day: int) -> Place:
        """For a name in a calendar or a journal: one near home, or else the best known."""
        near = [one for one in candidates if one.kind == "town" and self.is_away(one, day // 7) is False]
        return near[0] if near else max(candidates, key=self._fame)

    def _nearest_towns(self, week: int) -> Sequence[Place]:
        nearest = min(self._by_week, key=lambda other: abs(other - week), default=week)
        return self._by_week.get(nearest, ()) if abs(nearest - week) <= 3 * SEASON else ()

    def _is_away(self, place: Place, week: int) -> bool | None:
        """None where it cannot be told, as for the state that one lives in."""
        if not (towns := self.towns(week * 7)):
            return True if self.country and place.country != self.country else None
        if place.kind == "town":
            return all(km_between(place, town) > AWAY_KM for town in towns)
        return None if any(lies_in(town, place, NEIGHBOURHOOD_KM) for town in towns) else True

    def _country(self, present: Sequence[Purchase], stated: str | None) -> str | None:
        votes = defaultdict[str, float](float)
        named = {
            (one.descriptor.where.candidates, one.day // 7)
            for one in paced(present)
            if one.payment.account in self._printing and one.descriptor.where.certainty >= Certainty.LIKELY
        }
        for candidates, weeks in Counter(candidates for candidates, _ in named).items():
            sizes = {place.country: math.sqrt(place.thousands + 1) for place in reversed(candidates)}
            for country, size in sizes.items():
                votes[country] += weeks * size / sum(sizes.values())
        if sum(votes.values()) >= 2 * FEWEST_WEEKS:
            return max(votes, key=votes.__getitem__)
        currency = next((code for code, _ in Counter(one.payment.currency for one in present).most_common(1)), None)
        if not currency or gazetteer.currency_of().get(stated or "") == currency:
            return stated
        return place.country if (place := gazetteer.only_user_of().get(currency)) else None

    def _fame(self, place: Place) -> float:
        size = place.thousands if place.kind == "town" else 1000
        return math.log10(size + 1) + 1.2 * (place.country == self.country)

    def _settle(self, named: Sequence[Purchase]) -> None:
        """Of the places of a name, it takes one that lies near others of the same weeks."""
        support = Counter[tuple[int, int, int]]()
        for candidates, week in {
            (one.descriptor.where.candidates, one.day // 7) for one in paced(named) if one.presence
        }:
            support.update((week, *cell) for cell in _cells(candidates))

        @cache
        def best(candidates: tuple[Place, ...], week: int, foreign: str) -> Place | None:
            def merit(place: Place) -> float:
                cell = (math.floor(place.latitude), math.floor(place.longitude))
                others = max(support[(near, *cell)] for near in (week - 1, week, week + 1)) - 1
                its_money = gazetteer.currency_of().get(place.country) == foreign
                return self._fame(place) + 1.2 * min(others, 2) + 3 * its_money

            possible = [place for place in candidates if not foreign or place.country != self.country]
            # Paid in the usual money, a name that the person's own country has is not its namesake abroad.
            possible = [place for place in possible if place.country == self.country] or possible
            return max(possible, key=merit, default=None)

        for one in paced(named):
            certainty, candidates = one.descriptor.where
            if certainty is Certainty.SURE and len(candidates) == 1:
                one.place = candidates[0]
            else:
                one.place = best(candidates, one.day // 7, one.foreign)


def _accounts_with(purchases: Sequence[Purchase], least: Certainty) -> set[int]:
    rows = Counter(one.payment.account for one in purchases)
    placed = Counter(one.payment.account for one in purchases if one.descriptor.where.certainty >= least)
    return {account for account, count in rows.items() if placed[account] >= PRINTS_TOWNS * count}


def _cells(places: Sequence[Place]) -> set[tuple[int, int]]:
    """The squares of one degree that lie within half a degree of any of these."""
    return {
        (math.floor(place.latitude + north), math.floor(place.longitude + east))
        for place in places
        for north in (-0.5, 0.5)
        for east in (-0.5, 0.5)
    }


def _usual_towns(placed: Sequence[Purchase]) -> dict[int, list[Place]]:
    """By week. A chain's registered town is seen every week too, but at one shop."""
    shops, weeks = defaultdict(set), defaultdict(set)
    for one in paced(placed):
        if one.place:
            shops[one.place].add(one.shop)
            weeks[one.place].add(one.day // 7)
    towns = sorted((town for town in weeks if len(weeks[town]) >= 3), key=lambda town: -len(weeks[town]))[:300]
    if not towns:
        return {}
    first, last = placed[0].day // 7, placed[-1].day // 7
    seen = np.zeros((len(towns), last - first + 1), bool)
    for row, town in enumerate(towns):
        seen[row, [week - first for week in weeks[town]]] = True
    near = np.array([[km_between(town, other) <= NEIGHBOURHOOD_KM for other in towns] for town in paced(towns)])
    lively = near @ np.array([len(shops[town]) for town in towns]) >= FEWEST_SHOPS
    around, active = near @ seen & lively[:, None], seen.any(axis=0)
    fewest = min(FEWEST_WEEKS, max(3, USUAL_SHARE * active.sum()))
    usual = np.zeros_like(seen)
    for there, anywhere in zip(_seasons(around), _seasons(np.atleast_2d(active)), strict=True):
        usual |= (there >= fewest) & (there >= USUAL_SHARE * anywhere)
    found = {first + week: [towns[row] for row in np.flatnonzero(column)] for week, column in enumerate(usual.T)}
    return {week: towns for week, towns in found.items() if towns}


def _seasons(seen: NDArray[np.bool_]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each week, how many weeks are marked in the season up to it, and in the season from it."""
    sums = np.pad(seen.cumsum(axis=1), ((0, 0), (1, 0)))
    weeks = np.arange(seen.shape[1])
    before = sums[:, weeks + 1] - sums[:, np.maximum(0, weeks + 1 - SEASON)]
    return before, sums[:, np.minimum(len(weeks), weeks + SEASON)] - sums[:, weeks]
