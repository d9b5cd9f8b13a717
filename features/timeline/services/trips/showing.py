"""Trips as the page and programs read them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from core import wording
from features.shared.context import Context
from features.timeline.logic.trips import costing
from features.timeline.logic.trips.assembling import FullTrip
from features.timeline.logic.trips.gazetteer import Place
from features.timeline.logic.trips.purchases import Purchase, between
from features.timeline.logic.trips.signs import SignKind
from features.timeline.logic.trips.trip import TripCost
from features.timeline.services.trips.finding import findings
from features.timeline.services.trips.listing import all_trips

OFFERED, DAYS_AROUND = 60, 4
REASONS = {
    SignKind.TOWN: ("payment far from home", "payments far from home"),
    SignKind.FOREIGN: ("payment in foreign money", "payments in foreign money"),
    SignKind.LODGING: ("payment for lodging", "payments for lodging"),
    SignKind.NEW_SHOP: ("payment at a place seen at no other time", "payments at places seen at no other time"),
    SignKind.CALENDAR: ("event in the calendar", "events in the calendar"),
    SignKind.JOURNAL: ("mention in the journal", "mentions in the journal"),
}


@dataclass(frozen=True)
class CategoryCost:
    category: str
    currency: str
    amount: Decimal


@dataclass(frozen=True)
class TripPlace:
    name: str
    country: str


@dataclass(frozen=True)
class TripSummary:
    start: date
    end: date
    name: str
    cost: Decimal
    """In `currency`, and negative, as all spending is. `costs` has the other currencies too."""
    currency: str
    costs: Sequence[TripCost]
    days: int
    categories: Sequence[CategoryCost]
    places: Sequence[TripPlace]
    countries: Sequence[TripPlace]
    home: TripPlace | None
    km_from_home: int | None


@dataclass(frozen=True)
class TripPayment:
    id: int
    date: date
    merchant: str
    category: str
    amount: Decimal
    currency: str
    town: str
    booked: bool
    """Whether it was paid before the trip."""


@dataclass(frozen=True)
class TripDetail(TripSummary):
    payments: Sequence[TripPayment]
    booked: Sequence[TripCost]
    reasons: Sequence[str]
    neighbours: Sequence[TripSummary]
    """The trips before and after, with which it can be merged."""


def summary(context: Context, one: FullTrip) -> TripSummary:
    trip, far = one.trip, one.km_from_home
    main = trip.costs[0] if trip.costs else TripCost(context.profile.currency, Decimal("0.00"))
    by_category = [
        CategoryCost(name, cost.currency, cost.amount) for name, cost in costing.costs_by_category(one.payments)
    ]
    return TripSummary(
        start=trip.start,
        end=trip.end,
        name=trip.name,
        cost=main.amount,
        currency=main.currency,
        costs=trip.costs,
        days=trip.days,
        categories=by_category,
        places=[_place(place) for place in one.places],
        countries=[_place(place) for place in one.countries],
        home=_place(one.home) if one.home else None,
        km_from_home=None if far is None else round(far),
    )


def _place(place: Place) -> TripPlace:
    return TripPlace(place.name, place.country)


def detail(context: Context, one: FullTrip) -> TripDetail:
    trips = all_trips(context)
    before = [other for other in trips if other.trip.end < one.trip.start][-1:]
    after = [other for other in trips if other.trip.start > one.trip.end][:1]
    counts = Counter(sign.kind for sign in one.signs if sign.weight)
    return TripDetail(
        **vars(summary(context, one)),
        payments=[_payment(paid, one, is_part=True) for paid in one.payments],
        booked=costing.costs_of([paid for paid in one.payments if paid.day < one.saved.first_day]),
        reasons=[wording.count(count, *REASONS[kind]) for kind, count in counts.most_common()],
        neighbours=[summary(context, other) for other in (*before, *after)],
    )


def other_payments(context: Context, one: FullTrip, words: str) -> list[TripPayment]:
    """What could be moved into a trip: the payments around it, or those of the year before that hold the words."""
    first, last, own = one.saved.first_day, one.saved.last_day, set(one.payments)
    purchases = findings(context).purchases

    def fitting() -> Iterator[Purchase]:
        for paid in between(purchases, first - 366, last + 92):
            if words:
                fits = words.casefold() in f"{paid.payment.name} {paid.payment.description}".casefold()
            else:
                is_travel = paid.payment.category == "Travel" and first - costing.BOOKED_AHEAD <= paid.day <= last
                fits = is_travel or first - DAYS_AROUND <= paid.day <= last + DAYS_AROUND
            if fits and paid not in own:
                yield paid

    nearest = sorted(fitting(), key=lambda paid: max(first - paid.day, paid.day - last, 0))[:OFFERED]
    return [_payment(paid, one, is_part=False) for paid in sorted(nearest, key=lambda paid: paid.day)]


def _payment(paid: Purchase, one: FullTrip, is_part: bool) -> TripPayment:
    payment, day = paid.payment, (paid.fee_for or paid).day
    if is_part and not paid.exact and payment.amount < 0:
        day = min(day, one.saved.last_day)  # the bank posted it after the return
    placed = next((sign.place for sign in one.signs if sign.purchase is paid), None)
    amount = costing.as_decimal(sum(amount for _, amount in costing.parts_of(paid)), payment.currency)
    town = placed.name if placed and placed.kind == "town" else ""
    booked = is_part and day < one.saved.first_day
    return TripPayment(
        payment.id, date.fromordinal(day), payment.name, payment.category, amount, payment.currency, town, booked
    )
