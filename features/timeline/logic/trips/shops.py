"""Tells shops apart, and says how well the person knows each."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from features.timeline.logic.trips.pacing import paced
from features.timeline.logic.trips.purchases import Purchase

OCCASION_GAP, HABIT_REACH = 10, 200
"""In days."""
HABIT = 4
"""So many occasions within some months make a shop one of the usual ones."""
CATCH_ALL_SHARE, CATCH_ALL_WORDINGS = 0.1, 20
CARD_SHOPS = 8
"""A number that so many shops share is the card's."""
_BRANCH = re.compile(r"(?<=[A-Za-z] )#?(\d{3,5})(?![\w/.,:*-])")


def tell_shops_apart(purchases: Sequence[Purchase]) -> None:
    """Sets each purchase's `shop` and `branch`."""
    by_merchant = defaultdict(list)
    for one in paced(purchases):
        by_merchant[one.payment.merchant].append(one)
    for merchant, paid in by_merchant.items():
        # A bank's own opening words may have been taken for a merchant's name, and then hide every shop behind them.
        is_large = len(paid) >= CATCH_ALL_SHARE * len(purchases)
        is_catch_all = is_large and len({one.descriptor.words for one in paid}) >= CATCH_ALL_WORDINGS
        for one in paid:
            one.shop = one.descriptor.words if is_catch_all else merchant
    _note_branches([one for one in purchases if one.presence])


def _note_branches(present: Sequence[Purchase]) -> None:
    """A number that hardly ever comes back is a reference, and no branch."""
    numbers = {one: _BRANCH.findall(one.payment.description) for one in paced(present)}
    shops = Counter(number for _, number in {(one.shop, number) for one in paced(present) for number in numbers[one]})
    numbered = defaultdict(list)
    for one in paced(present):
        numbered[one.shop].append((one, next((number for number in numbers[one] if shops[number] < CARD_SHOPS), "")))
    for pairs in numbered.values():
        if 2 * len({branch for _, branch in pairs}) <= len(pairs):
            for one, branch in pairs:
                one.branch = branch


class Occasions:
    """How often each thing comes back. Days that lie close together are one occasion."""

    def __init__(self, purchases: Iterable[Purchase], key: Callable[[Purchase], Hashable]) -> None:
        self._key = key
        self._starts: dict[Hashable, list[int]] = {}
        for one in paced(purchases):
            starts = self._starts.setdefault(key(one), [])
            if not starts or one.day - starts[-1] > OCCASION_GAP:
                starts.append(one.day)

    def around(self, one: Purchase, reach: int = HABIT_REACH) -> int:
        starts = self._starts.get(self._key(one), [])
        return bisect_right(starts, one.day + reach) - bisect_left(starts, one.day - reach)
