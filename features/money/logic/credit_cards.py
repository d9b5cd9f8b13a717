"""Which accounts are credit cards, and what to call one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.language.folding import words_of
from features.money.logic.categories import MOVED, TRANSFER
from features.money.logic.merchants import CARD_PAYMENT
from features.money.logic.recurring.schedule import Charge
from features.money.logic.recurring.series import Series
from features.money.logic.sorting.brands import BANK, own_opening
from features.money.logic.transfers import DAYS

if TYPE_CHECKING:
    from features.money.logic.totals import Transactions

ANY_CARD = "credit card"
_SAYS_CARD = re.compile(r"\b(?:(?:credit|barclay|master)?card|visa|amex|american express|mbna)\b")
_SAYS_OTHERWISE = re.compile(r"\b(?:debit|prepaid|gift|savings)\b")
IN_FULL = 0.75
"""A card is paid in full if its payments come to this share of its spending."""


@dataclass(frozen=True)
class CreditCard:
    account: int
    name: str
    currency: str
    payments: Sequence[Charge]
    """Oldest first."""
    spending: Mapping[int, int]
    """By day, less refunds."""
    last_day: int

    def spent(self, after: int, until: int) -> int:
        return sum(self.spending.get(day, 0) for day in range(after + 1, min(until, self.last_day) + 1))

    @property
    def spent_since(self) -> int:
        """Since the last payment."""
        return max(0, self.spent(self.payments[-1].day, self.last_day))

    @property
    def is_paid_in_full(self) -> bool:
        before = sum(amount for day, amount in self.spending.items() if day <= self.payments[-1].day)
        return sum(payment.amount for payment in self.payments) >= IN_FULL * before

    def is_paid_by(self, series: Series) -> bool:
        """Whether one of its latest charges arrived here."""
        if series.incoming or series.kind != "transfer" or series.account == self.account:
            return False
        return any(
            charge.amount == payment.amount and abs(charge.day - payment.day) <= DAYS
            for charge in series.charges[-2:]
            for payment in self.payments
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
    """A card is named as one, or has payments that are worded as a card's."""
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
    payments = [
        Charge(day, amount, row, TRANSFER, "", account)
        for day, amount, row in sorted(paid[["day", "amount", "id"]].to_numpy().tolist())
    ]
    by_day = spent.groupby("day")["amount"].sum()
    spending = dict(zip(by_day.index.tolist(), (-by_day).tolist(), strict=True))
    return CreditCard(account, name, str(rows["currency"].iloc[0]), payments, spending, int(rows["day"].max()))


def called(words: str, cards: Sequence[CreditCard], payments: Sequence[Series]) -> list[CreditCard]:
    """All of them for "credit card". For "amex", those that bear the name or whose bills are paid to it."""
    if words == ANY_CARD or not cards:
        return list(cards)
    if not (issuer := issuer_in(words)):
        return []
    bills = [series for series in payments if series.kind == "transfer" and issuer_in(series.name) == issuer]
    return [card for card in cards if issuer_in(card.name) == issuer or any(map(card.is_paid_by, bills))]
