"""A trip, and what the user has said of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal


@dataclass(frozen=True)
class TripCost:
    """What was spent in one currency, less refunds. Spending is negative."""

    currency: str
    amount: Decimal


@dataclass(frozen=True)
class Trip:
    start: date
    end: date
    """The last day."""
    name: str
    costs: Sequence[TripCost] = ()
    """The currency with the most payments comes first."""

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    @property
    def link(self) -> str:
        return f"#timeline/trips/{self.start}"


@dataclass(frozen=True)
class SavedTrip:
    """A row of the table `trips`, where its fields are explained."""

    first_day: int
    last_day: int
    dated: bool
    first_claimed: int
    last_claimed: int
    name: str = ""
    dismissed: bool = False
    id: int | None = None


@dataclass(frozen=True)
class PaymentMove:
    """A row of the table `trip_moves`."""

    payment: int
    fingerprint: int | None
    trip: int
    included: bool
