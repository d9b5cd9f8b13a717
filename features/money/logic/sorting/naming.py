"""What a cleaned name is: a brand, a trade, a person or unknown."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from core.language.folding import words_of
from features.money.logic.categories import (
    ESSENTIAL,
    MEALS,
    OTHER,
    PEOPLE,
    SAVINGS,
    SERVICES,
    Basis,
    best_trade,
    trade_table,
    trades_in,
)
from features.money.logic.sorting import brands
from features.money.logic.sorting.brands import BANK, Brand, BrandMatch
from features.money.logic.sorting.cleaning import levelled
from features.money.logic.sorting.phrases import DATA, PhraseHit, word_set

NAME_CHARS = 60
SHORT_BRAND = 6
"""A one-word brand of up to this many letters may be another firm's first word."""
_KIN = (
    MEALS | {"Groceries"},
    {"Shopping", "Home", "Groceries"},
    {"Health", "Personal care"},
    {"Transport", "Travel"},
    SERVICES,
    ESSENTIAL,
)
_BRANCHES = {"Transfer": "Card", "Loans": "Loan", "Phone and internet": "Mobile"}
_SIDELINES = frozenset({"Fuel", "Insurance", "Loans", "Phone and internet"})
"""What big brands sell beside their own trade, as in "Costco Gas" and "Tesco Mobile"."""


class Merchant(NamedTuple):
    """`key` is the same for wordings that differ only in case, spacing, references and places."""

    key: str
    name: str
    category: str
    basis: Basis = Basis.NONE

    @property
    def known(self) -> bool:
        return self.basis is Basis.BRAND


def key_of(name: str) -> str:
    return "".join(words_of(name)) or name


def name_merchant(words: Sequence[str], country: str | None) -> Merchant:
    """A bank has the category `BANK`, for the rest of the row to settle."""
    plain = words_of(" ".join(words))
    hits = trades_in(plain)
    trade = best_trade(hits)
    matches = brands.opening(plain, country)
    own = next((match for match in matches if not match.brand.indexed), None)
    if own and (sideline := _sideline(own, hits)):
        return branch_of(own.brand.name, sideline.label, Basis.BRAND)
    for match in _plainest_first(matches):
        if own and own.brand.category == "Fuel" and match.brand.category == "Groceries" and match.brand.indexed:
            return _of_brand(own.brand)  # a filling station's shop takes the payment for the fuel too
        if own and match.brand.name == own.brand.name and match.brand.category != own.brand.category:
            return branch_of(own.brand.name, match.brand.category, Basis.BRAND)
        if _holds(match, plain, hits, country):
            return _of_brand(match.brand)
    if (run := brands.run_on(plain, country)) and _holds(run, plain, hits, country):
        return _of_brand(run.brand)
    name = shown_name(words)
    # Digits in a name are often a till's or a branch's, so they do not tell merchants apart.
    key = key_of(levelled(name))
    if (cut := brands.cut_short(plain, country)) and not (trade and not trade.weak and cut.indexed):
        return _of_brand(cut)
    if (
        (not trade or trade.weak)
        and (len(plain) > 2 or not _is_person(plain))
        and (within := brands.inside(plain, country))
    ):
        return _of_brand(within)._replace(basis=Basis.HINT)
    if trade:
        return Merchant(key, name, trade.label, Basis.HINT if trade.weak else Basis.WORDS)
    if _is_person(plain):
        return Merchant(key, name, PEOPLE, Basis.HINT)
    part = trade_table().find_in_part(plain)
    return Merchant(key, name, part, Basis.HINT) if part and part != SAVINGS else Merchant(key, name, OTHER)


def branch_of(brand: str, category: str, basis: Basis) -> Merchant:
    """A brand's card, loan or filling station is a merchant of its own, so that a rule for one spares the other."""
    name = f"{brand} {_BRANCHES.get(category, category)}"
    return Merchant(key_of(name), name, category, basis)


def _of_brand(brand: Brand) -> Merchant:
    return Merchant(key_of(brand.name.replace("+", "plus")), brand.name, brand.category, Basis.BRAND)


def _plainest_first(matches: Sequence[BrandMatch]) -> list[BrandMatch]:
    """The index has Tesco Express beside Tesco. Where their trades agree, they are one merchant."""
    plainer = [
        match
        for match in reversed(matches)
        if matches[0].brand.indexed
        and not match.brand.ordinary
        and _kin(match.brand.category, matches[0].brand.category)
    ]
    if matches and plainer and matches[0].brand.category != "Fuel" and plainer[0].brand.category not in ESSENTIAL:
        return [plainer[0]._replace(stop=matches[0].stop, letters=matches[0].letters), *matches]
    return list(matches)


