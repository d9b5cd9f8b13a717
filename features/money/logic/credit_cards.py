"""Which accounts are credit cards, what to call one, and what its next bill will be."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from core.language.folding import words_of
from features.money.logic.categories import MOVED
from features.money.logic.merchants import CARD_PAYMENT
from features.money.logic.recurring.series import Series
from features.money.logic.sorting.brands import BANK, own_opening
from features.money.logic.transfers import DAYS

if TYPE_CHECKING:
    from features.money.logic.totals import Transactions

ANY_CARD = "credit card"
_SAYS_CARD = re.compile(r"\b(?:(?:credit|barclay|master)?card|visa|amex|american express|mbna)\b")
_SAYS_OTHERWISE = re.compile(r"\b(?:debit|prepaid|gift|savings)\b")
CLOSING_DAYS = 7
"""A bill is drawn up at least this long before it is paid, so a statement may stop that much short of it."""
IN_FULL = 0.75
"""A card is paid in full if its payments come to this share of its spending."""


@dataclass(frozen=True)
class CreditCard:
    account: int
    name: str
    payments: Sequence[tuple[int, int]]
    """The day and amount of each, oldest first."""
    spent_since: int
    """Since the last payment, less refunds."""
    last_day: int
    is_paid_in_full: bool

    def is_paid_by(self, series: Series) -> bool:
        """Whether one of its latest charges arrived here."""
        if series.incoming or series.kind != "transfer" or series.account == self.account:
            return False
        return any(
            charge.amount == amount and abs(charge.day - day) <= DAYS
            for charge in series.charges[-2:]
            for day, amount in self.payments
        )


def says_card(name: str) -> bool:
    words = " ".join(words_of(name))
    return bool(_SAYS_CARD.search(words)) and not _SAYS_OTHERWISE.search(words)


def issuer_in(text: str) -> str:
    """The bank that a text names, or nothing."""
    words = words_of(re.sub(r"[\d_]+", " ", text))
    brands = (own_opening(words[start:]) for start in range(len(words)))
    return next((brand.name for brand in brands if brand and brand.category == BANK), "")


def name_for_file(file_name: str, has_card_payment: bool) -> str:
    """As "American Express card", "Credit card" or "Monzo". Nothing if the file shows neither a bank nor a card."""
    issuer = issuer_in(file_name)
    if not has_card_payment and not says_card(re.sub(r"[\d_]+", " ", file_name)):
        return issuer
    if not issuer:
        return ANY_CARD.capitalize()
    return issuer if issuer.lower().endswith("card") else f"{issuer} card"


def find_cards(table: "Transactions", accounts: Mapping[int, str], merchants: Mapping[int, str]) -> list[CreditCard]:
    """A card is named as one, or thanks its holder for a payment."""
    thanks = table["merchant"].isin([key for key, name in merchants.items() if name == CARD_PAYMENT.name])
    thanking = set(table["account"][thanks & (table["amount"] > 0)].tolist())
    return [
        _card(account, name, rows)
        for account, name in accounts.items()
        if (account in thanking or says_card(name)) and len(rows := table[table["account"] == account])
    ]


def _card(account: int, name: str, rows: "Transactions") -> CreditCard:
    is_payment = rows["category"].isin(MOVED) & (rows["amount"] > 0)
    paid, spent = rows[is_payment], rows[~is_payment]
    payments = sorted(zip(paid["day"].tolist(), paid["amount"].tolist(), strict=True))
    is_since = spent["day"] > (payments[-1][0] if payments else 0)
    before, since = -int(spent["amount"][~is_since].sum()), -int(spent["amount"][is_since].sum())
    is_paid_in_full = int(paid["amount"].sum()) >= IN_FULL * before
    return CreditCard(account, name, payments, max(0, since), int(rows["day"].max()), is_paid_in_full)


def called(words: str, cards: Sequence[CreditCard], payments: Sequence[Series]) -> list[CreditCard]:
    """All of them for "credit card". For "amex", those that bear the name or whose bills are paid to it."""
    if words == ANY_CARD or not cards:
        return list(cards)
    if not (issuer := issuer_in(words)):
        return []
    bills = [series for series in payments if series.kind == "transfer" and issuer_in(series.name) == issuer]
    return [card for card in cards if issuer_in(card.name) == issuer or any(map(card.is_paid_by, bills))]


def with_next_bill(series: Series, cards: Sequence[CreditCard]) -> Series:
    """A card's next bill is what has gone on it since its last payment, and the usual for days that no statement shows.

    A fixed or part payment does not follow the spending, and is left as it is.
    """
    card = next((one for one in cards if one.is_paid_by(series)), None)
    if not card or not card.is_paid_in_full or not series.variable:
        return series
    due = next(series.due_dates(date.fromordinal(card.payments[-1][0] + DAYS + 1))).toordinal()
    unseen = max(0, due - CLOSING_DAYS - card.last_day) / series.cadence.days
    bill = card.spent_since + round(series.amount * min(1, unseen))
    return replace(series, known_bills=(card.payments[-1], (due, bill)))
