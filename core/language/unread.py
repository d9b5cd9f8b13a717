"""The last check before a write: words that would change a record, and that no reader has used.

A title, a note or a name takes any words, so it would hide a day, a figure or a condition that was not understood.
"""

import re
from typing import Literal

from core.errors import Unclear
from core.language.lexicon import ENGLISH
from core.language.spans import blanked
from core.language.timephrases.marks import PIECES

Bearing = Literal["day", "repeat", "choice", "multiple", "difference"]
"""What a word may bear on: when it is, how often, which of two, how many times over, or a step from another figure."""

_NUMBER = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|few|couple(?: of)?)"
_DAY = rf"(?:{PIECES['WEEKDAY']}|today|tomorrow|yesterday)"
_SHAPES: dict[Bearing, str] = {
    "day": rf"(?:mon|tues|wednes|thurs|fri|satur|sun|yester)day\b(?!['’]s)|(?:tues?|weds|thur?s?|fri)\b"
    rf"|(?:mon|wed|sat|sun)\b(?=\W*$|\W+(?:{PIECES['WEEKDAY']}|\d|and\b))"
    rf"|(?:{_NUMBER} \w+ )?ago\b|the \d\d?{PIECES['TH']}\b(?! \w)"
    r"|\d\d?[/.]\d\d?[/.]\d*|(?!24/7|[1-3]/[2-4] \w|\d+/10\b)\d\d?/\d\d?\b(?!/)",
    "repeat": rf"(?:next|first|last) {_NUMBER}$|x ?\d\d?$|\d\d? ?x$",
    "choice": rf"(?:{_DAY} )?or (?:maybe |at |on )?(?:[$£€]?\d\S*|{_DAY})|\d\S* or\b",
    "multiple": rf"{_NUMBER} (?:times|ways)\b|x ?[2-9]\b(?! ?\d)",
    "difference": r"(?:more|less|further|farther|longer|shorter|faster|slower|heavier|lighter) than",
}
_PATTERNS = {
    bearing: re.compile(rf"(?<![\w$£€/.:])(?:{shape})|{ENGLISH.source(f'unread.{bearing}')}", re.IGNORECASE)
    for bearing, shape in _SHAPES.items()
}
_ADVICE: dict[Bearing, str] = {
    "day": "Which day do you mean?",
    "repeat": "Say how it repeats, as in “every Monday until March 1”.",
    "choice": "Say it again with the one that you mean.",
    "multiple": "Say it again with the total, or each one by itself.",
    "difference": "Say it again with the whole figure.",
}


def find_unread(rest: str, *bearings: Bearing) -> tuple[Bearing, str] | None:
    """`rest` is what is left of a line after its readers have taken their words."""
    rest = " ".join(blanked(rest, ENGLISH.find(rest, "unread.false")).split())
    found = ((bearing, _PATTERNS[bearing].search(rest)) for bearing in bearings)
    return next(((bearing, match[0]) for bearing, match in found if match), None)


def check_read(rest: str, *bearings: Bearing) -> None:
    """Raises `Unclear`, with the words."""
    if found := find_unread(rest, *bearings):
        raise not_placed(found[1], _ADVICE[found[0]])


def not_placed(words: str, advice: str) -> Unclear:
    return Unclear(f"I could not place “{words.strip()}”, so nothing was saved. {advice}")
