"""Names the merchant of each row of a statement, and gives the row a category."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from core.language.folding import words_of
from features.money.logic.categories import (
    CASH,
    ESSENTIAL,
    FEES,
    GUESSES,
    INCOME,
    INTEREST,
    LOANS,
    MOVED,
    OTHER,
    PEOPLE,
    SAVINGS,
    TAXES,
    TRANSFER,
    Basis,
    best_trade,
    movement_table,
    trades_in,
)
from features.money.logic.sorting import cleaning
from features.money.logic.sorting.brands import BANK, own_opening
from features.money.logic.sorting.cleaning import Head
from features.money.logic.sorting.labels import label_of, labelled
from features.money.logic.sorting.naming import Merchant as Merchant
from features.money.logic.sorting.naming import branch_of, name_merchant, only_bank_words, shown_name
from features.money.logic.sorting.naming import key_of as key_of
from features.money.logic.sorting.phrases import data_file, listed, word_set

MEMBERSHIP = ("member", "annual", "renewal", "subscri", "mitglied", "abonnement", "season ticket", "monthly pass")
REFUND = re.compile(r"refund|return|reversal|chargeback|erstattung|storno|rembours|devoluci|rimborso|terugbet", re.I)
ATM = Merchant("atm", "ATM", CASH, Basis.WORDS)
CARD_PAYMENT = Merchant("cardpayment", "Card payment", TRANSFER, Basis.WORDS)
SMALL_REFUND = 300_00
"""Up to this much from a known brand is a refund, even with no purchase on record. More may be pay."""
_COLLECTED = re.compile(r"\b(?:direct debit|dd|autopay)\b", re.I)
_STORES, _BILL_WORDS = ("Shopping", "Home"), frozenset({"pymt", "autopay", "epay", "billpay"})
_FEE_WORDS = frozenset({"fee", "fees", "charge", "surcharge"})
_SMALL = {"Travel": (60_00, "Restaurants"), "Taxes": (20_00, "Transport"), "Utilities": (12_00, "Transport")}
"""Below these sums a guess changes: an inn is then a pub, and a council or a city is a car park."""
_MOVEMENTS = (FEES, CASH, INTEREST, INCOME, SAVINGS, TRANSFER)


def says_membership(text: str) -> bool:
    return any(map(text.lower().__contains__, MEMBERSHIP))


def identify(texts: Iterable[tuple[str, str]], country: str | None = None) -> list[Merchant]:
    """Takes pairs of the text that names the other party and further words that may tell its trade.

    It is given a whole file, since towns are learned from the words that many different merchants end in.
    A merchant's category is that of a payment to it. `row_category` settles each row's.
    """
    pairs = list(texts)
    shaped = cache(cleaning.without_codes)
    shapes = [(shaped(cleaning.levelled(party)), more and shaped(cleaning.levelled(more))) for party, more in pairs]
    heads = {party: cleaning.head_of(party) for party in {party for party, _ in shapes}}
    towns = cleaning.towns_in(heads.values())
    names = {party: cleaning.without_town(h.words, towns) if h.placed else h.words for party, h in heads.items()}
    numbered = {party for party, words in names.items() if "0" in "".join(words)}
    named = cache(lambda words: name_merchant(words, country))

    @cache
    def merchant_of(party: str, more: str, words: tuple[str, ...]) -> Merchant:
        merchant, head = named(words), heads[party]
        # What was cut off as a town or a reference may be the end of a brand's name.
        if head.stub or (head.placed and not merchant.known):
            brand = own_opening(words_of(" ".join(longer := head.words + head.stub)))
            if brand and brand.name != merchant.name and named(longer).known:
                merchant = named(longer)
        return _with_context(merchant, head, words_of(party), more)

    return [
        merchant_of(party, more, cleaning.with_digits(names[party], text) if party in numbered else names[party])
        for (party, more), (text, _) in zip(shapes, pairs, strict=True)
    ]


def _with_context(merchant: Merchant, head: Head, words: list[str], more: str) -> Merchant:
    """The words around a name can say more than the name: "PAYROLL" after a shop's, or "rent" after a person's."""
    unknown = merchant.category in (OTHER, PEOPLE, BANK)
    memo = words_of(more) if more else []
    moves = movement_table().find(words) or (movement_table().find(memo) if unknown else ())
    moved = {hit.label for hit in moves if not hit.weak or unknown or merchant.category in (FEES, *MOVED)}
    if moves and moves[-1].label in (CASH, TRANSFER) and not _FEE_WORDS.isdisjoint(words[moves[-1].stop :][:1]):
        moved.add(FEES)
    movement = next((label for label in _MOVEMENTS if label in moved), None) if moved else None
    if movement and (found := _moved(merchant, movement, words)):
        return found
    if not word_set("card").isdisjoint(words) and _pays_a_card(merchant, head):
        return _apart(merchant, TRANSFER)
    if merchant.known and merchant.category in _STORES and not _BILL_WORDS.isdisjoint(words):
        return _apart(merchant, TRANSFER)  # only a shop's own card sends bills
    if merchant.category == OTHER and words[:1] == ["cash"]:
        return ATM
    if not word_set("transfer").isdisjoint(words + memo) and merchant.category != SAVINGS and only_bank_words(words):
        return _own_transfer(head)
    if not unknown and merchant.basis not in GUESSES:
        return merchant
    around, told = best_trade(trades_in(words)), best_trade(trades_in(memo))
    if around and not around.weak and around.label in ESSENTIAL | {SAVINGS}:
        return _apart(merchant, around.label)
    if merchant.category == BANK:
        if told and told.label in ESSENTIAL and not told.weak:
            return _apart(merchant, told.label)
        sure = not (word_set("transfer") | word_set("payment") | word_set("card")).isdisjoint(words)
        saving = around and around.label == SAVINGS
        return merchant._replace(category=SAVINGS if saving else TRANSFER, basis=Basis.WORDS if sure else Basis.HINT)
    if hint := _processor_trades().get(head.processor):
        return merchant._replace(category=hint, basis=Basis.HINT)
    if unknown and (
        hit := next((one for one in (told, around) if one and (not one.weak or one.label == PEOPLE)), None)
    ):
        return merchant._replace(category=hit.label, basis=Basis.WORDS if hit is told and not hit.weak else Basis.HINT)
    if merchant.category == PEOPLE and (head.placed or head.processor not in ("", "paypal")):
        return merchant._replace(category=OTHER, basis=Basis.NONE)  # a firm that bears its owner's name
    return merchant


def _moved(merchant: Merchant, movement: str, words: Sequence[str]) -> Merchant | None:
    """None where the wording is part of what a firm charges for, as in "Oak Gym monthly fee"."""
    firm = merchant.category not in (OTHER, PEOPLE, BANK, FEES, *MOVED) and merchant.basis not in GUESSES
    if movement == CASH:
        return ATM
    if movement == FEES:
        abroad = not {"foreign", "sterling", "stg", "conversion", "overseas", "atm", "overdraft"}.isdisjoint(words)
        if firm:
            return Merchant("bankfees", "Bank fees", FEES, Basis.WORDS) if abroad else None
        return _apart(merchant, FEES)
    if movement in (INCOME, INTEREST):
        loan = movement == INTEREST and merchant.category == LOANS
        return None if loan else merchant._replace(category=movement, basis=Basis.WORDS)
    if any(hit.label == LOANS and not hit.weak for hit in trades_in(words)):
        return _apart(merchant, LOANS)
    if movement == TRANSFER and merchant.category == SAVINGS:
        return merchant
    if movement == TRANSFER and "thank" in words and only_bank_words(words):
        return CARD_PAYMENT
    return _apart(merchant, movement)


def _apart(merchant: Merchant, category: str) -> Merchant:
    if not merchant.known or merchant.category == category or (merchant.category, category) == (BANK, TRANSFER):
        return merchant._replace(category=category, basis=Basis.WORDS)
    return branch_of(merchant.name, category, Basis.WORDS)


def _pays_a_card(merchant: Merchant, head: Head) -> bool:
    """A word for a card in the name itself, with "credit" before it or a word for a payment."""
    words = words_of(" ".join(head.words))
    cards = [place for place, word in enumerate(words) if word in word_set("card")]
    if not cards or {"gift", "debit", "purchase", "prepaid"} & set(words) or merchant.category in ("Transport", LOANS):
        return False
    issued = words[cards[0]] not in ("card", "cc", "mc", "visa") or words[cards[0] - 1] in ("credit", "store")
    paid = not word_set("payment").isdisjoint(words[cards[0] :])
    return (issued or paid) and (merchant.category == BANK or cards[0] > 0 or "credit" in words)


def _own_transfer(head: Head) -> Merchant:
    name = shown_name(head.words)
    name = name if not word_set("transfer").isdisjoint(words_of(name)) and "0" not in name else "Transfer"
    return Merchant(key_of(name), name, TRANSFER, Basis.WORDS)


@cache
def _processor_trades() -> dict[str, str]:
    processors = data_file("wordings.toml")["processors"]
    return {name: category for category, names in processors.items() for name in listed(names)}


def as_received(merchant: Merchant, party: str, amount: int) -> Merchant:
    """Only a card is paid by a direct debit that names nobody. The same words on money out may be any bill."""
    if amount > 0 and _COLLECTED.search(party) and only_bank_words(words := words_of(party)):
        return merchant if word_set("payment").isdisjoint(words) else CARD_PAYMENT
    return merchant


def with_label(merchant: Merchant, kind: str, category: str, incoming: bool) -> Merchant:
    """After the bank's own type, and its category or merchant code."""
    label = label_of(kind, category)
    by_bank = labelled(merchant, label, incoming) if label else merchant
    return ATM._replace(basis=by_bank.basis) if by_bank.category == CASH else by_bank


