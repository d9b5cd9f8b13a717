"""Lays what the user has said over the trips that were found."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from features.timeline.logic.trips import costing, naming
from features.timeline.logic.trips.costing import TripBill
from features.timeline.logic.trips.finding import Findings
from features.timeline.logic.trips.gazetteer import Place, km_between, places_named
from features.timeline.logic.trips.judging import LONGEST_TRIP
from features.timeline.logic.trips.posting import LONGEST_DELAY
from features.timeline.logic.trips.purchases import Purchase
from features.timeline.logic.trips.signs import AwaySign, is_within
from features.timeline.logic.trips.trip import PaymentMove, SavedTrip, Trip


@dataclass(frozen=True, eq=False)
class FullTrip:
    trip: Trip
    saved: SavedTrip
    """As it is stored, with today's days. It has no id until the user first changes it."""
    places: Sequence[Place]
    countries: Sequence[Place]
    home: Place | None
    signs: Sequence[AwaySign]
    payments: Sequence[Purchase]

    @property
    def km_from_home(self) -> float | None:
        return max((km_between(self.home, place) for place in self.places), default=None) if self.home else None


def assemble(findings: Findings, saved: Sequence[SavedTrip], moves: Sequence[PaymentMove]) -> list[FullTrip]:
    """Oldest first, with the dismissed ones. Those still take their bookings, which would otherwise go to the next."""
    bills = {}
    for one in sorted(_merged(findings.spans, saved), key=lambda one: one.first_day):
        signs = _signs_of(findings.signs, one.first_day, one.last_day)
        places = naming.main_places(signs) or (places_named(one.name)[:1] if one.name else [])
        bills[one] = TripBill(one.first_day, one.last_day, signs, places)
    by_id = {one.id: bill for one, bill in bills.items()}
    moved = {one: (by_id[move.trip], move.included) for one, move in _moved(findings.purchases, moves)}
    dismissed_first = sorted(bills, key=lambda one: (one.first_day, one.dismissed))
    kept = [one for one in dismissed_first if not one.dismissed]
    taking = [one for one in dismissed_first if not one.dismissed or not any(_touch(one, other) for other in kept)]
    costing.share_out(findings, [bills[one] for one in taking], moved)
    return [_full(one, bill, findings) for one, bill in bills.items()]


def _touch(one: SavedTrip, other: SavedTrip) -> bool:
    return one.first_day <= other.last_day and other.first_day <= one.last_day


def _merged(found: Sequence[tuple[int, int]], saved: Sequence[SavedTrip]) -> Iterator[SavedTrip]:
    def claims(one: SavedTrip, span: tuple[int, int]) -> bool:
        return span[0] <= one.last_claimed and one.first_claimed <= span[1]

    yield from (SavedTrip(*span, False, *span) for span in found if not any(claims(one, span) for one in saved))
    for one in saved:
        own = [span for span in found if claims(one, span)]
        is_shared = any(claims(other, span) for span in own for other in saved if other is not one)
        follows = own and not one.dated and not is_shared
        yield replace(one, first_day=own[0][0], last_day=own[-1][1]) if follows else one


def _signs_of(signs: Sequence[AwaySign], first: int, last: int) -> list[AwaySign]:
    start = bisect_left(signs, first - LONGEST_TRIP, key=lambda sign: sign.day)
    stop = bisect_right(signs, last + LONGEST_DELAY, key=lambda sign: sign.day)
    return [sign for sign in signs[start:stop] if is_within(sign, first, last, 0.03)]


def _moved(purchases: Sequence[Purchase], moves: Sequence[PaymentMove]) -> Iterator[tuple[Purchase, PaymentMove]]:
    if not moves:
        return
    by_id, lost = {move.payment: move for move in moves}, {}
    present = {one.payment.id: one for one in purchases if one.payment.id in by_id}
    for move in moves:
        if move.payment not in present and move.fingerprint is not None:
            lost[move.fingerprint] = move
    for one in purchases if lost else ():
        if one.payment.id not in present and one.payment.fingerprint in lost:
            yield one, lost.pop(one.payment.fingerprint)
    yield from ((one, by_id[key]) for key, one in present.items())


def _full(saved: SavedTrip, bill: TripBill, findings: Findings) -> FullTrip:
    payments = sorted(bill.payments, key=lambda one: (one.day, one.payment.id))
    countries = naming.countries_of(bill.places, bill.signs)
    name = saved.name or naming.name_of(bill.places, bill.signs, bill.first, findings.homes.country)
    trip = Trip(date.fromordinal(bill.first), date.fromordinal(bill.last), name, costing.costs_of(payments))
    home = next(iter(findings.homes.towns(bill.first)), None)
    return FullTrip(trip, saved, bill.places, countries, home, bill.signs, payments)
