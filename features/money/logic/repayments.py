"""Finds the regular payments that someone pays back, as an employer may for a gym, or a housemate by half."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_low

from core.language.folding import words_of
from features.money.logic.categories import INCOME, trade_of
from features.money.logic.recurring.series import Repayment, Series

TURNS = 5
"""How many of the latest charges are looked at."""
EARLY_DAYS, PROMPT_DAYS = 3, 7
LEAST_SHARE, MOST_SHARE, STEADY = 0.15, 1.1, 1.3


@dataclass(frozen=True)
class Credit:
    """Money in that is no transfer between the user's accounts."""

    id: int
    day: int
    amount: int
    currency: str
    merchant: int
    payer: str
    category: str
    description: str

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.description)

    @cached_property
    def trade(self) -> str | None:
        return trade_of(self.words)


def earliest_day(payments: Iterable[Series]) -> int | None:
    """From which credits are needed."""
    return min((one.charges[-TURNS:][0].day - EARLY_DAYS for one in payments if one.charges), default=None)


def with_repayments(payments: Sequence[Series], credits: Sequence[Credit]) -> list[Series]:
    """`credits` are oldest first. Each pays back one payment at most, and those that name it are matched first."""
    result, used = list(payments), set[int]()
    payers = {
        place: _possible_payers(series, credits)
        for place, series in enumerate(payments)
        if series.running and series.charges and series.kind in ("subscription", "bill")
    }
    for by_words in (True, False):
        for place, possible in payers.items():
            found = (_repaid_by(payments[place], own, used, by_words) for own in possible)
            if not result[place].repaid and (repaid := next(filter(None, found), None)):
                result[place] = replace(payments[place], repaid=repaid)
    return result


def _possible_payers(series: Series, credits: Sequence[Credit]) -> list[list[Credit]]:
    """The recent credits of a fitting size, of each payer who sent several."""
    charges = series.charges[-TURNS:]
    amounts = [charge.amount for charge in charges]
    least, most = LEAST_SHARE * min(amounts), MOST_SHARE * max(amounts)
    by_payer = defaultdict(list)
    for credit in credits[bisect_left(credits, charges[0].day - EARLY_DAYS, key=lambda one: one.day) :]:
        if least <= credit.amount <= most and credit.currency == series.currency:
            by_payer[credit.merchant].append(credit)
    return [own for own in by_payer.values() if len(own) > 1]


def _repaid_by(series: Series, credits: Sequence[Credit], used: set[int], by_words: bool) -> Repayment | None:
    """One turn may be missed, and the last may be still to come. The credits that are taken are added to `used`."""
    charges = series.charges[-TURNS:]
    shares: dict[Credit, float] = {}
    is_recent = False
    for turn, charge in enumerate(charges):
        first = charge.day - EARLY_DAYS
        for credit in credits:
            if not first <= credit.day < first + series.cadence.days or credit.id in used or credit in shares:
                continue
            if _names(credit, series) if by_words else _mirrors(credit, charge.day, charge.amount):
                shares[credit] = min(1, credit.amount / charge.amount)
                is_recent = turn >= len(charges) - 2
                break
    if not is_recent or len(shares) < max(2 if by_words else 3, len(charges) - 2):
        return None
    amounts = [credit.amount for credit in shares]
    if max(shares.values()) > STEADY * min(shares.values()) and len(set(amounts)) > 1:
        return None  # refunds of other purchases
    used.update(credit.id for credit in shares)
    last = next(reversed(shares))
    each = round(median_low(shares.values()) * series.amount) if series.variable else last.amount
    payer = last.payer if last.merchant != series.merchant else ""
    return Repayment(min(each, series.amount), payer, f"transaction:{last.id}")


def _names(credit: Credit, series: Series) -> bool:
    """By its name or by its trade, as "gym" does."""
    if credit.merchant == series.merchant or set(words_of(series.name)) <= set(credit.words):
        return True
    return credit.category == INCOME and credit.trade == series.category


def _mirrors(credit: Credit, day: int, amount: int) -> bool:
    """The whole charge or half of it. A round sum could be anything, unless it follows promptly."""
    if credit.category != INCOME or not (credit.amount == amount or abs(2 * credit.amount - amount) <= 1):
        return False
    return credit.amount % 100 != 0 or credit.day - day <= PROMPT_DAYS
