"""Turns bank rows into purchases: when each was made, whether in person, and whether in foreign money."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from features.timeline.logic.trips import posting
from features.timeline.logic.trips.descriptors import Descriptor, TravelTrade, read_descriptor, shape_of
from features.timeline.logic.trips.evidence import BankPayment
from features.timeline.logic.trips.gazetteer import Place
from features.timeline.logic.trips.pacing import paced

IN_PERSON = frozenset({"Groceries", "Coffee", "Restaurants", "Takeaway", "Fuel", "Cash", "Transport", "Personal care"})
EITHER_WAY = frozenset({"Other", "Shopping", "Entertainment", "Travel", "Health", "Home", "Pets", "Gym"})
GUESSED = frozenset({"hint", "schedule", "similar", "nearest"})
PERHAPS = 0.6
PAID_AHEAD = (TravelTrade.AGENCY, TravelTrade.FLIGHT, TravelTrade.FARE)
UNNAMED_CURRENCY = "?"


@dataclass(slots=True, eq=False)
class Purchase:
    payment: BankPayment
    descriptor: Descriptor
    day: int
    exact: bool
    """False if `day` is the day of posting."""
    presence: float
    """How surely the person stood at the till, from 0 to 1."""
    shop: int | str = 0
    """The same for all purchases from one business."""
    branch: str = ""
    foreign: str = ""
    """The currency at the till, if it is not the usual one."""
    place: Place | None = None
    fee_for: "Purchase | None" = None
    at_home: float = 0
    """How strongly it shows that the person was at home, from 0 to 1."""
    other_visits: int | None = None
    """Within a year either way. Only for a shop that shows no place and is not a usual one."""

    @property
    def is_lodging(self) -> bool:
        return self.descriptor.trade is TravelTrade.LODGING


def read_purchases(payments: Sequence[BankPayment], descriptors: dict[tuple[str, str], Descriptor]) -> list[Purchase]:
    """In order of their days. `descriptors` keeps what has been read, for the next call."""
    purchases, shape = [], cache(shape_of)
    for payment in paced(payments):
        key = (shape(payment.description), payment.place)
        if (descriptor := descriptors.get(key)) is None:
            descriptor = descriptors[key] = read_descriptor(*key)
        bought = posting.purchase_day(payment.description, payment.day)
        purchases.append(
            Purchase(payment, descriptor, bought or payment.day, bool(bought), _presence(payment, descriptor))
        )
    _trust_days(purchases)
    _note_currencies(purchases)
    return sorted(purchases, key=lambda one: one.day)


def _presence(payment: BankPayment, descriptor: Descriptor) -> float:
    if payment.amount >= 0 or payment.scheduled or descriptor.remote or descriptor.trade in PAID_AHEAD:
        return 0
    if descriptor.is_fee and payment.category != "Cash":
        return 0
    if payment.basis in GUESSED:
        return 1 if descriptor.trade else 0.8 if payment.category in IN_PERSON else PERHAPS
    if payment.category in IN_PERSON or (descriptor.trade and payment.category in EITHER_WAY):
        return 1
    # A purchase whose text names its fee may have been filed under fees.
    return PERHAPS if payment.category in EITHER_WAY or (payment.category == "Fees" and descriptor.foreign) else 0


def _trust_days(purchases: Sequence[Purchase]) -> None:
    """A date in the text that is never at a weekend is the day of posting too."""
    groups = defaultdict(list)
    for one in paced(purchases):
        groups[one.payment.account, one.exact].append(one)
    for (account, dated), group in groups.items():
        shown = [(one.day, one.descriptor.words) for one in group if one.presence]
        if not dated and len(shown) < posting.ENOUGH_ROWS:
            shown += [(one.payment.day, one.descriptor.words) for one in groups.get((account, True), ())]
        exact = not posting.posts_late(shown)
        for one in group:
            one.exact = exact


def _note_currencies(purchases: Sequence[Purchase]) -> None:
    weeks = Counter(currency for currency, _ in {(one.payment.currency, one.day // 7) for one in purchases})
    usual = max(sorted(weeks), key=weeks.__getitem__, default="")
    for one in paced(purchases):
        payment = one.payment
        named = (code for code in (payment.paid_in, *one.descriptor.currencies, payment.currency) if code)
        one.foreign = next((code for code in named if code != usual), UNNAMED_CURRENCY * one.descriptor.foreign)


def between(purchases: Sequence[Purchase], first: int, last: int) -> Sequence[Purchase]:
    start = bisect_left(purchases, first, key=lambda one: one.day)
    return purchases[start : bisect_right(purchases, last, key=lambda one: one.day)]
