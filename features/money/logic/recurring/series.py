"""A recurring payment, and what follows from its charges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import count, groupby, pairwise
from statistics import mean, median_low
from typing import NamedTuple

from features.money.logic import categories
from features.money.logic.recurring.schedule import MONTHLY, Cadence, Charge

FRIDAY = 4
JUMP = 1.25
"""A variable bill has a new level when its latest charges are this far beyond all of the year before."""


@dataclass(frozen=True)
class Mark:
    """What the user said of a payment. `day` and `amount` are those of one charge, by which it is found again."""

    merchant: int
    day: date
    amount: int
    currency: str
    cadence: str
    added: bool = False
    confirmed: bool = False
    dismissed: bool = False
    name: str = ""
    cancelled_on: date | None = None
    settled_on: date | None = None
    """Charges after the cancellation, up to this day, have been dealt with."""
    id: int = 0


class Anchor(NamedTuple):
    """A charge that came on the day that it was due, `turns_back` before the last."""

    day: date
    turns_back: int
    is_early: bool
    """Whether a weekend brings a charge forward, as it mostly does with pay."""


@dataclass(frozen=True)
class Repayment:
    """What comes back of each charge. `payer` is empty if it is not known, and `source` is the record that shows it."""

    amount: int
    payer: str
    source: str


@dataclass(frozen=True)
class Series:
    merchant: int
    name: str
    account: int
    currency: str
    cadence: Cadence
    charges: Sequence[Charge]
    category: str
    incoming: bool = False
    strays: Sequence[Charge] = ()
    """The merchant's charges that belong to no series: duplicates, trials and single purchases."""
    earlier_merchants: tuple[int, ...] = ()
    active: bool = True
    mark: Mark | None = None
    known_bills: Sequence[tuple[int, int]] = ()
    """The day and amount of each charge that a card's own statement foretells."""
    repaid: Repayment | None = None
    """Only the review looks for it."""

    @property
    def id(self) -> str:
        return f"m{self.mark.id}" if self.mark else f"t{self.charges[0].id}"

    @property
    def kind(self) -> str:
        if self.category in categories.MOVED:
            return "transfer"
        if self.incoming:
            return "income"
        bill = self.category in categories.ESSENTIAL | {categories.BILLS, categories.PEOPLE, "Education", "Fees"}
        return "bill" if bill or (self.variable and self.category not in categories.SERVICES) else "subscription"

    @cached_property
    def variable(self) -> bool:
        amounts = [charge.amount for charge in self.charges[-13:]]
        return (
            self.cadence.a_year > 1
            and len(amounts) > 2
            and sum(a != b for a, b in pairwise(amounts)) > 0.5 * len(amounts)
        )

    @cached_property
    def amount(self) -> int:
        """What a charge is. A variable bill is averaged over its last year, which takes in the seasons."""
        if not self.charges:
            return self.mark.amount if self.mark else 0
        return round(mean(self._at_this_level())) if self.variable else self.charges[-1].amount

    def _at_this_level(self) -> list[int]:
        """The amounts of the last year, or those since a jump, as after a move or a new tariff."""
        amounts, year = [charge.amount for charge in self.charges], round(self.turns_a_year)
        for since in range(2, min(year, len(amounts) - year + 1)):
            before, latest = amounts[-since - year : -since], amounts[-since:]
            if min(latest) >= JUMP * max(before) or JUMP * max(latest) <= min(before):
                return latest
        return amounts[-year:]

    def amount_on(self, due: date) -> int:
        """What the charge that is due then is likely to be."""
        known = (amount for day, amount in self.known_bills if abs(day - due.toordinal()) <= self.cadence.slack)
        return next(known, self.amount)

    @property
    def turns_a_year(self) -> float:
        return self.cadence.a_year - len(self.free_months)

    @property
    def yearly(self) -> int:
        return round(self.amount * self.turns_a_year)

    @property
    def own_amount(self) -> int:
        """The part of a charge that nobody pays back."""
        return self.amount - (self.repaid.amount if self.repaid else 0)

    @property
    def own_yearly(self) -> int:
        """What cancelling it would save."""
        return round(self.own_amount * self.turns_a_year)

    @cached_property
    def free_months(self) -> frozenset[int]:
        """The months of the year with nothing to pay, as where a tax is paid in ten instalments."""
        if self.cadence is not MONTHLY or len(self.charges) < 8 or self.incoming:
            return frozenset()
        last, due = self.charges[-1].day, self._last_due
        turns = {round((last - charge.day) / self.cadence.days) for charge in self.charges[-24:]}
        paid = {(due.month - 1 - turn) % 12 + 1 for turn in turns}
        free = frozenset(range(1, 13)) - paid
        if max(turns) < 12:
            return free if self.category == "Taxes" and len(free) == 2 else frozenset()
        # One gap may be chance, so it must come each year or be in the bill of a kind that has them.
        repeated = all(
            sum((due.month - 1 - turn) % 12 + 1 == month for turn in range(max(turns))) > 1 for month in free
        )
        usual = len(free) == 2 and self.category in categories.ESSENTIAL | {"Education"}
        return free if repeated or usual else frozenset()

    @property
    def wait(self) -> float:
        """The days from the last charge to the next that is due."""
        month = self._last_due.month if self.free_months else 0
        turns = next(turn for turn in count(1) if (month + turn - 1) % 12 + 1 not in self.free_months)
        return turns * self.cadence.days

    @cached_property
    def prices(self) -> list[Charge]:
        """The first charge at each price."""
        return [next(same) for _, same in groupby(self.charges, lambda charge: charge.amount)]

    @cached_property
    def _avoids_weekends(self) -> bool:
        weekdays = [date.fromordinal(charge.day).weekday() for charge in self.charges[-12:]]
        return len(weekdays) >= 6 and max(weekdays) <= FRIDAY

    def _on_a_working_day(self, due: date, is_early: bool) -> date:
        if due.weekday() <= FRIDAY or not self._avoids_weekends:
            return due
        return due + timedelta(days=FRIDAY - due.weekday() if is_early else 7 - due.weekday())

    @cached_property
    def _anchor(self) -> Anchor:
        """Weekends and holidays move single charges, so it is the one whose schedule explains most of the others."""
        days = [date.fromordinal(charge.day) for charge in self.charges[-12:]]
        past = [(day, round((days[-1] - day).days / self.cadence.days)) for day in days]
        middle = median_low(self.cadence.after(*one) for one in past[-5:])

        def merit(anchor: Anchor) -> tuple[int, ...]:
            day, back, is_early = anchor
            fits = [self._on_a_working_day(self.cadence.after(day, back - n), is_early) == paid for paid, n in past]
            off = abs((self.cadence.after(day, back) - middle).days)
            # A few charges agree by chance too often to outweigh the middle one.
            return max(2, sum(fits[-6:])), max(4, sum(fits)), -off, is_early == self.incoming, -back

        return max((Anchor(*one, is_early) for one in past[-6:] for is_early in (False, True)), key=merit)

    @property
    def _last_due(self) -> date:
        return self.cadence.after(self._anchor.day, self._anchor.turns_back)

    def due_dates(self, start: date) -> Iterator[date]:
        """The days on which the coming charges are expected. Without end, from `start` on."""
        anchor = Anchor(self.mark.day, -1, False) if self.mark and not self.charges else self._anchor
        skipped = max(anchor.turns_back + 1, int((start - anchor.day).days / self.cadence.days) - 1)
        dates = (self.cadence.after(anchor.day, turn) for turn in count(skipped))
        expected = (self._on_a_working_day(due, anchor.is_early) for due in dates if due.month not in self.free_months)
        return (day for day in expected if day >= start)

    @property
    def running(self) -> bool:
        """Whether more charges are to be expected."""
        return self.active and not (self.mark and (self.mark.dismissed or self.mark.cancelled_on))


def makes_a_payday(amount: int, largest: int) -> bool:
    """Pay must be a fair part of the largest regular income, which interest and repaid expenses are not."""
    return amount >= 0.3 * largest
