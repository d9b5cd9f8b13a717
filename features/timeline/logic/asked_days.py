"""Finds the words of a question about days that are no part of the asking, and so name something."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from core.language.examples import read_examples
from core.language.plain import plain
from core.language.spans import blanked, left_over
from core.language.words import terms

EXAMPLES = Path(__file__).parents[1] / "examples" / "days.txt"


@cache
def _asking_words() -> frozenset[str]:
    return frozenset(term for text, _ in read_examples([EXAMPLES]) for term in terms(plain(text)))


def named_in(text: str, times: Sequence[slice]) -> list[str]:
    """As "Lisbon" and "wedding" are. `times` are the places of the text's days and periods."""
    words = re.findall(r"[^\W\d]{3,}", plain(blanked(text, times)))
    return [word for word in words if left_over(word, []) and not set(terms(word)) <= _asking_words()]
