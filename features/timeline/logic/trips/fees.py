"""Ties each foreign fee to the purchase that caused it, which is often all that shows that purchase to be foreign."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from features.timeline.logic.trips.pacing import paced
from features.timeline.logic.trips.purchases import UNNAMED_CURRENCY, Purchase

RATES = sorted((*range(50, 405, 5), 99, 149, 199, 299))
"""In hundredths of a per cent."""
DAYS_BEFORE = (0, 1, 2, 3, 4, -1)


def tie_fees(purchases: Sequence[Purchase]) -> None:
    """A bank's rate is the one that explains the most of its fees."""
    fees = [one for one in purchases if one.descriptor.is_fee and not one.presence and one.payment.amount < 0]
    by_day = defaultdict(list)
    for one in purchases if fees else ():
        if one.payment.amount < 0 and (one.presence or not one.descriptor.is_fee):
            by_day[one.payment.account, one.payment.day].append(one)

    def near(fee: Purchase) -> Iterator[Purchase]:
        for back in DAYS_BEFORE:
            yield from by_day.get((fee.payment.account, fee.payment.day - back), ())

    options = {fee: [(one, rate) for one in near(fee) for rate in _rates(fee, one)] for fee in paced(fees)}
    votes = Counter((fee.payment.account, rate) for fee in fees for rate in {rate for _, rate in options[fee]})
    most: dict[int, int] = {}
    for (account, _), count in votes.most_common():
        most.setdefault(account, count)
    taken = set()
    for fee in fees:
        account = fee.payment.account
        fitting = [
            (one, votes[account, rate])
            for one, rate in options[fee]
            if one not in taken and votes[account, rate] >= max(2, 0.4 * most[account])
        ]
        if fitting:
            fee.fee_for = max(fitting, key=lambda pair: (bool(pair[0].foreign), pair[1]))[0]
            taken.add(fee.fee_for)
    _tie_flat_fees(fees, by_day)
    for fee in fees:
        if cause := fee.fee_for:
            cause.foreign = cause.foreign or fee.foreign or UNNAMED_CURRENCY


def _rates(fee: Purchase, purchase: Purchase) -> list[int]:
    """Those that give the fee to the cent, whether it was taken of the price or is part of what was charged."""
    charged, price = -fee.payment.amount, -purchase.payment.amount
    if not 0.004 * price <= charged <= 0.045 * price + 1:
        return []
    lowest, highest = ((charged + cent) * 10_000 / price for cent in (-1, 1))
    return RATES[bisect_right(RATES, lowest) : bisect_left(RATES, highest)]


def _tie_flat_fees(fees: Sequence[Purchase], by_day: dict[tuple[int, int], list[Purchase]]) -> None:
    """A flat fee goes with the nearest row of its day that is known to be foreign, or that drew cash."""
    causes = {fee.fee_for for fee in fees}
    for fee in fees:
        if not fee.fee_for:
            same_day = by_day.get((fee.payment.account, fee.payment.day), [])
            for_cash = any(word in fee.payment.description.lower() for word in ("cash", "atm"))
            likely = [
                one for one in same_day if one in causes or one.foreign or (for_cash and one.payment.category == "Cash")
            ]
            fee.fee_for = min(likely, key=lambda one: abs(one.payment.id - fee.payment.id), default=None)
