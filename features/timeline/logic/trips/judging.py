"""Gathers the signs of being away into runs, and keeps the runs that can only be trips."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from features.timeline.logic.trips.absences import Absence
from features.timeline.logic.trips.dating import HomeLife, fit_days
from features.timeline.logic.trips.descriptors import TravelTrade
from features.timeline.logic.trips.gazetteer import Place, km_between, lies_in
from features.timeline.logic.trips.homes import NEIGHBOURHOOD_KM, Homes
from features.timeline.logic.trips.naming import main_places
from features.timeline.logic.trips.posting import LONGEST_DELAY
from features.timeline.logic.trips.purchases import Purchase, between
from features.timeline.logic.trips.signs import SEEN_THERE, AwaySign, SignKind, is_within

ENOUGH = 3.2
"""The weight that makes a trip. A meal in a far town counts 1."""
FOR_LODGING, FOR_RARE_TOWN, FOR_SILENCE, AGAINST_HOME_LIFE = 1.0, 1.0, 1.6, -2.5
SHORT_GAP, LONG_GAP, LONGEST_TRIP = 3, 12, 100
DAYS_AROUND, RARE_WEEKS = 270, 2
"""A town is rare if, within so many days either way, it turns up in no more than so many other weeks."""
ROUTINE_SHARE = 0.2
"""Of all weeks."""
VISITS_A_YEAR, VISITS_A_YEAR_ABROAD = 3.5, 8
"""From so many on, going somewhere is part of ordinary life."""
SURE_WITH_A_SIGN, SURE_BY_HABITS = 0.4, 0.6
"""The chance that an absence needs: with a far town, foreign money or a hotel in it, and without."""
STRANGE_SHOPS = 3
A_DAY_OUT = 3.9
"""The weight that one day may have. A bank that posts late spreads it over several."""
CHRISTMAS = ((12, 23), (12, 24), (12, 25), (12, 26))


class TripJudge:
    def __init__(
        self,
        signs: Sequence[AwaySign],
        home: HomeLife,
        homes: Homes,
        purchases: Sequence[Purchase],
        absences: Sequence[Absence],
    ) -> None:
        self._absences = absences
        self._signs, self._home, self._homes = signs, home, homes
        days = [one.day for some in (signs, purchases) for one in (*some[:1], *some[-1:])]
        self._first, self._last = min(days, default=0), max(days, default=0)
        self._purchases = purchases
        self._airports = [one for one in purchases if one.descriptor.trade is TravelTrade.AIRPORT]

    def runs(self) -> Iterator[list[AwaySign]]:
        run: list[AwaySign] = []
        reach = 0
        for sign in (sign for sign in self._signs if sign.weight):
            if run and not self._goes_on(run, reach, sign):
                yield run
                run = []
            run.append(sign)
            reach = max(reach, sign.until or sign.day)
        if run:
            yield run

    def _goes_on(self, run: Sequence[AwaySign], reach: int, sign: AwaySign) -> bool:
        gap = sign.day - reach
        if gap <= SHORT_GAP + (not sign.exact):
            return True
        if gap > LONG_GAP:
            return False
        expected, seen = self._home.silence(reach, sign.day - (0 if sign.exact else 2))
        before = next((one.place for one in reversed(run) if one.place), None)
        is_same_place = before and sign.place and km_between(before, sign.place) < 5 * NEIGHBOURHOOD_KM
        return seen <= 0.15 * expected and bool(is_same_place or expected >= 3)

    def trips_in(self, run: Sequence[AwaySign]) -> Iterator[tuple[int, int]]:
        """Strays may have chained two trips together, so what lies outside the best one is tried again."""
        if sum(sign.weight for sign in run) < 1 and not any(sign.is_lodging for sign in run):
            return
        if run[-1].day - run[0].day > LONGEST_TRIP:
            cut = max(range(1, len(run)), key=lambda at: (run[at].day - run[at - 1].day, min(at, len(run) - at)))
            if run[cut].day - run[cut - 1].day > 1:
                yield from self.trips_in(run[:cut])
                yield from self.trips_in(run[cut:])
            return
        first, last = self._days(run)
        inside = [sign for sign in run if is_within(sign, first, last)]
        if not inside:
            return
        if first == last and any(sign.is_lodging for sign in inside):
            first -= 1  # a hotel is paid on leaving
        if first < last and self._is_trip(inside, first, last):
            yield first, last
        outside = [sign for sign in run if sign not in inside]
        yield from self.trips_in([sign for sign in outside if sign.day < first])
        yield from self.trips_in([sign for sign in outside if sign.day > last])

    def _days(self, run: Sequence[AwaySign]) -> tuple[int, int]:
        """An event that lasts knows the days better than payments do. Time off may be longer than the trip in it."""
        events = [(sign.day, sign.until, sign.place) for sign in run if sign.until]
        moments = [sign for sign in run if not sign.until]
        if not moments:
            return max(events, key=lambda event: (bool(event[2]), event[1] - event[0]))[:2]
        first, last = fit_days(moments, self._home)
        absences = self._absences_in(first, last)
        # With late posting the signs trail on, and the model of habits places the ends better.
        if len(absences) == 1 and not all(sign.exact for sign in moments):
            held = sum(sign.weight for sign in moments if is_within(sign, absences[0].first, absences[0].last, 0.03))
            if held >= 0.7 * sum(sign.weight for sign in moments if is_within(sign, first, last)):
                first, last = absences[0].first, absences[0].last
        touching = [
            (start, end)
            for start, end, place in events
            if start <= last and end >= first and (place or end - start <= last - first + SHORT_GAP)
        ]
        if not touching:
            return first, min(last, max(self._last, first))
        start, end = min(start for start, _ in touching), max(end for _, end in touching)
        beyond = [sign for sign in moments if is_within(sign, first, last) and not is_within(sign, start, end, 0.03)]
        if sum(sign.weight for sign in beyond) < 1.5:
            return start, end
        return min(start, first), max(end, last)

    def _is_trip(self, signs: Sequence[AwaySign], first: int, last: int) -> bool:
        weights: dict[object, float] = {}
        for sign in signs:
            weights[_source(sign)] = max(sign.weight, weights.get(_source(sign), 0))
        kinds, days = {sign.kind for sign in signs}, {sign.day for sign in signs}
        if len(days) == 1 and len(weights) > 1 and all(sign.is_lodging for sign in signs):
            return False  # several hotels in one day are being booked
        has_lodging = any(sign.is_lodging for sign in signs)
        has_event = any(sign.until for sign in signs)
        has_airport = any(is_within(one, first - 1, last + 1) for one in self._airports)
        expected, seen = self._home.silence(first, last)
        silence = min(FOR_SILENCE, max(AGAINST_HOME_LIFE, 0.3 * (expected - 2.5 * seen)))
        weight = sum(weights.values()) + silence + FOR_LODGING * has_lodging + 0.5 * has_airport
        weight += FOR_RARE_TOWN * self._is_in_a_rare_town(signs, first, last)
        if weight < ENOUGH or (not has_lodging and self._is_routine(signs, first)):
            return False
        if has_lodging or has_event:
            return True
        is_late = not all(sign.exact for sign in signs)
        is_spread = len(days) > 1 and self._absences_in(first, last)
        if is_late and sum(weights.values()) <= A_DAY_OUT and not is_spread:
            return False
        if len(weights) < 3 - (SignKind.JOURNAL in kinds) or (len(days) < 2 and all(sign.exact for sign in signs)):
            return False
        if kinds == {SignKind.NEW_SHOP}:
            return False  # `is_trip_by_habits` judges these
        # Orders from shops abroad can come in a burst too, but life at home goes on meanwhile.
        in_person = sum(not sign.purchase or sign.purchase.presence > 0.7 for sign in signs)
        return in_person >= 2 or silence >= 0.5

    def is_trip_by_habits(self, absence: Absence) -> bool:
        """Habits also break for a spree, for Christmas and for a move."""
        first, last, chance = absence
        signs = [sign for sign in self._signs_between(first, last + LONGEST_DELAY) if is_within(sign, first, last)]
        marked = [sign for sign in signs if sign.weight and sign.kind is not SignKind.NEW_SHOP]
        paid = [one for one in between(self._purchases, first, last + LONGEST_DELAY) if is_within(one, first, last)]
        strange = [one for one in paid if one.other_visits is not None] + [s.purchase for s in marked if s.purchase]
        in_person = {one.shop for one in strange if one.presence >= SEEN_THERE}
        is_christmas = any(date.fromordinal(day).timetuple()[1:3] in CHRISTMAS for day in range(first, last + 1))
        needed = STRANGE_SHOPS * (2 if is_christmas and not marked else 1)
        if first == last or len({one.shop for one in strange}) < needed or len(in_person) < needed - 1:
            return False
        if chance < (SURE_WITH_A_SIGN if marked else SURE_BY_HABITS) or not self._home.resumes(first, last):
            return False
        return any(sign.is_lodging for sign in signs) or not self._is_routine(signs, first)

    def _is_in_a_rare_town(self, signs: Sequence[AwaySign], first: int, last: int) -> bool:
        """Three shops of one town, on two days. A town where firms are registered turns up all year instead."""
        placed = [sign for sign in signs if sign.kind in (SignKind.TOWN, SignKind.FOREIGN)]
        town = next((place for place in main_places(placed)[:1] if place.kind == "town"), None)
        if not town:
            return False
        there = self._signs_at(town, first - DAYS_AROUND, last + DAYS_AROUND)
        during = [sign for sign in there if sign in placed]
        other_weeks = {sign.day // 7 for sign in there if not is_within(sign, first, last)}
        days = {sign.day for sign in during}
        # A day out may be posted over several days, so those count only with life at home at a standstill.
        stayed = len(days) > 1 and (all(sign.exact for sign in during) or not self._home.silence(first, last).seen)
        return stayed and len(set(map(_source, during))) >= 3 and len(other_weeks) <= RARE_WEEKS

    def _absences_in(self, first: int, last: int) -> list[Absence]:
        return [one for one in self._absences if one.first <= last and one.last >= first and one.first < one.last]

    def _signs_at(self, place: Place, first: int, last: int) -> list[AwaySign]:
        signs = self._signs_between(first, last)
        return [sign for sign in signs if sign.place and lies_in(sign.place, place, NEIGHBOURHOOD_KM)]

    def _signs_between(self, first: int, last: int) -> Sequence[AwaySign]:
        start, stop = (bisect_left(self._signs, day, key=lambda sign: sign.day) for day in (first, last + 1))
        return self._signs[start:stop]

    def _is_routine(self, signs: Sequence[AwaySign], day: int) -> bool:
        places = main_places(signs)
        if not places or 4 * sum(bool(sign.place) for sign in signs) < len(signs):
            return False
        first, last = max(self._first, day - DAYS_AROUND), min(self._last, day + DAYS_AROUND)
        weeks = {sign.day // 7 for sign in self._signs_at(places[0], first, last) if sign.weight}
        # A workplace's visits run into each other, so its weeks are counted instead.
        if sum(abs(week - day // 7) > 4 for week in weeks) >= max(8, ROUTINE_SHARE * (last - first) / 7):
            return True
        visits = self._visits(places[0], first, last)
        abroad = self._homes.country and places[0].country != self._homes.country
        often = VISITS_A_YEAR_ABROAD if abroad else VISITS_A_YEAR
        return visits >= max(4, often * (last - first) / 365)

    def _visits(self, place: Place, first: int, last: int) -> int:
        """One shop is no visit, since it may only be registered there."""
        there = self._signs_at(place, first, last)
        visits = [[sign] for sign in there[:1]]
        for before, sign in pairwise(there):
            if sign.day - before.day > SHORT_GAP + 1:
                visits.append([])
            visits[-1].append(sign)
        return sum(
            any(sign.until for sign in visit)
            or (len(set(map(_source, visit))) > 1 and any(not s.purchase or s.purchase.presence == 1 for s in visit))
            for visit in visits
        )


def _source(sign: AwaySign) -> object:
    """Signs from one source count once. Cash and fees have the same name wherever they are."""
    if not sign.purchase:
        return sign.kind, sign.day
    shop = sign.purchase.shop
    return (shop, sign.day) if sign.purchase.payment.category in ("Cash", "Fees") else shop
