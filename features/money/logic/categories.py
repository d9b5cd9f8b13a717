"""Categories, and the trade words that point to each."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from features.money.logic.sorting.brands import BANK, Brand, own_opening
from features.money.logic.sorting.phrases import PhraseHit, PhraseTable, data_file, word_set

INCOME, TRANSFER, OTHER, PEOPLE, RENT, CASH, GYM = "Income", "Transfer", "Other", "People", "Rent", "Cash", "Gym"
BILLS, SUBSCRIPTIONS, SAVINGS, FEES, LOANS = "Bills", "Subscriptions", "Savings", "Fees", "Loans"
INTEREST, TAXES = "Interest", "Taxes"
"""No category: it is income one way and a fee the other."""
MOVED = (TRANSFER, SAVINGS)
"""The money is still the user's own."""
NOT_SPENDING = (INCOME, *MOVED)
ESSENTIAL = frozenset({RENT, LOANS, "Insurance", "Utilities", "Phone and internet", TAXES})
"""LifeOS never advises cancelling these."""
SIMILAR = frozenset({"Streaming", "Music", "Cloud storage", "News", GYM})
"""Two services in one of these do much the same job."""
SERVICES = SIMILAR | {"Software", SUBSCRIPTIONS}
MEALS = frozenset({"Coffee", "Restaurants", "Takeaway"})
HABITS = MEALS | {"Fuel", "Personal care", CASH}
"""However regular, these are visits and not contracts."""
SHOPS = frozenset({"Groceries", "Shopping", "Transport", "Travel", "Entertainment"})


class Basis(StrEnum):
    """What gave a row its category."""

    NONE = ""
    USER = "user"
    PAIR = "pair"
    BANK = "bank"
    BRAND = "brand"
    WORDS = "words"
    HINT = "hint"
    SCHEDULE = "schedule"
    SIMILAR = "similar"
    NEAREST = "nearest"


GUESSES = frozenset({Basis.HINT, Basis.SCHEDULE, Basis.SIMILAR, Basis.NEAREST})


def all_categories() -> list[str]:
    return sorted({*data_file("trades.toml"), *SERVICES, *NOT_SPENDING, CASH, BILLS, OTHER})


@cache
def trade_table() -> PhraseTable:
    return PhraseTable(data_file("trades.toml"))


@cache
def movement_table() -> PhraseTable:
    return PhraseTable(data_file("wordings.toml")["movements"])


def trades_in(words: Sequence[str]) -> list[PhraseHit]:
    """The trade words, such as "pizza", in order. "Water Lane" and "internet banking" hold none."""
    return [
        hit
        for hit in trade_table().find(words)
        if (following := " ".join(words[hit.stop : hit.stop + 1])) not in word_set("street")
        and not (words[hit.stop - 1] in word_set("channel") and following in word_set("service"))
    ]


def best_trade(hits: Sequence[PhraseHit]) -> PhraseHit | None:
    """A name ends in its trade ("Garden Pizza"), but loans, insurance and taxes are named after what they are for."""
    if len(hits) < 2:
        return hits[0] if hits else None
    if hits[-1].label == "Shopping" and hits[-2].label in (GYM, "Entertainment"):
        return hits[-1]._replace(weak=False)  # a golf shop sells things, and is no golf course
    strong = [hit for hit in hits if not hit.weak]
    leading = [hit for hit in strong if hit.label in (LOANS, "Insurance", TAXES)]
    telling = [hit for hit in hits if hit.label not in (PEOPLE, "Shopping")]
    return (leading or strong or telling or hits)[-1]


def trade_of(words: Sequence[str]) -> str | None:
    """The category that some words name, as "pizza" and "salary" do."""
    if moved := movement_table().find(words):
        return INCOME if moved[0].label == INTEREST else moved[0].label
    return hit.label if (hit := best_trade(trades_in(words))) else None


def brand_of(words: Sequence[str]) -> Brand | None:
    """The well-known brand, other than a bank, that opens a name."""
    brand = own_opening(words)
    return brand if brand and brand.category != BANK else None