def same_merchants(new: Iterable[Merchant], stored: Mapping[str, str]) -> dict[str, str]:
    """For each new key that is another key cut short or run on, that other key. `stored` maps keys to categories."""
    fresh = {merchant.key: merchant for merchant in new if merchant.key not in stored and not merchant.known}
    trades = {**stored, **{key: merchant.category for key, merchant in fresh.items()}}
    keys, links = sorted(trades), {}
    for short in keys:
        if len(short) < 11:
            continue
        longer = keys[bisect_left(keys, short) + 1 : bisect_left(keys, short + "\U0010ffff")][:20]
        # A stem that two different names share, such as a street's, names neither.
        if not longer or not all(longer[-1].startswith(key) for key in longer):
            continue
        full = longer[-1]
        if trades[short] == trades[full] or (trades[short] in (OTHER, PEOPLE) and len(full) - len(short) <= 4):
            if short in fresh:
                links[short] = full
            elif full in fresh:
                links[full] = short
    return links


def row_category(merchant: Merchant, amount: int, refund: bool = False, dearest: int = 0) -> tuple[str, Basis]:
    """Money in is a refund in its merchant's category if it can be one, and otherwise income.

    `refund` says that the row is worded as one, and `dearest` is the most that the merchant was ever paid at once.
    """
    category, basis = merchant.category, merchant.basis
    if amount <= 0:
        if category in (INCOME, INTEREST):
            return (FEES, basis) if category == INTEREST else (OTHER, Basis.NONE)
        least, otherwise = _SMALL.get(category, (0, category))
        return otherwise if basis is Basis.HINT and -amount < least else category, basis
    if category in MOVED:
        return category, basis
    if category == TAXES and amount > dearest:  # it was taken from pay, so there is no spending for it to lessen
        return INCOME, basis
    possible = refund or amount <= 2 * dearest or (merchant.known and (amount <= SMALL_REFUND or category == LOANS))
    if possible and category not in (PEOPLE, CASH, INCOME, INTEREST):
        return (TRANSFER, Basis.HINT) if category == LOANS and not refund else (category, basis)
    return INCOME, basis if category in (INCOME, INTEREST) else Basis.NONE