def _kin(a: str, b: str) -> bool:
    return a == b or any(a in group and b in group for group in _KIN)


def _sideline(match: BrandMatch, hits: Sequence[PhraseHit]) -> PhraseHit | None:
    brand = match.brand
    if brand.ordinary and brand.category != BANK:
        return None
    later = (hit for hit in hits if hit.start >= match.stop and hit.label in _SIDELINES and hit.label != brand.category)
    for hit in later:
        shop = brand.category in ("Groceries", "Shopping")
        if hit.start <= match.stop + 2 and (
            not hit.weak or (shop and hit.start == match.stop and hit.label != "Loans")
        ):
            return hit
    return None


def _holds(match: BrandMatch, words: Sequence[str], hits: Sequence[PhraseHit], country: str | None) -> bool:
    """Whether the words after a brand leave it a brand, as they do not in "Shell Beach Cafe"."""
    brand, later = match.brand, [hit for hit in hits if hit.start >= match.stop]
    agreed = any(_kin(hit.label, brand.category) for hit in later if not hit.weak)
    contrary = not agreed and any(not hit.weak for hit in later)
    traded = {place for hit in later for place in range(hit.start, hit.stop)}
    harmless = word_set("filler") | (_bank_words() if brand.category == BANK else frozenset())
    unknown = [
        word
        for place, word in enumerate(words[match.stop :], match.stop)
        if place not in traded and word not in harmless and word.isalpha() and len(word) > 2
    ]
    if brand.category == BANK:
        return not unknown and all(hit.weak or hit.label == SAVINGS for hit in later)
    if brand.ordinary:
        generic = brand.indexed and any(hit.start < match.stop for hit in hits)
        return not unknown and not contrary and not generic and not (brand.indexed and later and not agreed)
    if _is_person(words) and (match.stop < len(words) or not brand.found_in(country)):
        return match.stop > 1 and brand.found_in(country)
    if brand.indexed and match.letters <= 4:
        return not contrary and (not unknown or agreed)
    if brand.indexed and match.stop == 1 and unknown and not agreed and words_of(brand.name)[:-1] == words[:1]:
        return False  # a brand's first word, as "Northgate" of Northgate Market, opens other firms' names too
    if not brand.found_in(country) or (brand.indexed and match.stop == 1):
        return not contrary
    return not contrary or match.letters > SHORT_BRAND or (match.stop == 1 and brands.is_coined(words[0]))


@cache
def _bank_words() -> frozenset[str]:
    return frozenset().union(*map(word_set, ("banking", "transfer", "card", "payment")))


def only_bank_words(words: Sequence[str]) -> bool:
    """Whether they name nobody, as in "Online transfer to 1234"."""
    return all(word in _bank_words() or len(word) < 3 or not word.isalpha() for word in words)


@cache
def _first_names() -> frozenset[str]:
    return frozenset((DATA / "first_names.txt").read_text("utf-8").split())


def is_first_name(word: str) -> bool:
    return word in _first_names()


def _is_person(words: Sequence[str]) -> bool:
    """A title, a first name or an initial, and then a surname."""
    if not 2 <= len(words) <= 4 or not all(map(str.isalpha, words)) or not word_set("filler").isdisjoint(words[1:]):
        return False
    if words[0] in word_set("title"):
        return True
    initials = all(len(word) == 1 for word in words[:-1]) and len(words[-1]) > 2 and len(words) < 4
    given = all(is_first_name(word) or (place and len(word) == 1) for place, word in enumerate(words[:-1]))
    return initials or (given and words[1] != "s")


def shown_name(words: Sequence[str]) -> str:
    kept = list(words)
    while len(kept) > 1 and word_set("filler").issuperset(words_of(kept[-1].replace(".", ""))):
        kept.pop()
    return " ".join(map(_capitalised, kept)).strip(" -,:;")[:NAME_CHARS] or "Unnamed"


def _capitalised(word: str) -> str:
    if word.isupper() and len(word) <= 4 and not re.search("[AEIOUY]", word):
        return word
    if not (word.isupper() or word.islower()):
        return word
    return re.sub(r"[^\W\d_]", lambda letter: letter[0].upper(), word.lower(), count=1)
