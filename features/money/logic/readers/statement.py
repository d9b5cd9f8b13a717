"""What a reader hands back, whatever the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from core.bulk import many_records
from core.files import Skipped


class Row(NamedTuple):
    """`day` is an ordinal and spending is negative. `party` is the text that names the other side."""

    day: int
    amount: int
    currency: str
    description: str
    party: str
    memo: str = ""
    """Further words that may tell the category."""
    kind: str = ""
    """The bank's type of transaction, such as ATM."""
    category: str = ""
    """The bank's own category, or the card network's merchant code."""
    pending: bool = False
    account: str = ""
    """How the file names the row's account, if it does."""
    place: str = ""
    """The shop's town, country or address, where the file has columns for them."""
    paid_in: str = ""
    """The currency at the till, where the file gives it and it is not `currency`."""


class ClosingBalance(NamedTuple):
    """What an account held at the end of a day. A debt is negative."""

    day: int
    amount: int
    currency: str
    account: str = ""


@dataclass(frozen=True)
class Known:
    """What is known beside the file. `answers` were sent with it; `remembered` are an account's, by layout."""

    today: date
    currency: str
    answers: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    country: str | None = None


@dataclass
class Statement:
    layout: str
    rows: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)
    balances: list[ClosingBalance] = field(default_factory=list)
    assumed_currency: str = ""
    """What the rows were taken to be in, if the file does not say."""
    readings: dict[str, str] = field(default_factory=dict)
    """The answers that would give this reading, to remember for the account."""

    def __getstate__(self) -> dict[str, Any]:
        """Plain tuples leave the worker process several times faster than named ones."""
        return vars(self) | {"rows": list(map(tuple, self.rows))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with many_records():
            vars(self).update(state, rows=list(map(Row._make, state["rows"])))
