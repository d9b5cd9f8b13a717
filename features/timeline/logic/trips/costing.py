"""Which payments belong to which trip: those made on it, their fees and refunds, and the bookings made beforehand."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import median

from features.timeline.logic.trips.descriptors import TravelTrade
from features.timeline.logic.trips.finding import Findings
from features.timeline.logic.trips.gazetteer import Place, km_between, lies_in
from features.timeline.logic.trips.homes import AWAY_KM
from features.timeline.logic.trips.pacing import paced
from features.timeline.logic.trips.posting import LONGEST_DELAY
from features.timeline.logic.trips.purchases import GUESSED, PAID_AHEAD, PERHAPS, Purchase, between
from features.timeline.logic.trips.signs import AwaySign, SignKind, is_within
from features.timeline.logic.trips.towns import Certainty
from features.timeline.logic.trips.trip import TripCost

BOOKED_AHEAD, FARES_AHEAD, BILLED_AFTER, REFUNDED_WITHIN = 180, 60, 3, 45
"""In days."""
WORTH_FLYING_KM = 300
THREE_DECIMALS = frozenset({"BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"})
CategoryTest = Callable[[str], bool]


@dataclass(eq=False)
class TripBill:
    first: int
    last: int
    signs: Sequence[AwaySign]
    places: Sequence[Place]
    payments: set[Purchase] = field(default_factory=set)


def share_out(findings: Findings, bills: Sequence[TripBill], moves: Mapping[Purchase, tuple[TripBill, bool]]) -> None:
    """Fills in each bill's payments. `moves` says where the user put a payment, or from where they took it."""
    owners = {one: bill for bill in bills for one in _paid_during(findings.purchases, bill)}
    with_lodging = {bill for one, bill in owners.items() if one.is_lodging}
    for one in _bookings(findings.purchases):
        # A flight that is bought on holiday is mostly for that holiday.
        if one not in owners and (bill := _booked_for(one, bills, with_lodging, findings)):
            owners[one] = bill
    _move(owners, moves)
    owners |= {fee: owners[fee.fee_for] for fee in findings.purchases if fee.fee_for and fee.fee_for in owners}
    owners |= dict(_refunds(findings.purchases, owners))
    _move(owners, moves)
    for one, bill in owners.items():
        bill.payments.add(one)


def _move(owners: dict[Purchase, TripBill], moves: Mapping[Purchase, tuple[TripBill, bool]]) -> None:
    for one, (bill, included) in moves.items():
        if included:
            owners[one] = bill
        elif owners.get(one) is bill:
            del owners[one]


def _paid_during(purchases: Sequence[Purchase], bill: TripBill) -> Iterator[Purchase]:
    signs = {sign.purchase: sign for sign in bill.signs if sign.purchase}
    is_marked = any(sign.kind in (SignKind.TOWN, SignKind.FOREIGN) for sign in signs.values())
    for one in between(purchases, bill.first, bill.last + LONGEST_DELAY):
        if one.payment.amount >= 0 or one.payment.scheduled or one.fee_for:
            continue
        if sign := signs.get(one):
            belongs = bool(sign.weight) or one.presence == 1
        elif one.at_home:
            # A chain or a cash machine with no town is wherever the person is.
            belongs = not one.place and one.at_home < 0.5 and is_within(one, bill.first + 1, bill.last - 1, 0.8)
        elif one.is_lodging or one.descriptor.trade is TravelTrade.AIRPORT:
            belongs = is_within(one, bill.first, bill.last + BILLED_AFTER * one.is_lodging)
        else:
            travels = one.descriptor.trade in PAID_AHEAD or one.payment.category in ("Travel", "Transport")
            # Where a trip's payments show their town or currency, a shop that shows neither is probably online.
            belongs = (travels or one.presence > PERHAPS * is_marked) and is_within(one, bill.first, bill.last, 0.5)
        if belongs:
            yield one


