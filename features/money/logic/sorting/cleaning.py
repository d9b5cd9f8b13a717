"""Cuts a merchant's name out of a bank's description.

It works on text with a zero for every digit, so that most rows of a merchant are cleaned only once.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from core.language.folding import words_of
from features.money.logic.categories import trades_in
from features.money.logic.sorting.brands import own_opening
from features.money.logic.sorting.phrases import data_file, listed

LONGEST_TEXT = 300
_DIGITS = bytes.maketrans(b"123456789", b"000000000")
_CODE = re.compile(
    r"(?<=[*#]) ?(?=[A-Z]*0)(?!0?[A-Z]{3,}0{0,3}\b)[A-Z0]{5,}\b|\b(?=[A-Z]*0+[A-Z]+0|[A-Z]{0,2}0{4})[A-Z0]{6,}\b"
)
_NAMED = re.compile(
    r"PAYPAL\b.*?\b(?:INST XFER|ECHECK|PURCHASE)\s+(?:ID:|0+\s+)?(?!0|WEB\b|PPD\b)(\S+)|PAYPAL.*\bIND ID: ?([A-Z]\S+)"
    r"|Ihr Einkauf bei ([^,/]+)|ORIG CO NAME:(.+?)(?: ORIG ID| CO ENTRY|$)|/NAME/([^/]+)"
    r"|\b(?:Naam|Auftraggeber|Empfänger): (.+?)(?: \w+:|$)",
    re.I,
)
_INCLUDED_FEE = re.compile(r" (?:amount in [a-z]{3} 0|incl(?:udes|uding|\.)? (?:\S+ ){1,3}fee\b).*", re.I)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_TAIL = re.compile(
    r"""\s(?:\#|\S*00|0\b|\.\.\.|x{2,}\b|(?:ppd|web|ccd|tel|co)\ id\b|des:|ref(?:erence)?\b|conf\b
    |(?<!tax\ )(?:refund|reversal|chargeback)\b|transaction\#|iban\b|mandat
    |on\ 0|(?:card|carte|cd)\ [0x]|value\ date|-\ (?:visa|eftpos|receipt|direct\ debit|osko|bpay)
    |\S+\.(?:com|net|info|co)\b
    |(?-i:JPM[A-Z0]{6}))|\#|//|/(?=[^/]*//)|,(?:\ |PAS0)|-00?@|\s{3}|\\""",
    re.I | re.X,
)
_WEB = re.compile(r"^www[. ]|\.(?:com|net|org|io|co|de|fr|tv|ca|ie|gov)\b(?:\.(?:uk|au|nz))?(?:/\S*)?", re.I)
_REGION = re.compile(
    r" (?:(?:NS|NSW|VI|VIC|QL|QLD|SA|WA|TA|AC|ACT|NT) AUS?|A[BKLRTUZ]|AUS|B[CE]|C[AHOT]|CAN|D[CEK]|ES|F[LR]|G[AB]R?|HI"
    r"|I[ADELNT]|IRL|K[SY]|L[AU]|M[ABDEINOST]|N[BCDEHJLMSVYZ]|NSW|O[HKNR]|P[AET]|QC|QLD|RI|S[CDEK]|T[NX]|U[KST]A?|V[AT]"
    r"|VIC|W[AIVY])(?: +0+/0+)?$"
)
_TOWN_OPENERS = frozenset(words_of("san santa los las new saint st fort ft el palo salt north south east west"))
_LONG_NUMBER = re.compile(r"(?<=[A-Za-z]{3})0{4,}\w*$")
_WORD = re.compile(r" (\w+)")
_STUB = re.compile(r" ([A-Za-z]{2,})0")
_SHORT_PREFIX = re.compile(r"([A-Za-z]{1,4})_? ?\* ?(?=[A-Za-z0][A-Za-z' &.-]{3})")


class Head(NamedTuple):
    words: tuple[str, ...]
    placed: bool = False
    """Whether a town still follows the name."""
    processor: str = ""
    stub: tuple[str, ...] = ()
    """The letters of a reference or region that follows, which may be the end of a brand's name."""


def levelled(text: str) -> str:
    return text[:LONGEST_TEXT].encode(errors="replace").translate(_DIGITS).decode()


def without_codes(text: str) -> str:
    """Also without the note of a fee that is part of the price, which would make a fee of the whole purchase."""
    return _CODE.sub(" 00", _INCLUDED_FEE.sub("", text)) if "0" in text else text


