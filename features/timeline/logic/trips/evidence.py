"""What trips are found in. Days are ordinals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from features.timeline.logic.trips.gazetteer import Place


class BankPayment(NamedTuple):
    """Spending, or a refund. `amount` is in minor units, and negative for spending."""

    id: int
    account: int
    day: int
    amount: int
    currency: str
    description: str
    merchant: int = 0
    name: str = ""
    category: str = "Other"
    basis: str = ""
    """What gave it its category."""
    place: str = ""
    """The town, country or address, where the bank's file has columns for them."""
    paid_in: str = ""
    """The currency at the till, where the file has a column for it."""
    fingerprint: int | None = None
    scheduled: bool = False
    """Whether it is a charge of a bill or subscription."""
    parts: Sequence[tuple[str, int]] | None = None
    """The category and amount of each part, if the user has split it."""


class DiaryEvent(NamedTuple):
    id: int
    first: int
    last: int
    title: str
    place: str = ""


class DiaryEntry(NamedTuple):
    id: int
    day: int
    text: str


class PlaceMention(NamedTuple):
    """An entry says that its writer is in a place of this name."""

    entry: int
    day: int
    candidates: Sequence[Place]


@dataclass(frozen=True)
class TripEvidence:
    today: int
    payments: Sequence[BankPayment] = ()
    events: Sequence[DiaryEvent] = ()
    mentions: Sequence[PlaceMention] = ()
    country: str | None = None
    """From the profile. The payments overrule it."""