def _bookings(purchases: Sequence[Purchase]) -> Iterator[Purchase]:
    fares = defaultdict(list)
    for one in paced(purchases):
        payment, trade = one.payment, one.descriptor.trade
        if payment.amount >= 0 or payment.scheduled or one.at_home or one.descriptor.is_fee:
            continue
        if trade is TravelTrade.FARE:
            fares[one.shop].append(one)
        elif trade in (TravelTrade.AGENCY, TravelTrade.FLIGHT, TravelTrade.LODGING) or (
            payment.category == "Travel" and not trade and payment.basis not in GUESSED
        ):
            yield one
    for paid in fares.values():
        # A commuter's tickets are no bookings, but one that costs far more than they do may be.
        is_commute = len(paid) > max(8, (paid[-1].day - paid[0].day) / 30)
        usual = median(-one.payment.amount for one in paid)
        yield from (one for one in paid if not is_commute or -one.payment.amount > 3 * usual)


def _booked_for(one: Purchase, bills: Sequence[TripBill], lodged: set[TripBill], findings: Findings) -> TripBill | None:
    """The trip to the place that it names, or else the next one that needs such a booking."""
    trade = one.descriptor.trade
    reach = FARES_AHEAD if trade is TravelTrade.FARE else BOOKED_AHEAD
    coming = [bill for bill in bills if one.day - LONGEST_DELAY * (not one.exact) <= bill.first <= one.day + reach]
    if one.is_lodging and one.place:
        named = (bill for bill in coming if any(lies_in(one.place, place, AWAY_KM) for place in bill.places))
        if bill := next(named, None):
            return bill
        if findings.homes.certainty(one) >= Certainty.LIKELY:
            return None
    if trade is TravelTrade.FLIGHT:
        coming = [bill for bill in coming if _is_far(bill, findings)]
    elif trade is not TravelTrade.FARE:
        coming = [bill for bill in coming if bill not in lodged]
    return next(iter(coming), None)


def _is_far(bill: TripBill, findings: Findings) -> bool:
    home = findings.homes.towns(bill.first)
    if home and bill.places:
        return any(km_between(home[0], place) > WORTH_FLYING_KM for place in bill.places)
    is_abroad = any(place.country != findings.homes.country for place in bill.places)
    return is_abroad or any(sign.kind is SignKind.FOREIGN for sign in bill.signs) or bill.last - bill.first > 3


def _refunds(purchases: Sequence[Purchase], owners: Mapping[Purchase, TripBill]) -> Iterator[tuple[Purchase, TripBill]]:
    """Money back from a firm that was last paid for a trip."""
    latest: dict[int | str, Purchase] = {}
    for one in paced(purchases):
        if one.payment.amount < 0:
            latest[one.shop] = one
            continue
        paid = latest.get(one.shop)
        bill = owners.get(paid) if paid and one.payment.amount <= -paid.payment.amount else None
        if bill and one.day <= bill.last + REFUNDED_WITHIN:
            yield one, bill


def parts_of(one: Purchase) -> Sequence[tuple[str, int]]:
    """A category and an amount for each part of a payment."""
    return [(one.payment.category, one.payment.amount)] if one.payment.parts is None else one.payment.parts


def as_decimal(minor: int, currency: str) -> Decimal:
    return Decimal(minor).scaleb(-3 if currency in THREE_DECIMALS else -2)


def costs_of(payments: Sequence[Purchase], counts: CategoryTest = lambda _: True) -> list[TripCost]:
    """One for each currency, that with the most payments first."""
    amounts = defaultdict[str, list[int]](list)
    for one in payments:
        amounts[one.payment.currency] += [amount for category, amount in parts_of(one) if counts(category)]
    ranked = sorted(amounts.items(), key=lambda pair: -len(pair[1]))
    return [TripCost(currency, as_decimal(sum(parts), currency)) for currency, parts in ranked if parts]


def costs_by_category(payments: Sequence[Purchase]) -> list[tuple[str, TripCost]]:
    """The dearest first, within each currency."""
    sums = Counter[tuple[str, str]]()
    for one in payments:
        for category, amount in parts_of(one):
            sums[one.payment.currency, category] += amount
    order = [cost.currency for cost in costs_of(payments)]
    ranked = sorted(sums.items(), key=lambda pair: (order.index(pair[0][0]), pair[1]))
    return [(category, TripCost(currency, as_decimal(amount, currency))) for (currency, category), amount in ranked]
