"""The bills of credit cards: which regular payments they are, and what the next ones will be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice, pairwise

from dateutil.relativedelta import relativedelta

from features.money.logic.categories import TRANSFER
from features.money.logic.credit_cards import ANY_CARD, CreditCard, called, issuer_in, says_card
from features.money.logic.recurring import gather
from features.money.logic.recurring.schedule import MONTHLY
from features.money.logic.recurring.series import Series
from features.money.logic.transfers import DAYS

CLOSING_DAYS = 7
"""A bill is drawn up at least this long before it is paid, so a statement may stop that much short of it."""
FEWEST_BILLS, MOST_BILLS = 3, 8
"""How many past bills the closing day is learned from."""
NEAR_ENOUGH = 0.15
"""The share by which those bills may differ from the spending, since a purchase can post after the closing day."""


def with_next_bills(series: Series, cards: Sequence[CreditCard]) -> Series:
    """A bill is what went on the card in its month, and the usual for days that no statement shows.

    A fixed or part payment does not follow the spending, and is left as it is.
    """
    card = next((one for one in cards if one.is_paid_by(series)), None)
    return _foretold(series, card) if card else series


def _foretold(series: Series, card: CreditCard) -> Series:
    if not card.is_paid_in_full or not series.variable:
        return series
    paid_on = card.payments[-1].day
    dues = [due.toordinal() for due in islice(series.due_dates(date.fromordinal(paid_on + DAYS + 1)), 2)]
    if series.cadence is MONTHLY and (closing := _closing_day(card)):
        closes = [_close_before(day, closing) for day in (paid_on, *dues)]
        months = [(after, until, until) for after, until in pairwise(closes)]
    else:
        months = [(paid_on, card.last_day, dues[0] - CLOSING_DAYS)]
    bills = [(paid_on, card.payments[-1].amount)]
    for due, (after, until, close) in zip(dues, months, strict=False):
        unseen = min(1, max(0, close - card.last_day) / series.cadence.days)
        bills.append((due, max(0, card.spent(after, until) + round(series.amount * unseen))))
    return replace(series, known_bills=bills)


def _close_before(paid_on: int, closing_day: int) -> int:
    """The day on which the bill that was paid then was drawn up."""
    latest = date.fromordinal(paid_on - CLOSING_DAYS)
    close = latest + relativedelta(day=closing_day)
    return (close if close <= latest else latest + relativedelta(months=-1, day=closing_day)).toordinal()


def _closing_day(card: CreditCard) -> int | None:
    """The day of the month that best cuts the spending into the past bills, if that beats cutting at each payment."""
    payments = card.payments[-MOST_BILLS - 1 :]
    days, bills = [one.day for one in payments], [one.amount for one in payments[1:]]
    if len(bills) < FEWEST_BILLS:
        return None

    def error(cuts: Sequence[int]) -> int:
        return sum(abs(bill - card.spent(*month)) for bill, month in zip(bills, pairwise(cuts), strict=True))

    errors = {closing: error([_close_before(day, closing) for day in days]) for closing in range(1, 32)}
    best = min(errors, key=errors.__getitem__)
    return best if errors[best] < min(error(days), NEAR_ENOUGH * sum(bills)) else None


def find_bills(payments: Sequence[Series], cards: Sequence[CreditCard]) -> list[Series]:
    """The regular payments to cards."""
    transfers = [series for series in payments if series.category == TRANSFER and not series.incoming]
    bills = [one for one in transfers if says_card(one.name) or any(card.is_paid_by(one) for card in cards)]
    for card in cards:
        if not any(map(card.is_paid_by, bills)):
            bills += _from_own_statement(card)
    return [series for series in bills if not (series.mark and series.mark.dismissed)]


def _from_own_statement(card: CreditCard) -> Iterator[Series]:
    """For a card that is paid from an account with no statements."""
    found = gather.series_of(0, card.name, card.currency, False, list(card.payments))
    for series in gather.joined(found, {card.account: card.last_day}):
        yield _foretold(series, card)


def bills_called(words: str, bills: Sequence[Series], cards: Sequence[CreditCard]) -> list[Series]:
    """All of them for "credit card bill", and for "amex" those of that issuer."""
    if words == f"{ANY_CARD} bill":
        return list(bills)
    if not (issuer := issuer_in(words)):
        return []
    named = called(words, cards, bills)
    return [one for one in bills if issuer_in(one.name) == issuer or any(card.is_paid_by(one) for card in named)]
