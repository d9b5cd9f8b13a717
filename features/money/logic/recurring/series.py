"""A recurring payment, and what follows from its charges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import count, groupby, pairwise
from statistics import mean, median_low

from features.money.logic import categories
from features.money.logic.recurring.schedule import MONTHLY, Cadence, Charge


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
        """What a charge usually is."""
        if not self.charges:
            return self.mark.amount if self.mark else 0
        return round(mean(c.amount for c in self.charges[-6:])) if self.variable else self.charges[-1].amount

    def amount_on(self, due: date) -> int:
        """What the charge that is due then is likely to be."""
        known = (amount for day, amount in self.known_bills if abs(day - due.toordinal()) <= self.cadence.slack)
        return next(known, self.amount)

    @cached_property
    def yearly(self) -> int:
        """A variable bill is averaged over its last year, which takes in the seasons."""
        turns = self.cadence.a_year - len(self.free_months)
        recent = self.charges[-round(turns) :]
        each = sum(charge.amount for charge in recent) / len(recent) if self.variable else self.amount
        return round(each * turns)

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
    def _last_due(self) -> date:
        """When the last charge was due. Weekends move single charges, so several are asked."""
        days = [date.fromordinal(charge.day) for charge in self.charges[-5:]]
        turns = [round((days[-1] - day).days / self.cadence.days) for day in days]
        return median_low(self.cadence.after(day, turn) for day, turn in zip(days, turns, strict=True))

    def due_dates(self, start: date) -> Iterator[date]:
        """Without end, from `start` on."""
        anchor, first = (self.mark.day, 0) if self.mark and not self.charges else (self._last_due, 1)
        skipped = max(first, int((start - anchor).days / self.cadence.days) - 1)
        dates = (self.cadence.after(anchor, turn) for turn in count(skipped))
        return (due for due in dates if due >= start and due.month not in self.free_months)

    @property
    def running(self) -> bool:
        """Whether more charges are to be expected."""
        return self.active and not (self.mark and (self.mark.dismissed or self.mark.cancelled_on))
