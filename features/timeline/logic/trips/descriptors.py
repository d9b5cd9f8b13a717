"""Reads what a bank's description says of where and how something was paid."""

import re
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from core.language.folding import folded
from features.timeline.logic.trips import gazetteer
from features.timeline.logic.trips.posting import MONTHS
from features.timeline.logic.trips.towns import Certainty, Whereabouts, whereabouts
from features.timeline.logic.trips.wordings import word_set, wording

LONGEST_TEXT = 200
_DIGITS = str.maketrans("123456789", "000000000")
_REFERENCE = re.compile(r"(?<=[*#])(?=[a-z]*0)\w{5,}|\b[a-z]*0+[a-z]{1,2}0\w*|\b[a-z]0{5,}\w*")
_LETTERS = re.compile(r"[a-z]+")
_ADDRESS = re.compile(
    r"\bwww\b|[a-z0]\.(?:com|net|org|io|co|de|fr|nl|es|it|eu|ie|ca|tv|app)\b(?!\.? [a-z]{3})|\.com\b"
    r"|\b000[-. ]000[-. ]?0000\b|\b000-0000000\b|\+00|\b0{10,11} +[a-z]{2,3}\b(?! [a-z])"
)
_PRICE = re.compile(r"(?<![a-z])([a-z]{3}) ?-?(0[0.,]*)|(0[0.,]*) ?(?=([a-z]{3})(?![a-z]))|amount in ([a-z]{3})\b")
_RATE = re.compile(r"@ ?0+[.,]000|\b(?:rate|vrate|kurs|taux|koers|cambio)\b\W{0,3}0+[.,]000|^int'?l 0")
_ALSO_WORDS = frozenset(
    {"all", "top", "cup", "try", "pen", "mad", "gel", "bob", "cop", "sos", "ron", "mop", "bam", "rub"}
)


class TravelTrade(StrEnum):
    """In the order in which they are tried. Each is a list in `wordings.toml`."""

    AGENCY = "agency"
    FLIGHT = "flight"
    LODGING = "lodging"
    FARE = "fare"
    AIRPORT = "airport"
    ON_THE_SPOT = "on_the_spot"


class Descriptor(NamedTuple):
    where: Whereabouts
    currencies: tuple[str, ...]
    foreign: bool
    """It holds a rate of exchange, or says that a foreign fee is part of the price."""
    is_fee: bool
    """It is the line of a foreign fee, and no purchase."""
    remote: bool
    trade: TravelTrade | None
    words: str
    """Without numbers and dates."""


def shape_of(description: str) -> str:
    """Without its digits and references, so that most rows of a shop are read only once."""
    return _REFERENCE.sub("0", folded(description[:LONGEST_TEXT]).translate(_DIGITS))


def read_descriptor(shape: str, place: str = "") -> Descriptor:
    words = " ".join(_LETTERS.findall(shape))
    fee = wording("bank", "foreign_fee").search(words)
    is_fee = bool(fee and set(words[: fee.start()].split()) <= word_set("bank", "fee_opening"))
    if is_fee and wording("bank", "purchase").search(words) and not wording("bank", "charge").search(words):
        is_fee = False  # "Overseas purchase", and then the shop
    trade = next((trade for trade in TravelTrade if wording("bank", trade).search(words)), None)
    remote = bool(_ADDRESS.search(shape) or wording("bank", "remote").search(words))
    currencies = _currencies(shape, words)
    where = _stated(place)
    if where.certainty < Certainty.SURE and (trade or not remote):
        plain = _PRICE.sub(lambda price: "0" if _currency(price) else price[0], shape) if currencies else shape
        written = whereabouts(plain.replace(fee[0], "0") if fee else plain)
        where = written if written.certainty > where.certainty else where
    undated = " ".join(word for word in words.split() if word not in MONTHS)
    return Descriptor(where, currencies, bool(fee or _RATE.search(shape)), is_fee, remote, trade, undated)


def _stated(place: str) -> Whereabouts:
    """In a column of its own, a country is no guess."""
    where = whereabouts(shape_of(place), only_a_place=True) if place else Whereabouts()
    return where._replace(certainty=Certainty.SURE) if where.certainty is Certainty.CODE else where


@cache
def _codes() -> frozenset[str]:
    return frozenset(code.lower() for code in gazetteer.currency_of().values() if code)


def _currency(price: re.Match[str]) -> str:
    code, amount = price[1] or price[4] or price[5], price[2] or price[3] or ""
    is_sure = code not in _ALSO_WORDS or bool(re.search(r"[.,]00$", amount))
    return code.upper() if code in _codes() and is_sure else ""


def _currencies(shape: str, words: str) -> tuple[str, ...]:
    if "0" not in shape:
        return ()
    found = [_currency(price) for price in _PRICE.finditer(shape)]
    if re.search(r"0[.,]00\b|0 x 0", shape):
        names = gazetteer.table("wordings")["currency_names"]
        found += [code for code in names if wording("currency_names", code).search(words)]
    return tuple(dict.fromkeys(filter(None, found)))