@cache
def _opening() -> re.Pattern[str]:
    """A number is part of it, unless it starts a name as in "7-Eleven" and "99 Ranch"."""

    def any_of(name: str) -> str:
        """Grouped by first letter, which spares each row most of the tries."""
        endings = defaultdict(list)
        for phrase in sorted(listed(data_file("wordings.toml")["openings"][name]), key=len, reverse=True):
            endings[phrase[0]].append(re.escape(phrase[1:]).replace(r"\ ", "[ /'-]+"))
        return "|".join(f"{letter}(?:{'|'.join(rest)})" for letter, rest in endings.items())

    gap = r"[\s:,.-]+"
    return re.compile(
        rf"""(?:(?:{any_of("phrases")})(?:00{_MONTH})?(?:{gap}(?:{any_of("links")}))?(?:{gap}|$)
        |(?:00\ ?{_MONTH}\ ?0*|[cd]\ ,|v0000|\[[a-z]{{2}}\]|\){{3}})(?:{gap}|(?<=\])|$)
        |(?!(?<![^*])0{{1,3}}[ -][a-z]{{2}})[0x/.:,-]*0[0x/.:,-]*(?!-?[a-z]){gap}
        |\*(?:inet|mobi){gap}
        |(?P<processor>{any_of("processors")})_?\ ?\*\ ?
        )+""",
        re.I | re.X,
    )


def head_of(text: str) -> Head:
    if named := _NAMED.search(text):
        return Head(tuple(_WEB.sub("", str(named[named.lastindex or 0])).split()))
    text, processor = _without_opening(text.lstrip("' #"))
    placed, stub = False, None
    tail, region = _TAIL.search(text), _REGION.search(text)
    if region and (not tail or tail.start() >= region.start()):
        text, placed = text[: region.start()], True
    elif tail and tail.start():
        text, stub = text[: tail.start()].rstrip(), _STUB.match(text, tail.start())
        if region := _REGION.search(text):
            text, placed, stub = text[: region.start()], True, _WORD.match(text, region.start())
    before, star, after = text.partition("*")
    if star and before.strip() and not own_opening(words_of(text)) and not trades_in(words_of(after)):
        text, placed = before, False
    first, *rest = _WEB.sub("", text).replace("*", " ").split() or [""]
    words = [first] if first.strip("0-") or (rest and len(first) <= 3) else []
    words += [word for word in rest if word.strip("0-")]
    return Head(tuple(_LONG_NUMBER.sub("", word) for word in words), placed, processor, stub.groups() if stub else ())


def _without_opening(text: str) -> tuple[str, str]:
    """With the processor that it names, if any."""
    processor = ""
    if opening := _opening().match(text):
        processor = "sp" if opening[0].lower().split()[-1] == "sp" else (opening["processor"] or "").lower()
        rest = text[opening.end() :]
        text = rest if any(map(str.isalpha, rest)) else text
    if (prefix := _SHORT_PREFIX.match(text)) and not own_opening(words_of(text)):
        return text[prefix.end() :], prefix[1].lower()
    return text, processor


def with_digits(words: tuple[str, ...], text: str) -> tuple[str, ...]:
    """The words of a name with the digits that they have in the bank's own text."""
    level = levelled(text)
    places = (re.search(rf"(?<![^\W_]){re.escape(word)}", level) if "0" in word else None for word in words)
    return tuple(
        text[found.start() : found.end()] if found else word for word, found in zip(words, places, strict=True)
    )


def towns_in(heads: Iterable[Head]) -> set[tuple[str, ...]]:
    """Endings of two or three words that nearly all the merchants with that last word share."""
    owners = defaultdict(set)
    for head in heads:
        words = tuple(word.upper() for word in head.words) if head.placed else ()
        for length in range(1, min(4, len(words))):
            owners[words[-length:]].add(words[:2])
    return {
        ending
        for ending, names in owners.items()
        if len(ending) > 1 and len(names) >= max(2, 0.4 * len(owners[ending[-1:]])) and not _is_trade(ending[0])
    }


def without_town(words: tuple[str, ...], towns: set[tuple[str, ...]]) -> tuple[str, ...]:
    upper = tuple(word.upper() for word in words)
    length = next((n for n in (3, 2) if len(words) > n and upper[-n:] in towns), 0)
    if not length and len(words) > 1 and not _is_trade(words[-1]):
        length = 2 if len(words) > 2 and words[-2].lower() in _TOWN_OPENERS else 1
    return words[: len(words) - length]


def _is_trade(word: str) -> bool:
    return bool(trades_in(words_of(word)))
