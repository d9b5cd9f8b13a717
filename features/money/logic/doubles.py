"""Finds payments that may have been taken twice."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

APART_DAYS, REFUND_DAYS = 3, 60
HABIT = 3
"""With this many other payments of the same sum, as for a fare or a coffee, two close together are no sign."""


class Payment(NamedTuple):
    """A refund has a negative `amount`."""

    day: int
    id: int
    merchant: int
    currency: str
    amount: int


class DoubleCharge(NamedTuple):
    first: Payment
    second: Payment
    refunded: bool


def find(payments: Iterable[Payment], scheduled: Collection[int]) -> list[DoubleCharge]:
    """Newest first. `scheduled` has the ids of recurring charges, which make no habit."""
    alike = defaultdict(list)
    for payment in sorted(payments):
        alike[payment.merchant, payment.currency, payment.amount].append(payment)
    found = []
    for (merchant, currency, amount), same in alike.items():
        if amount <= 0 or len(same) < 2:
            continue
        is_habit = sum(payment.id not in scheduled for payment in same) - 2 >= HABIT
        refunds = [refund.day for refund in alike.get((merchant, currency, -amount), ())]
        for first, second in pairwise(same):
            in_schedule = (first.id in scheduled) + (second.id in scheduled)
            if second.day - first.day <= APART_DAYS and in_schedule < 2 and not is_habit:
                refunded = any(0 <= day - second.day <= REFUND_DAYS for day in refunds)
                found.append(DoubleCharge(first, second, refunded))
    return sorted(found, key=lambda one: -one.second.day)
