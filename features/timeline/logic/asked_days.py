"""Reads a question about days: the words that name something, and the days that lie beside it."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from pathlib import Path

from core.cards import Covers
from core.language.examples import read_examples
from core.language.plain import plain
from core.language.spans import blanked, left_over
from core.language.words import terms

EXAMPLES = Path(__file__).parents[1] / "examples" / "days.txt"
BESIDE = re.compile(r"\b(?:(day|morning|afternoon|evening|night|week|month) )?(before|after)\b", re.IGNORECASE)
LENGTHS = {"": 7, "week": 7, "month": 30}


@cache
def _asking_words() -> frozenset[str]:
    return frozenset(term for text, _ in read_examples([EXAMPLES]) for term in terms(plain(text)))


def named_in(text: str, times: Sequence[slice]) -> list[str]:
    """As "Lisbon" is, or a number that is no date. `times` are the places of the text's days and periods."""
    words = re.findall(r"\w{3,}", plain(BESIDE.sub(" ", blanked(text, times))))
    return [word for word in words if left_over(word, []) and not set(terms(word)) <= _asking_words()]


def days_meant(text: str, times: Sequence[slice], named: Covers) -> Covers:
    """The days of what was named, or those beside them, as in "the day after the wedding"."""
    beside = BESIDE.search(blanked(text, times))
    if not beside:
        return named
    length, a_day = timedelta(LENGTHS.get((beside[1] or "").lower(), 1)), timedelta(1)
    if beside[2].lower() == "before":
        return Covers(named.start - length, named.start - a_day)
    return Covers(named.end + a_day, named.end + length)
